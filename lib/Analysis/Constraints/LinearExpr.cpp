//===- LinearExpr.cpp - Linear expressions over big integers --------------===//

#include "LinearExpr.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

Interval Interval::ofType(unsigned width, bool isSigned) {
  if (!isSigned)
    return {Integer(0), powerOfTwo(width) - 1};
  return {Integer(APInt::getSignedMinValue(width)),
          Integer(APInt::getSignedMaxValue(width))};
}

LinearExpr LinearExpr::of(Variable variable) {
  LinearExpr result;
  result.summands.emplace_back(variable, 1);
  return result;
}

Integer LinearExpr::getCommonFactor() const {
  Integer factor(0);
  for (const auto &[variable, coefficient] : summands)
    factor = gcd(coefficient, factor);
  return factor;
}

LinearExpr
LinearExpr::map(function_ref<Integer(const Integer &)> function) const {
  LinearExpr result(function(constant));
  for (const auto &[variable, coefficient] : summands)
    if (Integer mapped = function(coefficient); mapped != 0)
      result.summands.emplace_back(variable, std::move(mapped));
  return result;
}

LinearExpr constraints::operator+(const LinearExpr &lhs,
                                  const LinearExpr &rhs) {
  LinearExpr sum(lhs.constant + rhs.constant);
  ArrayRef<LinearExpr::Summand> rest = rhs.summands;
  for (auto [variable, coefficient] : lhs.summands) {
    while (!rest.empty() && rest.front().first < variable)
      sum.summands.push_back(rest.consume_front());
    if (!rest.empty() && rest.front().first == variable)
      coefficient += rest.consume_front().second;
    if (coefficient != 0)
      sum.summands.emplace_back(variable, coefficient);
  }
  sum.summands.append(rest.begin(), rest.end());
  return sum;
}

LinearExpr LinearExpr::operator*(const Integer &factor) const {
  return map([&](const Integer &value) { return value * factor; });
}

bool LinearExpr::operator<(const LinearExpr &other) const {
  return summands == other.summands ? constant < other.constant
                                    : summands < other.summands;
}
