//===- Marks.cpp - Attributes on the ops of other dialects ----------------===//

#include "Variants.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Dialect/RC/IR/Runtime.h"
#include "pare/Support/Walks.h"

using namespace mlir;
using namespace mlir::pare::rc;

bool pare::rc::isOwnedParameter(FunctionOpInterface function, unsigned index) {
  return index < function.getNumArguments() &&
         function.getArgAttr(index, RCDialect::kOwnedAttrName);
}

bool pare::rc::isImplicit(Operation *op) {
  if (!isa<FunctionOpInterface>(op))
    op = op->getParentOfType<FunctionOpInterface>();
  return op && op->hasAttr(RCDialect::kImplicitAttrName);
}

bool pare::rc::passesReferences(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), isNative) ||
         llvm::any_of(op->getResultTypes(), isNative);
}

bool pare::rc::countAlike(Operation *call, Region &callee) {
  Operation *function = callee.getParentOp();
  return isImplicit(call) == isImplicit(function) ||
         (!passesReferences(call) && !anyOp(function, passesReferences));
}

static LogicalResult verifyImplicit(Operation *op, Attribute value) {
  if (!isa<FunctionOpInterface>(op) || !isa<UnitAttr>(value))
    return op->emitOpError("may have 'rc.implicit' only if it is a function, "
                           "and with no value");
  auto visit = [&](Operation *inner) -> WalkResult {
    auto isLinear = llvm::IsaPred<TokenType, ContextType>;
    bool counts = isa<RetainOp, ReleaseOp, UnpackOp>(inner) &&
                  llvm::any_of(inner->getOperandTypes(), isNative);
    if ((!counts && llvm::none_of(inner->getResultTypes(), isLinear) &&
         !(isa_and_present<RCDialect>(inner->getDialect()) &&
           inner->hasAttr("on_stack"))) ||
        inner->getParentOfType<FunctionOpInterface>() != op)
      return success();
    return inner->emitOpError(
        "manages memory in a function marked 'rc.implicit'");
  };
  return failure(op->walk(visit).wasInterrupted());
}

static LogicalResult rejectAttribute(Operation *op, NamedAttribute attribute) {
  if (attribute.getName() == RCDialect::kOwnedAttrName)
    return op->emitOpError("may have 'rc.owned' only on the parameters of a "
                           "function; results are always owned");
  return op->emitOpError("has the unknown attribute ") << attribute.getName();
}

LogicalResult RCDialect::verifyOperationAttribute(Operation *op,
                                                  NamedAttribute attribute) {
  if (attribute.getName() == kRoleAttrName)
    return verifyRole(op);
  if (attribute.getName() == kImplicitAttrName)
    return verifyImplicit(op, attribute.getValue());
  if (attribute.getName() != kInertAttrName)
    return rejectAttribute(op, attribute);
  if (!isa<LLVM::GlobalOp>(op) || !isa<UnitAttr>(attribute.getValue()))
    return op->emitOpError("may have 'rc.inert' only if it is a global, and "
                           "with no value");
  return success();
}

LogicalResult RCDialect::verifyRegionResultAttribute(Operation *op, unsigned,
                                                     unsigned,
                                                     NamedAttribute attribute) {
  return rejectAttribute(op, attribute);
}

static LogicalResult verifyData(FunctionOpInterface function, unsigned index,
                                Attribute value) {
  if (!isa<func::FuncOp>(*function) || !function.isExternal() ||
      !isa<UnitAttr>(value))
    return function.emitOpError(
        "may have 'rc.data' only if it is a 'func.func' without a body, and "
        "with no value");
  Type type = function.getArgumentTypes()[index];
  auto buffer = dyn_cast<MemRefType>(type);
  if (!isScalarArray(type) &&
      !(buffer && buffer.isStrided() &&
        isScalarElement(buffer.getElementType()) && !buffer.getMemorySpace()))
    return function.emitOpError("marks parameter #")
           << index << " 'rc.data', but " << type
           << " is no array or strided memref of scalars";
  return success();
}

LogicalResult RCDialect::verifyRegionArgAttribute(Operation *op, unsigned,
                                                  unsigned index,
                                                  NamedAttribute attribute) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (function && attribute.getName() == kDataAttrName)
    return verifyData(function, index, attribute.getValue());
  if (!function || attribute.getName() != kOwnedAttrName)
    return rejectAttribute(op, attribute);
  if (!isa<UnitAttr>(attribute.getValue()))
    return op->emitOpError("expects 'rc.owned' to have no value");
  // Upstream's lowering keeps the mark when it turns references into pointers.
  Type type = function.getArgumentTypes()[index];
  if (!isNative(type) && !isa<LLVM::LLVMPointerType>(type))
    return op->emitOpError("marks parameter #")
           << index << " 'rc.owned', but " << type << " is not a reference";
  return success();
}
