//===- Foreign.h - From ops on foreign objects to calls ---------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_RCTOLLVM_FOREIGN_H
#define PARE_LIB_CONVERSION_RCTOLLVM_FOREIGN_H

#include "mlir/IR/PatternMatch.h"
#include "pare/Dialect/RC/IR/Runtime.h"

namespace mlir::pare::rc {

class CallLowering {
public:
  /// Without `symbols`, each call searches the module.
  CallLowering(RewriterBase &rewriter, SymbolTableCollection *symbols)
      : rewriter(rewriter), symbols(symbols) {}

  /// Replaces a foreign op by its call.
  LogicalResult lower(Operation *op, ValueRange operands);

  /// Calls `function` of the runtime of `op`, just ahead of `op`. Emits an
  /// error and returns null if it cannot.
  Operation *call(Operation *op, const RuntimeFunction &function,
                  FlatSymbolRefAttr symbol, ValueRange operands);

private:
  Operation *lookupOrDeclare(Operation *table, FlatSymbolRefAttr symbol,
                             TypeRange parameters, TypeRange results);

  RewriterBase &rewriter;
  SymbolTableCollection *symbols;
};

/// The usual symbol of a function in the runtime of `op`, or null.
FlatSymbolRefAttr getUsualSymbol(Operation *op, StringRef function);

/// Merges neighbouring ops into the combined calls of their runtime.
LogicalResult fuseRuntimeCalls(Operation *root);

} // namespace mlir::pare::rc

#endif // PARE_LIB_CONVERSION_RCTOLLVM_FOREIGN_H
