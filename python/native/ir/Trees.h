//===- Trees.h - Questions about an op and all that it holds ----*- C++ -*-===//
//
// They are safe on any IR, whether it verifies or not.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_PYTHON_NATIVE_IR_TREES_H
#define PARE_PYTHON_NATIVE_IR_TREES_H

#include "mlir-c/IR.h"

#include <functional>
#include <span>

namespace pare::python::ir {

/// Any of the functions may be empty.
struct Visitor {
  std::function<void(MlirOperation)> operation = {};
  std::function<void(MlirBlock)> block = {};
  std::function<void(MlirValue)> value = {};
};

/// Visits `op` with its results, and then what its regions hold.
void visit(MlirOperation op, const Visitor &visitor);
void visitRegions(MlirOperation op, const Visitor &visitor);

MlirOperation getRoot(MlirOperation op);

/// An op is within itself.
bool isWithin(MlirOperation op, MlirOperation ancestor);

/// Raises if `op` would be nested too deeply for MLIR's recursions, were it to
/// go into `parent`.
void checkDepth(MlirOperation op, MlirOperation parent);

/// How often the values and blocks of the tree are used, from anywhere.
intptr_t countUses(MlirOperation tree);

/// For each operand and successor in the tree, gives the op that has it as a
/// result or in a region.
void forEachSource(MlirOperation tree,
                   const std::function<void(MlirOperation)> &callback);

bool isUsedOutside(MlirOperation tree);
bool usesOutside(MlirOperation tree);

/// The trees are detached, and may use each other.
void destroy(std::span<const MlirOperation> trees);

} // namespace pare::python::ir

#endif // PARE_PYTHON_NATIVE_IR_TREES_H
