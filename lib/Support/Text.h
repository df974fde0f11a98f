//===- Text.h - Source files as editors save them ---------------*- C++ -*-===//

#ifndef PARE_LIB_SUPPORT_TEXT_H
#define PARE_LIB_SUPPORT_TEXT_H

#include "llvm/Support/MemoryBuffer.h"

namespace mlir::pare {

/// `file` without the byte-order mark, which the parsers take for a token.
inline std::unique_ptr<llvm::MemoryBuffer>
copyWithoutMark(llvm::MemoryBufferRef file) {
  llvm::StringRef bytes = file.getBuffer();
  bytes.consume_front("\xEF\xBB\xBF");
  return llvm::MemoryBuffer::getMemBufferCopy(bytes,
                                              file.getBufferIdentifier());
}

} // namespace mlir::pare

#endif // PARE_LIB_SUPPORT_TEXT_H
