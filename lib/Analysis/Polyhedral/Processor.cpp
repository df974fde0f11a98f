//===- Processor.cpp - What loop plans know of a CPU ----------------------===//

#include "Analysis/Polyhedral/Processor.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

#include <unistd.h>

using namespace mlir;
using namespace mlir::pare::poly;

std::optional<Processor> Processor::lookUp(StringRef name) {
  Processor processor;
  llvm::StringMap<bool> features;
  if (name.empty()) {
    features = llvm::sys::getHostCPUFeatures();
    if (long bytes = sysconf(_SC_LEVEL1_DCACHE_SIZE); bytes > 0)
      processor.firstCacheBytes = bytes;
    if (long bytes = sysconf(_SC_LEVEL2_CACHE_SIZE); bytes > 0)
      processor.secondCacheBytes = bytes;
  } else if (llvm::X86::parseArchX86(name) != llvm::X86::CK_None) {
    SmallVector<StringRef> names;
    llvm::X86::getFeaturesForCPU(name, names);
    for (StringRef feature : names) {
      features[feature] = true;
      llvm::X86::updateImpliedFeatures(feature, /*Enabled=*/true, features);
    }
  } else if (llvm::AArch64::parseCpu(name)) {
    features["neon"] = true;
  } else {
    return std::nullopt;
  }

  if (features.lookup("avx"))
    processor.vectorBytes = features.lookup("avx512f") ? 64 : 32;
  if (features.lookup("avx512f") || features.lookup("neon"))
    processor.vectorRegisters = 32;
  if ((name.empty() ? llvm::sys::getHostCPUName() : name) == "znver5")
    processor.streamBytes = processor.vectorBytes;
  return processor;
}
