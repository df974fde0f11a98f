//===- Backend.cpp - LLVM's optimizer and code generator ------------------===//

#include "Backend.h"

#include "Tuning.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"
#include "llvm/Transforms/Scalar/LowerMatrixIntrinsics.h"

using namespace llvm;

static Error checkCPU(const Target &target, const Triple &triple,
                      StringRef cpu) {
  // Asking about a processor that LLVM does not know prints a warning.
  std::unique_ptr<MCSubtargetInfo> info(
      target.createMCSubtargetInfo(triple, "", ""));
  if (!info->isCPUStringValid(cpu))
    return createStringError("unknown CPU '" + cpu + "'");
  info.reset(target.createMCSubtargetInfo(triple, cpu, ""));
  if (triple.isX86() && !info->checkFeatures("+64bit"))
    return createStringError("'" + cpu + "' is not a 64-bit CPU");
  return Error::success();
}

Expected<std::unique_ptr<TargetMachine>>
mlir::pare::createTargetMachine(StringRef cpu, bool optimize) {
  Triple triple(sys::getProcessTriple());
  std::string message;
  const Target *target = TargetRegistry::lookupTarget(triple, message);
  if (!target)
    return createStringError(message);

  SubtargetFeatures features;
  if (cpu.empty()) {
    cpu = sys::getHostCPUName();
    for (const auto &[feature, isPresent] : sys::getHostCPUFeatures())
      features.AddFeature(feature, isPresent);
  } else if (Error error = checkCPU(*target, triple, cpu)) {
    return error;
  }

  // Microcode has made these several times slower than LLVM believes.
  if (triple.isX86())
    for (StringRef feature : {"prefer-no-gather", "prefer-no-scatter"})
      features.AddFeature(feature);
  // Their rounding to bf16 flushes subnormal numbers to zero.
  if (triple.isX86())
    for (StringRef feature : {"avx512bf16", "avxneconvert"})
      features.AddFeature(feature, /*Enable=*/false);

  TargetOptions options;
  // Multiplications and additions fuse only where their flags allow it.
  options.AllowFPOpFusion = FPOpFusion::Standard;
  options.UseInitArray = true;
  return std::unique_ptr<TargetMachine>(target->createTargetMachine(
      triple, cpu, features.getString(), options, Reloc::PIC_, std::nullopt,
      optimize ? CodeGenOptLevel::Aggressive : CodeGenOptLevel::None));
}

Error mlir::pare::checkRunsOnHost(const TargetMachine &machine) {
  // Virtual machines hide system features, which generated code does not use.
  Regex arithmetic("^(avx|bmi|f16c|fma|sse|sve|xop)");
  StringMap<bool> host = sys::getHostCPUFeatures();
  for (const SubtargetFeatureKV &feature :
       machine.getMCSubtargetInfo()->getEnabledProcessorFeatures()) {
    auto known = host.find(feature.Key);
    if (known != host.end() && !known->second && arithmetic.match(feature.Key))
      return createStringError("cannot run code for '" +
                               machine.getTargetCPU() +
                               "': this machine lacks " + feature.Key);
  }
  return Error::success();
}

static void run(ModulePassManager passes, PassBuilder &builder,
                Module &module) {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);
  passes.run(module, modules);
}

void mlir::pare::lowerMatrices(Module &module, TargetMachine &machine) {
  if (none_of(module, [](const Function &function) {
        return function.getName().starts_with("llvm.matrix.");
      }))
    return;
  PassBuilder builder(&machine);
  ModulePassManager passes;
  passes.addPass(createModuleToFunctionPassAdaptor(
      LowerMatrixIntrinsicsPass(/*Minimal=*/true)));
  run(std::move(passes), builder, module);
}

void mlir::pare::optimizeLLVM(Module &module, TargetMachine &machine) {
  // That pass keeps `nsw` on an accumulator whose additions it reorders.
  PassInstrumentationCallbacks callbacks;
  callbacks.registerShouldRunOptionalPassCallback(
      [](StringRef pass, const Any &) { return pass != "TailCallElimPass"; });

  PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  PassBuilder builder(&machine, tuning, std::nullopt, &callbacks);
  builder.registerVectorizerEndEPCallback(
      [](FunctionPassManager &passes, OptimizationLevel) {
        passes.addPass(UnrollCheckedPass());
      });
  ModulePassManager passes =
      builder.buildPerModuleDefaultPipeline(OptimizationLevel::O3);
  passes.addPass(createModuleToFunctionPassAdaptor(MarkDataChoicesPass()));
  run(std::move(passes), builder, module);
}

void mlir::pare::relaxTailCalls(Module &module) {
  for (Function &function : module)
    for (BasicBlock &block : function)
      if (CallInst *call = block.getTerminatingMustTailCall();
          call && call->getCallingConv() == CallingConv::Tail)
        call->setTailCallKind(CallInst::TCK_Tail);
}

Expected<std::string> mlir::pare::generateCode(Module &module,
                                               TargetMachine &machine,
                                               CodeGenFileType type) {
  SmallString<0> code;
  raw_svector_ostream stream(code);
  legacy::PassManager passes;
  passes.add(new TargetLibraryInfoWrapperPass(module.getTargetTriple()));
  if (machine.addPassesToEmitFile(passes, stream, nullptr, type))
    return createStringError("LLVM cannot write this kind of file");
  passes.run(module);
  return std::string(code);
}
