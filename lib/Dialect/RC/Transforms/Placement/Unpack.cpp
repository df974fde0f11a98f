//===- Unpack.cpp - Releases whose constructor is known -------------------===//

#include "Unpack.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

#include <map>

using namespace mlir;
using namespace mlir::pare::rc;

/// The most users of an object, enclosing regions and nearby counts looked at.
static constexpr unsigned kMaxSearched = 256;

/// Whether `value` is, or may be, a field of `object` at any depth.
static bool mayBeLentBy(Value value, Value object) {
  while (lendsResult(value.getDefiningOp())) {
    value = value.getDefiningOp()->getOperand(0);
    if (value == object)
      return true;
  }
  auto parameter = dyn_cast<BlockArgument>(value);
  return parameter
             ? !isa<FunctionOpInterface>(parameter.getOwner()->getParentOp()) ||
                   !parameter.getOwner()->isEntryBlock()
             : isa<SelectLikeOpInterface, RegionBranchOpInterface>(
                   value.getDefiningOp());
}

static bool isTagOf(Value tag, Value object) {
  auto read = tag.getDefiningOp<TagOp>();
  return read && read.getObject() == object;
}

/// The tag that `object` must have if `block` is entered, as far as the branch
/// to it says.
static std::optional<int64_t> findTag(Value object, Block *block,
                                      size_t numTags) {
  Operation *branch = block->isEntryBlock() ? block->getParentOp() : nullptr;
  unsigned arm = block->getParent()->getRegionNumber();
  if (Block *predecessor = block->getSinglePredecessor()) {
    branch = predecessor->getTerminator();
    arm = block->use_begin()->getOperandNumber();
  }
  if (auto choice = dyn_cast_if_present<scf::IndexSwitchOp>(branch))
    return isTagOf(choice.getArg(), object) && arm != 0
               ? std::optional(choice.getCases()[arm - 1])
               : std::nullopt;
  if (!isa_and_present<scf::IfOp, cf::CondBranchOp>(branch))
    return std::nullopt;
  auto test = branch->getOperand(0).getDefiningOp<arith::CmpIOp>();
  using enum arith::CmpIPredicate;
  if (!test || !isTagOf(test.getLhs(), object) ||
      !llvm::is_contained({eq, ne}, test.getPredicate()))
    return std::nullopt;
  std::optional<int64_t> tag = getConstantIntValue(test.getRhs());
  if (!tag || (arm == 0) == (test.getPredicate() == eq))
    return tag;
  return numTags == 2 ? std::optional(1 - *tag) : std::nullopt;
}

StringAttr Unpacker::findTested(Value object, Block *block) {
  TypeOp declaration =
      layouts.getDeclaration(object.getType(), block->getParentOp());
  if (!declaration)
    return nullptr;
  ArrayAttr names = declaration.getNames();
  if (names.size() == 1)
    return cast<StringAttr>(names[0]);
  for (unsigned count = 0;
       count < kMaxSearched && block != object.getParentBlock(); ++count) {
    std::optional<int64_t> tag = findTag(object, block, names.size());
    if (tag && static_cast<uint64_t>(*tag) < names.size())
      return cast<StringAttr>(names[*tag]);
    block = block->isEntryBlock() ? block->getParentOp()->getBlock()
                                  : block->getSinglePredecessor();
    if (!block)
      break;
  }
  return nullptr;
}

StringAttr Unpacker::findConstructor(Value object, Operation *user) {
  unsigned usersLeft = kMaxSearched;
  for (Operation *other : object.getUsers()) {
    if (usersLeft-- == 0)
      break;
    if (auto field = dyn_cast<FieldOp>(other);
        field && dominance.properlyDominates(other, user))
      return field.getConstructorAttr();
  }
  return findTested(object, user->getBlock());
}

void Unpacker::unpack(Value object, StringAttr constructor, ReleaseOp release,
                      SmallVectorImpl<RetainOp> &retains) {
  std::map<int32_t, Value> kept;
  auto keep = [&](Value value) {
    auto field = value.getDefiningOp<FieldOp>();
    return field && field.getObject() == object &&
           field.getConstructorAttr() == constructor &&
           kept.try_emplace(field.getPosition(), value).second;
  };
  llvm::erase_if(retains, [&](RetainOp retain) {
    if (!keep(retain.getObject()))
      return false;
    retain.erase();
    ++numCancelled;
    return true;
  });
  // A field that has been matched too, and dies here, has memory to offer.
  SmallVector<std::pair<Value, StringAttr>> inner;
  for (Operation *user : object.getUsers()) {
    if (!isa<FieldOp>(user) ||
        !getDeclarationName(user->getResult(0).getType()) ||
        !dominance.properlyDominates(user, release))
      continue;
    Value field = user->getResult(0);
    StringAttr own = findConstructor(field, release);
    if (own && !layouts.get(field.getType(), own, release).fields.empty() &&
        keep(field))
      inner.emplace_back(field, own);
  }

  OpBuilder builder(release);
  ++numUnpacked;
  UnpackOp::create(builder, release.getLoc(), /*token=*/Type(), object,
                   constructor,
                   builder.getDenseI32ArrayAttr(
                       llvm::to_vector(llvm::make_first_range(kept))),
                   llvm::to_vector(llvm::make_second_range(kept)));
  for (auto [field, own] : llvm::reverse(inner))
    unpack(field, own, release, retains);
}

void Unpacker::specialize(ReleaseOp release) {
  Value object = release.getObject();
  if (release.getPrecise() || !getDeclarationName(object.getType()) ||
      !release->getParentOfType<FunctionOpInterface>() ||
      !dominance.hasSSADominance(release->getBlock()) ||
      !dominance.isReachableFromEntry(release->getBlock()))
    return;
  if (auto made = object.getDefiningOp<NewOp>(); made && made.getOnStack())
    return;
  StringAttr constructor = findConstructor(object, release);
  if (!constructor)
    return;
  // A field outlives the releases of other objects, since this one holds it.
  // One that may give up the field's own reference must not pass its retain.
  SmallVector<RetainOp> retains;
  Operation *op = release->getPrevNode();
  for (unsigned count = 0; op && count < kMaxSearched;
       ++count, op = op->getPrevNode()) {
    if (auto retain = dyn_cast<RetainOp>(op);
        retain && isLinear(retain.getObject()))
      retains.push_back(retain);
    else if (!isa<ReleaseOp, UnpackOp>(op) ||
             mayBeLentBy(op->getOperand(0), object))
      break;
  }
  unpack(object, constructor, release, retains);
  release.erase();
}
