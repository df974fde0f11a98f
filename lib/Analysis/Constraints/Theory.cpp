//===- Theory.cpp - Variables and formulas of integer arithmetic ----------===//

#include "Theory.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

static constexpr unsigned kMaxConjuncts = 256;

LinearExpr Theory::variable(const Interval &range) {
  return variable(range,
                  [](const LinearExpr &) { return Formula::constant(true); });
}

LinearExpr Theory::variable(const Interval &range,
                            function_ref<Formula(const LinearExpr &)> define) {
  assert(range.low <= range.high && "a variable needs a value");
  if (range.low == range.high)
    return range.low;
  Variable variable = variables.size();
  VariableInfo &info = variables.emplace_back(VariableInfo{range, {}, {}});
  Formula definition = define(LinearExpr::of(variable));
  if (!isTooLarge(definition)) {
    info.definition = definition;
    info.inputs = getVariables(definition);
    llvm::erase(info.inputs, variable);
  }
  return LinearExpr::of(variable);
}

Interval Theory::rangeOf(const LinearExpr &expr) const {
  Interval sum{expr.getConstant(), expr.getConstant()};
  for (const auto &[variable, coefficient] : expr.getSummands()) {
    const Interval &range = variables[variable].range;
    sum.low += coefficient * (coefficient > 0 ? range.low : range.high);
    sum.high += coefficient * (coefficient > 0 ? range.high : range.low);
  }
  return sum;
}

LinearExpr Theory::floorDiv(const LinearExpr &expr, const Integer &divisor) {
  auto divide = [&](const Integer &value) {
    return constraints::floorDiv(value, divisor);
  };
  if (expr.getCommonFactor() % divisor == 0)
    return expr.map(divide);
  auto [entry, isNew] = quotients.try_emplace({expr, divisor});
  if (isNew) {
    Interval range = rangeOf(expr);
    entry->second =
        variable({divide(range.low), divide(range.high)},
                 [&](const LinearExpr &quotient) {
                   variables.back().divisor = divisor;
                   return between(0, expr - quotient * divisor, divisor - 1);
                 });
  }
  return entry->second;
}

LinearExpr Theory::wrapInto(const LinearExpr &expr, const Interval &range) {
  if (range.contains(rangeOf(expr)))
    return expr;
  Integer length = range.high - range.low + 1;
  LinearExpr turns = floorDiv(expr - range.low, length);
  LinearExpr wrapped = expr - turns * length;
  if (range.contains(rangeOf(wrapped)))
    return wrapped;
  for (Variable variable : llvm::make_first_range(turns.getSummands()))
    variables[variable].countsTurns = variables[variable].divisor == length;
  // A variable of its own lets `rangeOf` see the range.
  auto [entry, isNew] = remainders.try_emplace({expr, range.low, range.high});
  if (isNew)
    entry->second = variable(
        range, [&](const LinearExpr &result) { return eq(result, wrapped); });
  return entry->second;
}

LinearExpr Theory::min(const LinearExpr &lhs, const LinearExpr &rhs) {
  if (le(lhs, rhs).is(true))
    return lhs;
  if (le(rhs, lhs).is(true))
    return rhs;
  Interval left = rangeOf(lhs), right = rangeOf(rhs);
  return variable(
      {std::min(left.low, right.low), std::min(left.high, right.high)},
      [&](const LinearExpr &least) {
        Formula belowLeft = le(least, lhs), belowRight = le(least, rhs);
        Formula isLeft = le(lhs, least), isRight = le(rhs, least);
        Formula isBelow = both(belowLeft, belowRight);
        return both(isBelow, either(isLeft, isRight));
      });
}

LinearExpr Theory::select(Formula condition, const LinearExpr &ifTrue,
                          const LinearExpr &ifFalse) {
  if (condition.is(true) || ifTrue == ifFalse)
    return ifTrue;
  if (condition.is(false))
    return ifFalse;
  Interval left = rangeOf(ifTrue), right = rangeOf(ifFalse);
  return variable(
      {std::min(left.low, right.low), std::max(left.high, right.high)},
      [&](const LinearExpr &chosen) {
        Formula first = both(condition, eq(chosen, ifTrue));
        return either(first, both(!condition, eq(chosen, ifFalse)));
      });
}

