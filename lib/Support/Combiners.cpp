//===- Combiners.cpp - Updates that may happen in any order ---------------===//

#include "pare/Support/Combiners.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using Kind = arith::AtomicRMWKind;

std::optional<Kind> pare::findCombiner(Operation *update, Value chained) {
  if (auto flags = dyn_cast<arith::ArithFastMathInterface>(update);
      flags && !bitEnumContainsAll(flags.getFastMathFlagsAttr().getValue(),
                                   arith::FastMathFlags::reassoc))
    return std::nullopt;
  if (isa<arith::SubIOp, arith::SubFOp>(update) &&
      update->getOperand(0) != chained)
    return std::nullopt;
  return llvm::TypeSwitch<Operation *, std::optional<Kind>>(update)
      .Case<arith::AddIOp, arith::SubIOp>([](auto) { return Kind::addi; })
      .Case<arith::AddFOp, arith::SubFOp>([](auto) { return Kind::addf; })
      .Case([](arith::MulIOp) { return Kind::muli; })
      .Case([](arith::MulFOp) { return Kind::mulf; })
      .Case([](arith::AndIOp) { return Kind::andi; })
      .Case([](arith::OrIOp) { return Kind::ori; })
      .Case([](arith::XOrIOp) { return Kind::xori; })
      .Case([](arith::MinSIOp) { return Kind::mins; })
      .Case([](arith::MaxSIOp) { return Kind::maxs; })
      .Case([](arith::MinUIOp) { return Kind::minu; })
      .Case([](arith::MaxUIOp) { return Kind::maxu; })
      .Case([](arith::MinimumFOp) { return Kind::minimumf; })
      .Case([](arith::MaximumFOp) { return Kind::maximumf; })
      .Case([](arith::MinNumFOp) { return Kind::minnumf; })
      .Case([](arith::MaxNumFOp) { return Kind::maxnumf; })
      .Default([](Operation *) { return std::nullopt; });
}

TypedAttr pare::getIdentity(Kind combiner, Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return DenseElementsAttr::get(
        vector, Attribute(getIdentity(combiner, vector.getElementType())));
  OpBuilder builder(type.getContext());
  // Upstream's is +0, which would turn a sum of negative zeros positive.
  if (combiner == Kind::addf)
    return builder.getFloatAttr(type, -0.0);
  // Upstream asks an index for its width.
  if (type.isIndex())
    return builder.getIndexAttr(
        cast<IntegerAttr>(getIdentity(combiner, builder.getI64Type()))
            .getInt());
  return arith::getIdentityValueAttr(combiner, type, builder,
                                     builder.getUnknownLoc());
}

Value pare::createIdentity(OpBuilder &builder, Location loc, Kind combiner,
                           Type type) {
  return arith::ConstantOp::create(builder, loc, getIdentity(combiner, type));
}

void pare::dropOverflowFlags(Operation *op) {
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    op->setAttr(flagged.getIntegerOverflowAttrName(),
                arith::IntegerOverflowFlagsAttr::get(
                    op->getContext(), arith::IntegerOverflowFlags::none));
}

void pare::dropPromises(Operation *update) {
  dropOverflowFlags(update);
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(update))
    update->setAttr(flagged.getFastMathAttrName(),
                    arith::FastMathFlagsAttr::get(
                        update->getContext(),
                        bitEnumClear(flagged.getFastMathFlagsAttr().getValue(),
                                     arith::FastMathFlags::ninf |
                                         arith::FastMathFlags::nnan)));
}
