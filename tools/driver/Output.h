//===- Output.h - Files that appear whole or not at all ---------*- C++ -*-===//

#ifndef PARE_TOOLS_DRIVER_OUTPUT_H
#define PARE_TOOLS_DRIVER_OUTPUT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace mlir::pare {

struct Output {
  std::string path;
  llvm::StringRef bytes;
  bool isExecutable;
};

/// Whether `path` is standard output, or exists and is no regular file.
bool isStream(llvm::StringRef path);

/// Replaces no file until all have been written.
llvm::Error writeOutputs(llvm::ArrayRef<Output> outputs);

} // namespace mlir::pare

#endif // PARE_TOOLS_DRIVER_OUTPUT_H
