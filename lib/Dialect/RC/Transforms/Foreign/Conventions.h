//===- Conventions.h - Functions whose callers are all known ----*- C++ -*-===//
//
// A front end must assume the worst of the other side of a call. Where both
// sides are in view, they can agree on something cheaper.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_CONVENTIONS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_CONVENTIONS_H

#include "../Report.h"
#include "Effects.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::pare::rc::foreign {

class Conventions {
public:
  Conventions(EffectAnalysis &analysis, Tally &tally)
      : analysis(analysis), tally(tally) {}

  /// Finds the calls of each local function. Pairing in a caller may copy them.
  void findCalls(Operation *root);

  /// Tells the analysis of the parameters that every caller keeps alive, so
  /// that callees need not. Says whether there are any.
  bool findLentParameters(Operation *root);

  /// Replaces the handshake on the result of `function` by an owned result, or
  /// by a borrowed one if it only passes on what is alive anyway.
  void simplifyResult(FunctionOpInterface function);

  bool givesReference(FunctionOpInterface function) const {
    return owningRuntimes.contains(function);
  }

private:
  void makeResultOwned(FunctionOpInterface function);
  void makeResultBorrowed(FunctionOpInterface function);

  EffectAnalysis &analysis;
  Tally &tally;
  /// The functions that are only ever called, and only by these ops.
  llvm::MapVector<Operation *, SmallVector<CallOpInterface>> calls;
  /// The functions whose results are now owned.
  DenseMap<Operation *, RuntimeAttr> owningRuntimes;
};

} // namespace mlir::pare::rc::foreign

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_CONVENTIONS_H
