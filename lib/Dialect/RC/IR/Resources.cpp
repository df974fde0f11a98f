//===- Resources.cpp - Objects whose destruction can be seen --------------===//

#include "pare/Dialect/RC/IR/Resources.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

static constexpr StringLiteral kPreciseAttrName = "precise";

/// Types with one key hold the same. That of a scalar is null.
const void *Holders::getKey(Type type) const {
  while (isa<ArrayType, CellType>(type))
    type = isa<ArrayType>(type) ? cast<ArrayType>(type).getElementType()
                                : cast<CellType>(type).getElementType();
  if (FlatSymbolRefAttr name = getDeclarationName(type))
    return name.getAttr().getAsOpaquePointer();
  if (!isNative(type))
    return nullptr;
  return (seesCode ? type : AnyType::get(type.getContext()))
      .getAsOpaquePointer();
}

Holders::Holders(Operation *root)
    : seesCode(root->hasTrait<OpTrait::SymbolTable>()) {
  SmallVector<TypeOp> declarations;
  if (seesCode)
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (auto declaration = dyn_cast<TypeOp>(op))
        declarations.push_back(declaration);
      return isa<FunctionOpInterface>(op) ? WalkResult::skip()
                                          : WalkResult::advance();
    });
  else if (Operation *table = SymbolTable::getNearestSymbolTable(root))
    llvm::append_range(declarations, table->getRegion(0).getOps<TypeOp>());
  SmallVector<const void *> worklist;
  for (TypeOp declaration : declarations)
    if (declaration.isResource())
      worklist.push_back(declaration.getSymNameAttr().getAsOpaquePointer());
  if (worklist.empty())
    return;

  DenseMap<const void *, SmallVector<const void *, 2>> heldBy;
  auto hold = [&](const void *holder, TypeRange contents) {
    for (Type content : contents)
      heldBy[getKey(content)].push_back(holder);
  };
  for (TypeOp declaration : declarations)
    for (unsigned tag : llvm::seq(declaration.getNames().size()))
      hold(declaration.getSymNameAttr().getAsOpaquePointer(),
           declaration.getFieldTypes(tag));
  if (seesCode)
    root->walk([&](Operation *op) {
      if (isa<BoxOp, ClosureOp>(op))
        hold(getKey(op->getResult(0).getType()), op->getOperandTypes());
      else if (isa<UnboxOp>(op))
        hold(getKey(op->getOperand(0).getType()), op->getResultTypes());
    });
  else
    worklist.push_back(getKey(AnyType::get(root->getContext())));
  while (!worklist.empty())
    if (const void *key = worklist.pop_back_val(); keys.insert(key).second)
      llvm::append_range(worklist, heldBy.lookup(key));
}

bool Holders::contains(Type type) const { return keys.contains(getKey(type)); }

bool Holders::occurIn(Operation *root) const {
  auto hasAny = [&](TypeRange types) {
    return llvm::any_of(types, [&](Type type) { return contains(type); });
  };
  auto visit = [&](Operation *op) {
    bool occurs = hasAny(op->getOperandTypes()) || hasAny(op->getResultTypes());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        occurs |= hasAny(block.getArgumentTypes());
    return WalkResult(failure(occurs));
  };
  return !empty() && root->walk(visit).wasInterrupted();
}

static bool mayBePrecise(Operation *op) {
  return isa<ReleaseOp, ArraySetOp, ArrayTruncateOp, ArrayCopyOp, CellSetOp>(
      op);
}

void Holders::pinReleases(Operation *root) const {
  if (!empty())
    root->walk([&](Operation *op) {
      if (mayBePrecise(op) && contains(op->getOperand(0).getType()))
        op->setAttr(kPreciseAttrName, UnitAttr::get(op->getContext()));
    });
}

bool rc::mayFinalize(Operation *op) {
  return mayBePrecise(op) && op->hasAttr(kPreciseAttrName) &&
         isNative(op->getOperand(0).getType()) &&
         !isScalarArray(op->getOperand(0).getType());
}
