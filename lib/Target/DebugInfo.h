//===- DebugInfo.h - Debug information across the round trip ----*- C++ -*-===//
//
// Debug information travels as any other metadata does, so it needs neither
// upstream's partial model of it nor locations in the printed IR. Only records
// such as #dbg_value need more, because they name SSA values.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TARGET_DEBUGINFO_H
#define PARE_LIB_TARGET_DEBUGINFO_H

#include "mlir/IR/Location.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace mlir::pare {

/// Turns each debug record into a call of llvm.fake.use on its values, with
/// the rest of the record attached as metadata.
void convertRecordsToCalls(llvm::Function &function);

/// Upstream cannot parse attributes on llvm.landingpad. Moves the metadata of
/// each pad, in practice its line, to a call of llvm.fake.use on it.
void moveMetadataOffPads(llvm::Function &function);

/// Undoes both of the above.
void removeMarkerCalls(llvm::Module &module);

/// Gives line 0 to calls that passes added, since LLVM wants a line for each.
void locateNewCalls(llvm::Function &function);

/// Runs LLVM's verifier. Like LLVM's tools, it answers invalid debug
/// information with a warning and removes it.
LogicalResult verifyOrStripDebugInfo(llvm::Module &module, Location loc);

} // namespace mlir::pare

#endif // PARE_LIB_TARGET_DEBUGINFO_H
