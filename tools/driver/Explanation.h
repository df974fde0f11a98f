//===- Explanation.h - What `pare explain` prints ---------------*- C++ -*-===//

#ifndef PARE_TOOLS_DRIVER_EXPLANATION_H
#define PARE_TOOLS_DRIVER_EXPLANATION_H

#include "pare/Compiler/Explain.h"

#include "llvm/Support/SourceMgr.h"

namespace mlir::pare {

/// Prints each source line that has notes, its notes, and then a summary.
/// `sources` holds the input, and gains the files that its locations name.
void printExplanation(ArrayRef<Note> notes, llvm::SourceMgr &sources,
                      raw_ostream &os);

} // namespace mlir::pare

#endif // PARE_TOOLS_DRIVER_EXPLANATION_H
