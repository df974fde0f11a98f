//===- Trees.cpp - Questions about an op and all that it holds ------------===//

#include "Trees.h"

#include "pare-c/Compiler.h"

#include <stdexcept>
#include <string>

using namespace pare::python;

void ir::visit(MlirOperation op, const Visitor &visitor) {
  if (visitor.operation)
    visitor.operation(op);
  if (visitor.value)
    for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i)
      visitor.value(mlirOperationGetResult(op, i));
  visitRegions(op, visitor);
}

static void visitBlock(MlirBlock block, const ir::Visitor &visitor) {
  if (visitor.block)
    visitor.block(block);
  if (visitor.value)
    for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); ++i)
      visitor.value(mlirBlockGetArgument(block, i));
  for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr;
       op = mlirOperationGetNextInBlock(op))
    ir::visit(op, visitor);
}

void ir::visitRegions(MlirOperation op, const Visitor &visitor) {
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(op); ++i)
    for (MlirBlock it = mlirRegionGetFirstBlock(mlirOperationGetRegion(op, i));
         it.ptr; it = mlirBlockGetNextInRegion(it))
      visitBlock(it, visitor);
}

MlirOperation ir::getRoot(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  return parent.ptr ? getRoot(parent) : op;
}

bool ir::isWithin(MlirOperation op, MlirOperation ancestor) {
  while (op.ptr && op.ptr != ancestor.ptr)
    op = mlirOperationGetParentOperation(op);
  return op.ptr;
}

static unsigned countAncestors(MlirOperation op) {
  unsigned count = 0;
  while ((op = mlirOperationGetParentOperation(op)).ptr)
    ++count;
  return count;
}

void ir::checkDepth(MlirOperation op, MlirOperation parent) {
  unsigned deepest = 0;
  visit(op, {.operation = [&](MlirOperation it) {
          deepest = std::max(deepest, countAncestors(it));
        }});
  if (countAncestors(parent) + 1 + deepest - countAncestors(op) >
      PareMaxRegionDepth)
    throw std::length_error("regions would nest more than " +
                            std::to_string(PareMaxRegionDepth) + " deep");
}

intptr_t ir::countUses(MlirOperation tree) {
  intptr_t count = 0;
  auto block = [&](MlirBlock it) { count += mlirBlockGetNumPredecessors(it); };
  auto value = [&](MlirValue it) {
    for (MlirOpOperand use = mlirValueGetFirstUse(it); use.ptr;
         use = mlirOpOperandGetNextUse(use))
      ++count;
  };
  visit(tree, {.block = block, .value = value});
  return count;
}

void ir::forEachSource(MlirOperation tree,
                       const std::function<void(MlirOperation)> &callback) {
  auto operation = [&](MlirOperation op) {
    // A pass that failed may have left nulls.
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i)
      if (MlirValue it = mlirOperationGetOperand(op, i); it.ptr)
        callback(mlirValueIsAOpResult(it) ? mlirOpResultGetOwner(it)
                                          : mlirBlockGetParentOperation(
                                                mlirBlockArgumentGetOwner(it)));
    for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); ++i)
      if (MlirBlock it = mlirOperationGetSuccessor(op, i); it.ptr)
        callback(mlirBlockGetParentOperation(it));
  };
  visit(tree, {.operation = operation});
}

bool ir::isUsedOutside(MlirOperation tree) {
  intptr_t uses = countUses(tree);
  forEachSource(tree, [&](MlirOperation it) { uses -= isWithin(it, tree); });
  return uses != 0;
}

bool ir::usesOutside(MlirOperation tree) {
  bool found = false;
  forEachSource(tree, [&](MlirOperation it) { found |= !isWithin(it, tree); });
  return found;
}

void ir::destroy(std::span<const MlirOperation> trees) {
  // Only a region drops all the uses in it before it frees any definition.
  MlirRegion region = mlirRegionCreate();
  MlirBlock block = mlirBlockCreate(0, nullptr, nullptr);
  mlirRegionAppendOwnedBlock(region, block);
  for (MlirOperation tree : trees)
    mlirBlockAppendOwnedOperation(block, tree);
  mlirRegionDestroy(region);
}
