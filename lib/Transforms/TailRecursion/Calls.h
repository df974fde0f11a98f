//===- Calls.h - Which functions call which ---------------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_CALLS_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_CALLS_H

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <variant>

namespace mlir::pare::recursion {

/// A finding, or the reason why there is none, worded for a remark.
template <typename T>
using OrReason = std::variant<T, std::string>;

using Functions = SmallVector<FunctionOpInterface, 1>;

/// Functions that all reach each other, or a single one.
struct Component {
  Functions functions;
  bool isCycle;
};

/// The components of a graph on `functions`, callees first. Callees that are
/// not among the functions are left out.
SmallVector<Component>
findComponents(ArrayRef<FunctionOpInterface> functions,
               function_ref<Functions(FunctionOpInterface)> getCallees);

/// Visits the ops of `function` that its entry may lead to, but not those of
/// functions inside it.
void walkBody(FunctionOpInterface function,
              function_ref<void(Operation *)> visit);

SmallVector<CallOpInterface> findCalls(FunctionOpInterface function);

/// Whether `call` is sure to take the place of its caller on the stack.
bool isJump(Operation *call);

/// The functions below the op that the pass runs on.
class Calls {
public:
  explicit Calls(Operation *root);

  /// Those that had a body when the pass began.
  ArrayRef<FunctionOpInterface> getFunctions() const { return functions; }
  SmallVector<Component> findComponents();

  /// The function that `op` is known to call, or null.
  FunctionOpInterface getCallee(Operation *op);

  /// Whether the body of `function` is the one that runs, and may be read.
  bool isKnown(FunctionOpInterface function) const;

  /// How often `function` was named when the pass began, and whether by
  /// anything but a call.
  struct Uses {
    unsigned count = 0;
    bool takeAddress = false;
  };
  Uses getUses(FunctionOpInterface function) const {
    return uses.lookup(function);
  }
  void countUses();

  SymbolTableCollection symbols;

private:
  Operation *root;
  SmallVector<FunctionOpInterface> functions;
  DenseMap<Operation *, Uses> uses;
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_CALLS_H
