//===- ProductBounds.cpp - The extremes of products, in a guard -----------===//

#include "ProductBounds.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

Value pare::emitProductBounds(IslEmitter &emitter,
                              const Assumptions &assumptions) {
  constexpr int64_t kLimit = int64_t(1) << Assumptions::kModestBits;
  OpBuilder &builder = emitter.getBuilder();
  Location loc = emitter.getLoc();
  auto emit = [&](const isl::pw_aff &function) {
    return emitter.emitIndex(function, function.domain()).value;
  };

  Value fits = arith::ConstantIntOp::create(builder, loc, 1, /*width=*/1);
  auto require = [&](arith::CmpIPredicate predicate, Value lhs, Value rhs) {
    fits = builder.createOrFold<arith::AndIOp>(
        loc, builder.createOrFold<arith::CmpIOp>(loc, predicate, lhs, rhs),
        fits);
  };
  auto multiply = [&](Value lhs, Value rhs) {
    Type wide = builder.getIntegerType(128);
    Value left = emitter.convert(lhs, wide);
    Value exact = builder.createOrFold<arith::MulIOp>(
        loc, left, emitter.convert(rhs, wide));
    require(arith::CmpIPredicate::sge, exact,
            emitter.convert(emitter.createIndex(-kLimit), wide));
    require(arith::CmpIPredicate::slt, exact,
            emitter.convert(emitter.createIndex(kLimit), wide));
    return builder.createOrFold<arith::MulIOp>(loc, lhs, rhs);
  };

  for (const ProductBounds &bounds : assumptions.getProductBounds()) {
    Value fixed = emit(bounds.fixed);
    Value first = multiply(emit(bounds.least), fixed);
    Value last = multiply(emit(bounds.greatest), fixed);
    emitter.bind(
        bounds.lower,
        {builder.createOrFold<arith::MinSIOp>(loc, first, last), kLimit});
    emitter.bind(
        bounds.upper,
        {builder.createOrFold<arith::MaxSIOp>(loc, first, last), kLimit});
  }
  return fits;
}