LinearExpr Theory::product(const LinearExpr &lhs, const LinearExpr &rhs) {
  if (lhs.isConstant())
    return rhs * lhs.getConstant();
  if (rhs.isConstant())
    return lhs * rhs.getConstant();
  factors.insert({lhs, rhs});

  // Constants are multiplied out, so that `(i + 1) * n` is `i * n + n`.
  LinearExpr left = lhs - lhs.getConstant(), right = rhs - rhs.getConstant();
  LinearExpr rest = rhs * lhs.getConstant() + left * rhs.getConstant();
  Integer scale = left.getCommonFactor() * right.getCommonFactor();
  auto reduce = [](const LinearExpr &expr) {
    Integer common = expr.getCommonFactor();
    return expr.map([&](const Integer &value) { return value / common; });
  };
  std::array key = {reduce(left), reduce(right)};
  if (key[1] < key[0])
    std::swap(key[0], key[1]);

  auto [entry, isNew] = products.try_emplace(key);
  if (isNew) {
    Interval a = rangeOf(key[0]), b = rangeOf(key[1]);
    auto [low, high] = std::minmax(
        {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    entry->second = variable({low, high});
    llvm::SmallSetVector<Variable, 4> inputs;
    for (const LinearExpr &factor : key)
      inputs.insert_range(llvm::make_first_range(factor.getSummands()));
    variables.back().inputs = llvm::to_vector(inputs);
    variables.back().factors = &entry->first;
  }
  return entry->second * scale + rest;
}

Formula Theory::add(Node node) {
  nodes.push_back(std::move(node));
  return {2 * static_cast<unsigned>(nodes.size() - 1)};
}

Formula Theory::le(const LinearExpr &lhs, const LinearExpr &rhs) {
  LinearExpr row = rhs - lhs;
  Interval range = rangeOf(row);
  if (range.low >= 0 || range.high < 0)
    return Formula::constant(range.low >= 0);

  // Over the integers, 2x - 1 >= 0 is x - 1 >= 0.
  if (Integer factor = row.getCommonFactor(); factor != 1)
    row = row.map([&](const Integer &value) {
      return constraints::floorDiv(value, factor);
    });
  bool isNegated = row.getSummands().front().second < 0;
  if (isNegated)
    row = -row - 1;
  auto [entry, isNew] = inequalities.try_emplace(row);
  if (isNew)
    entry->second = add({{row, -row - 1}, {}, 1});
  return isNegated ? !entry->second : entry->second;
}

Formula Theory::between(const LinearExpr &low, const LinearExpr &value,
                        const LinearExpr &high) {
  Formula isAbove = le(low, value);
  return both(isAbove, le(value, high));
}

Formula Theory::both(Formula lhs, Formula rhs) {
  if (lhs.id > rhs.id)
    std::swap(lhs, rhs);
  if (lhs.is(false) || lhs == !rhs)
    return Formula::constant(false);
  if (lhs.is(true) || lhs == rhs)
    return rhs;
  auto [entry, isNew] = conjunctions.try_emplace({lhs.id, rhs.id});
  if (isNew)
    entry->second = add(
        {{}, {lhs, rhs}, llvm::SaturatingAdd(node(lhs).size, node(rhs).size)});
  return entry->second;
}

bool Theory::isConjunction(Formula formula) const {
  return node(formula).size > 1 && !formula.isNegated();
}

std::array<Formula, 2> Theory::getOperands(Formula formula) const {
  auto [lhs, rhs] = node(formula).operands;
  return formula.isNegated() ? std::array{!lhs, !rhs} : std::array{lhs, rhs};
}

SmallVector<Formula> Theory::getConjuncts(Formula formula) const {
  SmallVector<Formula> conjuncts, pending = {formula};
  llvm::SmallDenseSet<unsigned> seen;
  while (!pending.empty()) {
    Formula next = pending.pop_back_val();
    if (next.is(true) || !seen.insert(next.id).second)
      continue;
    if (isConjunction(next) && seen.size() < 2 * kMaxConjuncts)
      llvm::append_range(pending, getOperands(next));
    else
      conjuncts.push_back(next);
  }
  return conjuncts;
}

SmallVector<Variable> Theory::getVariables(Formula formula) const {
  assert(!isTooLarge(formula) && "the traversal could be exponential");
  llvm::SmallSetVector<Variable, 8> found;
  SmallVector<Formula> pending = {formula};
  while (!pending.empty()) {
    const Node &next = node(pending.pop_back_val());
    found.insert_range(llvm::make_first_range(next.rows[0].getSummands()));
    if (next.size > 1)
      llvm::append_range(pending, next.operands);
  }
  return llvm::to_vector(found);
}
