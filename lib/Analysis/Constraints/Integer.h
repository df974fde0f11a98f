//===- Integer.h - Exact integers that are fast to 128 bits -----*- C++ -*-===//
//
// `DynamicAPInt` allocates from 2^63 on, and the bounds of 64-bit values lie
// just past that.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_INTEGER_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_INTEGER_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DynamicAPInt.h"

#include <compare>
#include <memory>

namespace mlir::pare::constraints {

class Integer {
public:
  Integer(int64_t value = 0) : small(value) {}
  /// Reads `value` as signed.
  explicit Integer(const APInt &value);
  explicit Integer(const llvm::DynamicAPInt &value);
  explicit operator llvm::DynamicAPInt() const {
    return llvm::DynamicAPInt(toAPInt());
  }
  explicit operator int64_t() const {
    assert(isWord() && "the value does not fit");
    return static_cast<int64_t>(small);
  }

  friend Integer operator+(const Integer &lhs, const Integer &rhs) {
    Integer sum;
    if (lhs.large || rhs.large ||
        __builtin_add_overflow(lhs.small, rhs.small, &sum.small))
      return compute('+', lhs, rhs);
    return sum;
  }
  friend Integer operator-(const Integer &lhs, const Integer &rhs) {
    Integer difference;
    if (lhs.large || rhs.large ||
        __builtin_sub_overflow(lhs.small, rhs.small, &difference.small))
      return compute('-', lhs, rhs);
    return difference;
  }
  friend Integer operator*(const Integer &lhs, const Integer &rhs) {
    Integer product;
    if (lhs.large || rhs.large ||
        !multiply(lhs.small, rhs.small, product.small))
      return compute('*', lhs, rhs);
    return product;
  }
  /// Rounds towards zero.
  friend Integer operator/(const Integer &lhs, const Integer &rhs) {
    return rhs == 1 ? lhs : compute('/', lhs, rhs);
  }
  friend Integer operator%(const Integer &lhs, const Integer &rhs) {
    return rhs == 1 ? 0 : compute('%', lhs, rhs);
  }
  Integer operator-() const { return 0 - *this; }
  Integer &operator+=(const Integer &other) { return addProduct(other, 1); }
  Integer &operator*=(const Integer &other) {
    __int128 product = 0;
    if (large || other.large || !multiply(small, other.small, product))
      return *this = compute('*', *this, other);
    small = product;
    return *this;
  }
  Integer &addProduct(const Integer &lhs, const Integer &rhs) {
    __int128 sum = 0;
    if (large || lhs.large || rhs.large ||
        !multiply(lhs.small, rhs.small, sum) ||
        __builtin_add_overflow(small, sum, &sum))
      return *this = compute('+', *this, compute('*', lhs, rhs));
    small = sum;
    return *this;
  }

  std::strong_ordering operator<=>(const Integer &other) const {
    if (small == other.small && (large || other.large))
      return (*this - other).small <=> 0;
    return small <=> other.small;
  }
  bool operator==(const Integer &other) const { return (*this <=> other) == 0; }
  std::strong_ordering operator<=>(int64_t other) const {
    return small <=> other;
  }
  bool operator==(int64_t other) const { return small == other; }

private:
  bool isWord() const { return small == static_cast<int64_t>(small); }
  /// Fails on overflow. Most products are of a coefficient and a bound.
  static bool multiply(__int128 lhs, __int128 rhs, __int128 &product) {
    auto isSafe = [](__int128 narrow, __int128 wide) {
      return narrow == int32_t(narrow) && llvm::isInt<31>(int64_t(wide >> 64));
    };
    if (!isSafe(lhs, rhs) && !isSafe(rhs, lhs))
      return !__builtin_mul_overflow(lhs, rhs, &product);
    product = lhs * rhs;
    return true;
  }
  APInt toAPInt() const;
  static Integer compute(char symbol, const Integer &lhs, const Integer &rhs);

  /// The value, or the nearest that fits.
  __int128 small;
  std::shared_ptr<const APInt> large;
};

inline Integer abs(const Integer &value) { return value < 0 ? -value : value; }
Integer floorDiv(const Integer &lhs, const Integer &rhs);
inline Integer ceilDiv(const Integer &lhs, const Integer &rhs) {
  return -floorDiv(-lhs, rhs);
}
/// The remainder of `floorDiv`.
inline Integer mod(const Integer &lhs, const Integer &rhs) {
  return lhs - floorDiv(lhs, rhs) * rhs;
}
/// Never negative.
Integer gcd(Integer lhs, Integer rhs);
Integer powerOfTwo(unsigned exponent);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_INTEGER_H
