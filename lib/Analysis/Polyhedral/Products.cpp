//===- Products.cpp - Counters times values from outside the nest ---------===//
//
// `i * n` is not affine, so it becomes an unknown. Since `n` is fixed, that
// lies between the products of `n` with the least and the greatest `i`, which a
// guard can compute: see `Assumptions::boundProducts`.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Polyhedral/AffineNest.h"
#include "Analysis/Polyhedral/IntegerOps.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// Each costs the guard two multiplications, and isl three parameters.
static constexpr unsigned kMaxProducts = 8;

/// A large constant is left alone, because it belongs to a hash.
static bool isFixed(Value value, const Loop &root) {
  return !root.defines(value) && !matchPattern(value, m_Constant());
}

/// Null past the limit on products.
isl::pw_aff AffineNest::multiply(isl::pw_aff varying, const isl::pw_aff &fixed,
                                 Value owner) {
  // `(i + 1) * n` is `i * n + n`, so that neighbouring rows share an unknown.
  isl::val offset = context.getValue(0);
  if (varying.isa_aff().is_true())
    offset = varying.as_aff().constant_val().floor();
  varying = varying.add_constant(offset.neg());

  const auto *product = llvm::find_if(products, [&](const Product &it) {
    return areEqual(it.varying, varying) && areEqual(it.fixed, fixed);
  });
  if (product == products.end()) {
    if (products.size() == kMaxProducts)
      return {};
    product =
        &products.emplace_back(Product{createUnknown(owner), varying, fixed});
  }
  return context.getParameter(product->id).add(fixed.scale(offset));
}

std::optional<Integer>
AffineNest::translateProduct(Operation *op, std::optional<bool> readAsSigned) {
  Value varying = op->getOperand(0), fixed = op->getOperand(1);
  if (isFixed(varying, root))
    std::swap(varying, fixed);
  // A product has bounds only once its loop has, so it bounds no loop itself.
  if (!mayGuess || isEnteringLoop || !isFixed(fixed, root))
    return std::nullopt;
  auto read = [&](Value value) {
    return readAsSigned ? getNumber(value, *readAsSigned) : getCongruent(value);
  };
  std::optional<Integer> result = read(varying);
  std::optional<Integer> factor = result ? read(fixed) : std::nullopt;
  if (!factor)
    return std::nullopt;
  result->function =
      multiply(result->function, factor->function, op->getResult(0));
  result->provisos.insert_range(factor->provisos);
  result->isSignedValue &= factor->isSignedValue;
  return result->function.is_null() ? std::nullopt : result;
}

/// What `next` adds to `argument`, if it is their sum.
static Value getAddend(Value next, BlockArgument argument) {
  Operation *op = getArithmetic(next);
  if (classify(op).kind != IntegerOp::Add)
    return nullptr;
  for (unsigned position : {0, 1}) {
    Value operand = op->getOperand(position);
    auto forwarded = dyn_cast<BlockArgument>(operand);
    if (operand == argument ||
        (forwarded && getOnlySource(forwarded) == argument))
      return op->getOperand(1 - position);
  }
  return nullptr;
}

/// Records the values that `loop` advances by a fixed stride, as in `at += n`.
void AffineNest::bindStrides(const Loop &loop, const isl::pw_aff &iterations) {
  for (const Carried &carried : findCarried(loop)) {
    Value stride = llvm::all_equal(carried.next)
                       ? getAddend(carried.next.front(), carried.argument)
                       : nullptr;
    if (!stride || !isFixed(stride, root))
      continue;
    std::optional<Integer> value = getCongruent(carried.initial);
    std::optional<Integer> factor = getCongruent(stride);
    if (!value || !factor)
      continue;
    isl::pw_aff distance =
        multiply(iterations, factor->function, carried.argument);
    if (distance.is_null())
      continue;
    value->provisos.insert_range(factor->provisos);
    integers[carried.argument] =
        Integer{value->function.add(distance), value->provisos};
  }
}
