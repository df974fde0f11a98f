//===- Dependencies.h - The libraries that programs need --------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_DEPENDENCIES_H
#define PARE_LIB_COMPILER_DEPENDENCIES_H

#include "pare/Compiler/Compiler.h"

#include "llvm/Support/FileSystem.h"

namespace mlir::pare {

/// A wheel has its own copy beside the runtime.
inline std::string findLibrary(const LinkOptions &options, StringRef bundled,
                               StringRef system) {
  std::string path = (options.runtimeDirectory + "/" + bundled).str();
  return llvm::sys::fs::exists(path) ? path : system.str();
}

inline std::string findOpenMP(const LinkOptions &options) {
  return findLibrary(options, "libomp.so.5", PARE_OPENMP_LIBRARY);
}

inline std::string findMimalloc(const LinkOptions &options) {
  return findLibrary(options, "libmimalloc.so.2", PARE_MIMALLOC_LIBRARY);
}

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_DEPENDENCIES_H
