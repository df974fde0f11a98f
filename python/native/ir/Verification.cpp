//===- Verification.cpp - Verifying IR in any state -----------------------===//
//
// MLIR's verifier takes some things for granted, which are checked here first.
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "Trees.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

using namespace pare::python;

static bool isLinked(MlirOperation op, MlirOperation root) {
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i) {
    MlirValue value = mlirOperationGetOperand(op, i);
    if (!value.ptr)
      return false;
    MlirBlock block = mlirValueIsAOpResult(value)
                          ? mlirOperationGetBlock(mlirOpResultGetOwner(value))
                          : mlirBlockArgumentGetOwner(value);
    // The operands of a detached op are not checked for dominance.
    if (!block.ptr || (op.ptr != root.ptr &&
                       !ir::isWithin(mlirBlockGetParentOperation(block), root)))
      return false;
  }
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); ++i) {
    MlirBlock from = mlirOperationGetBlock(op);
    MlirBlock to = mlirOperationGetSuccessor(op, i);
    if (!from.ptr || !to.ptr ||
        mlirBlockGetParentRegion(from).ptr != mlirBlockGetParentRegion(to).ptr)
      return false;
  }
  return true;
}

/// Why the verifier would crash on `op`, or null.
static const char *getFlaw(MlirOperation op, MlirOperation root) {
  if (!isLinked(op, root))
    return "uses a value of detached or other IR, or branches out of its "
           "region";
  MlirStringRef spelling = mlirIdentifierStr(mlirOperationGetName(op));
  std::string_view name(spelling.data, spelling.length);
  auto get = [&](std::string_view key) {
    return mlirOperationGetAttributeByName(op, toStringRef(key));
  };
  if (name == "cf.switch" && mlirOperationGetNumSuccessors(op) > 1 &&
      !get("case_values").ptr)
    return "has cases without 'case_values'";
  if (name == "scf.reduce.return")
    if (MlirBlock block = mlirOperationGetBlock(op);
        block.ptr && mlirBlockGetNumArguments(block) == 0)
      return "is in a block without arguments";
  if (name == "memref.global")
    if (MlirAttribute value = get("initial_value");
        value.ptr && mlirAttributeIsAElements(value) &&
        !mlirTypeIsATensor(mlirAttributeGetType(value)))
      return "has an initial value that is no tensor";
  return nullptr;
}

static std::pair<MlirOperation, const char *> findFlaw(MlirOperation tree) {
  MlirOperation root = ir::getRoot(tree);
  std::pair<MlirOperation, const char *> found = {tree, nullptr};
  auto operation = [&](MlirOperation op) {
    if (!found.second)
      found = {op, getFlaw(op, root)};
  };
  ir::visit(tree, {.operation = operation});
  return found;
}

bool ir::isVerifiable(MlirOperation op) { return !findFlaw(op).second; }

static bool isTerminator(MlirOperation op) {
  MlirBlock block = mlirOperationGetBlock(op);
  return block.ptr && mlirBlockGetTerminator(block).ptr == op.ptr;
}

void ir::verify(MlirOperation op) {
  // The verifier of a terminator relies on that of its parent.
  while (isTerminator(op))
    op = mlirOperationGetParentOperation(op);
  Diagnostics diagnostics(mlirOperationGetContext(op));
  if (auto [culprit, flaw] = findFlaw(op); flaw) {
    std::string message = "'" + getName(culprit) + "' op " + flaw;
    mlirEmitError(mlirOperationGetLocation(culprit), message.c_str());
  } else if (mlirOperationVerify(op)) {
    return;
  }
  diagnostics.raise("MLIRError", "the IR does not verify");
}
