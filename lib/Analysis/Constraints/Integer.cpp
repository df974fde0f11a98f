//===- Integer.cpp - Exact integers that are fast to 128 bits -------------===//

#include "Integer.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

Integer::Integer(const APInt &value) {
  unsigned width = value.getSignificantBits();
  if (width <= 64) {
    small = value.getSExtValue();
  } else if (width <= 128) {
    const uint64_t *words = value.getRawData();
    unsigned numHighBits = std::min(value.getBitWidth(), 128U) - 64;
    small =
        __int128(llvm::SignExtend64(words[1], numHighBits)) << 64 | words[0];
  } else {
    __int128 least = __int128(1) << 127;
    small = value.isNegative() ? least : ~least;
    large = std::make_shared<APInt>(value.trunc(width));
  }
}

Integer::Integer(const llvm::DynamicAPInt &value) : Integer(0) {
  // It shows no more than a word at a time.
  constexpr int64_t kBase = int64_t(1) << 62;
  Integer weight = 1;
  for (llvm::DynamicAPInt rest = value; rest != 0; rest /= kBase) {
    *this += weight * static_cast<int64_t>(rest % kBase);
    weight *= kBase;
  }
}

APInt Integer::toAPInt() const {
  if (large)
    return *large;
  if (isWord())
    return APInt(64, static_cast<int64_t>(small), /*isSigned=*/true);
  return APInt(128, {uint64_t(small), uint64_t(small >> 64)});
}

Integer Integer::compute(char symbol, const Integer &lhs, const Integer &rhs) {
  // A quotient by -1 can overflow.
  if ((symbol == '/' || symbol == '%') && !lhs.large && !rhs.large &&
      rhs != -1) {
    Integer result;
    result.small =
        symbol == '/' ? lhs.small / rhs.small : lhs.small % rhs.small;
    return result;
  }
  APInt left = lhs.toAPInt(), right = rhs.toAPInt();
  unsigned width = left.getBitWidth() + right.getBitWidth();
  left = left.sext(width);
  right = right.sext(width);
  switch (symbol) {
  case '+':
    return Integer(std::move(left) + right);
  case '-':
    return Integer(std::move(left) - right);
  case '*':
    return Integer(left * right);
  case '/':
    return Integer(left.sdiv(right));
  default:
    return Integer(left.srem(right));
  }
}

Integer constraints::floorDiv(const Integer &lhs, const Integer &rhs) {
  Integer quotient = lhs / rhs;
  return (lhs < 0) == (rhs < 0) || quotient * rhs == lhs ? quotient
                                                         : quotient - 1;
}

Integer constraints::gcd(Integer lhs, Integer rhs) {
  while (rhs != 0)
    lhs = std::exchange(rhs, lhs % rhs);
  return abs(lhs);
}

Integer constraints::powerOfTwo(unsigned exponent) {
  if (exponent < 63)
    return int64_t(1) << exponent;
  return Integer(APInt::getOneBitSet(exponent + 2, exponent));
}
