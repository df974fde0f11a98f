//===- Simplex.cpp - Rational solutions of inequalities -------------------===//
//
// Each choice takes the first unknown that will do, which is Bland's rule and
// rules out cycles.
//
//===----------------------------------------------------------------------===//

#include "Simplex.h"

using namespace mlir;
using namespace mlir::pare::constraints;

//===----------------------------------------------------------------------===//
// The tableau
//===----------------------------------------------------------------------===//

void Simplex::addVariable(Variable variable, const Interval &range,
                          const Integer &unit) {
  assert(columns.size() == unknowns.size() && "variables come first");
  unsigned index = unknowns.size();
  indices[variable] = index;
  columns.push_back(index);
  unknowns.push_back({{Bound{range.low * unit}, Bound{range.high * unit}},
                      unit,
                      range.clamp(0) * unit,
                      /*isRow=*/false,
                      index});
}

/// Adds `factor / row.denominator` times the unknown of `other` to the sum in
/// `row`, and keeps its value.
void Simplex::addMultiple(Row &row, const Integer &factor, const Row &other) {
  Integer &value = unknowns[row.unknown].value;
  if (other.denominator != 1) {
    for (Integer &multiple : row.multiples)
      multiple *= other.denominator;
    row.denominator *= other.denominator;
    value *= other.denominator;
  }
  for (auto [multiple, added] : llvm::zip(row.multiples, other.multiples))
    if (added != 0)
      multiple.addProduct(factor, added);
}

/// Divides a row by the factor that all of it has in common.
static void reduce(Integer &denominator, MutableArrayRef<Integer> multiples,
                   Integer &value) {
  Integer common = denominator;
  for (const Integer &multiple : multiples) {
    if (common == 1)
      return;
    if (multiple != 0)
      common = gcd(multiple, common);
  }
  for (Integer &multiple : multiples)
    if (multiple != 0)
      multiple = multiple / common;
  denominator = denominator / common;
  value = value / common;
}

unsigned Simplex::addRow(const LinearExpr &expr, Integer &factor) {
  factor = 1;
  for (const auto &[variable, coefficient] : expr.getSummands()) {
    if (const Integer &unit = get(variable).unit; unit != 1)
      factor *= unit / gcd(coefficient * factor, unit);
  }

  unsigned sum = unknowns.size();
  unknowns.push_back({{}, 1, 0, /*isRow=*/true, unsigned(rows.size())});
  Row row{sum, 1, SmallVector<Integer, 0>(columns.size())};
  for (const auto &[variable, coefficient] : expr.getSummands()) {
    const Unknown &unknown = get(variable);
    Integer multiple = coefficient * factor / unknown.unit;
    multiple *= row.denominator;
    if (unknown.isRow)
      addMultiple(row, multiple, rows[unknown.position]);
    else
      row.multiples[unknown.position] += multiple;
    unknowns[sum].value.addProduct(multiple, unknown.value);
  }
  reduce(row.denominator, row.multiples, unknowns[sum].value);
  rows.push_back(std::move(row));
  return sum;
}

void Simplex::move(unsigned column, const Integer &value) {
  Integer step = value - std::exchange(unknowns[columns[column]].value, value);
  for (const Row &row : rows)
    if (row.multiples[column] != 0)
      unknowns[row.unknown].value.addProduct(row.multiples[column], step);
}

void Simplex::pivot(Row &row, unsigned column, const Integer &value) {
  // `d * x = a * y + rest` becomes `a * y = d * x - rest`.
  std::swap(row.unknown, columns[column]);
  Unknown &entering = unknowns[row.unknown];
  Unknown &leaving = unknowns[columns[column]];
  std::swap(entering.isRow, leaving.isRow);
  std::swap(entering.position, leaving.position);
  Integer shortfall = value * row.denominator - leaving.value;
  leaving.value = value;
  std::swap(row.denominator, row.multiples[column]);
  if (row.denominator < 0) {
    row.denominator = -row.denominator;
    row.multiples[column] = -row.multiples[column];
    shortfall = -shortfall;
  } else {
    for (auto [position, multiple] : llvm::enumerate(row.multiples))
      if (position != column && multiple != 0)
        multiple = -multiple;
  }
  // The entering unknown moves by `shortfall / row.denominator`.
  entering.value = entering.value * row.denominator + shortfall;

  for (Row &other : rows) {
    if (&other == &row || other.multiples[column] == 0)
      continue;
    Integer factor = std::exchange(other.multiples[column], 0);
    addMultiple(other, factor, row);
    Integer &sum = unknowns[other.unknown].value;
    sum.addProduct(factor, shortfall);
    reduce(other.denominator, other.multiples, sum);
  }
}

//===----------------------------------------------------------------------===//
// Bounds
//===----------------------------------------------------------------------===//

bool Simplex::violates(unsigned index, bool isUpper) const {
  const Unknown &unknown = unknowns[index];
  if (!unknown.bounds[isUpper])
    return false;
  auto isBeyond = [&](const Integer &bound) {
    return isUpper ? unknown.value > bound : unknown.value < bound;
  };
  const Integer &bound = unknown.bounds[isUpper]->value;
  if (!unknown.isRow || rows[unknown.position].denominator == 1)
    return isBeyond(bound);
  return isBeyond(bound * rows[unknown.position].denominator);
}

void Simplex::tighten(unsigned index, bool isUpper, const Bound &bound) {
  Unknown &unknown = unknowns[index];
  auto isInside = [&](const std::optional<Bound> &other) {
    return isUpper ? bound.value < other->value : bound.value > other->value;
  };
  if (unknown.bounds[isUpper] && !isInside(unknown.bounds[isUpper]))
    return;
  if (const auto &opposite = unknown.bounds[!isUpper];
      opposite && isInside(opposite)) {
    conflict = {*bound.reason};
    if (opposite->reason)
      conflict->push_back(*opposite->reason);
    return;
  }
  trail.push_back(
      {index, isUpper, std::exchange(unknown.bounds[isUpper], bound)});
  if (!unknown.isRow && violates(index, isUpper))
    move(unknown.position, bound.value);
}

void Simplex::add(const LinearExpr &row, Reason reason) {
  if (conflict)
    return;
  if (row.getSummands().size() == 1) {
    // The bound on a variable is rounded, as it is an integer.
    const auto &[variable, coefficient] = row.getSummands().front();
    unsigned index = indices.at(variable);
    Integer limit = floorDiv(row.getConstant(), abs(coefficient));
    bool isUpper = coefficient < 0;
    return tighten(index, isUpper,
                   {(isUpper ? limit : -limit) * unknowns[index].unit, reason});
  }
  Integer factor;
  unsigned sum = addRow(row, factor);
  tighten(sum, /*isUpper=*/false, {-row.getConstant() * factor, reason});
}

void Simplex::rollBack(size_t mark) {
  conflict.reset();
  for (; trail.size() > mark; trail.pop_back()) {
    Change &change = trail.back();
    unknowns[change.unknown].bounds[change.isUpper] = std::move(change.old);
  }
  // A row without bounds demands nothing. Only sums lose their lower bound.
  llvm::erase_if(
      rows, [&](const Row &row) { return !unknowns[row.unknown].bounds[0]; });
  for (auto [position, row] : llvm::enumerate(rows))
    unknowns[row.unknown].position = position;
}

//===----------------------------------------------------------------------===//
// Solutions
//===----------------------------------------------------------------------===//

std::optional<unsigned> Simplex::findMover(const Row &row, bool upwards) const {
  std::optional<unsigned> first;
  for (auto [column, multiple] : llvm::enumerate(row.multiples)) {
    if (multiple == 0 || (first && columns[*first] < columns[column]))
      continue;
    const Unknown &unknown = unknowns[columns[column]];
    const auto &bound = unknown.bounds[(multiple > 0) == upwards];
    if (!bound || bound->value != unknown.value)
      first = column;
  }
  return first;
}

bool Simplex::solve() {
  while (!conflict) {
    Row *broken = nullptr;
    for (Row &row : rows)
      if ((!broken || row.unknown < broken->unknown) &&
          (violates(row.unknown, false) || violates(row.unknown, true)))
        broken = &row;
    if (!broken)
      return true;
    bool upwards = violates(broken->unknown, /*isUpper=*/false);
    const Bound &bound = *unknowns[broken->unknown].bounds[!upwards];
    if (std::optional<unsigned> column = findMover(*broken, upwards)) {
      pivot(*broken, *column, bound.value);
      continue;
    }
    conflict.emplace();
    auto blame = [&](const Bound &blocker) {
      if (blocker.reason)
        conflict->push_back(*blocker.reason);
    };
    blame(bound);
    for (auto [index, multiple] : llvm::zip(columns, broken->multiples))
      if (multiple != 0)
        blame(*unknowns[index].bounds[(multiple > 0) == upwards]);
  }
  return false;
}

Fraction Simplex::evaluate(const LinearExpr &expr) const {
  Fraction sum{expr.getConstant()};
  for (const auto &[variable, coefficient] : expr.getSummands()) {
    const Unknown &unknown = get(variable);
    if (unknown.value == 0)
      continue;
    if (unknown.unit == 1 && sum.denominator == 1 &&
        (!unknown.isRow || rows[unknown.position].denominator == 1)) {
      sum.numerator.addProduct(coefficient, unknown.value);
      continue;
    }
    Fraction term{unknown.value,
                  unknown.isRow ? rows[unknown.position].denominator : 1};
    if (unknown.unit == 1) {
      term.numerator *= coefficient;
    } else {
      Integer common = gcd(coefficient, unknown.unit);
      term.numerator *= coefficient / common;
      term.denominator *= unknown.unit / common;
    }
    if (term.denominator != sum.denominator) {
      Integer common = gcd(sum.denominator, term.denominator);
      term.numerator *= sum.denominator / common;
      sum.numerator *= term.denominator / common;
      sum.denominator *= term.denominator / common;
    }
    sum.numerator += term.numerator;
  }
  return sum;
}

bool Simplex::isInteger(Variable variable) const {
  const Unknown &unknown = get(variable);
  if (unknown.isRow && rows[unknown.position].denominator != 1)
    return unknown.value %
               (unknown.unit * rows[unknown.position].denominator) ==
           0;
  return unknown.value == 0 || unknown.value % unknown.unit == 0;
}

Integer Simplex::maximize(const LinearExpr &expr) {
  Integer factor;
  unsigned goal = addRow(expr, factor);
  while (std::optional<unsigned> column =
             findMover(rows.back(), /*upwards=*/true)) {
    // The mover goes on until it or a row meets a bound. One of them must, as
    // all variables have ranges.
    bool rises = rows.back().multiples[*column] > 0;
    const Unknown &mover = unknowns[columns[*column]];
    const Bound *stop = mover.bounds[rises] ? &*mover.bounds[rises] : nullptr;
    Fraction room{stop ? abs(stop->value - mover.value) : 0};
    Row *blocker = nullptr;
    for (Row &row : rows) {
      const Integer &multiple = row.multiples[*column];
      const Unknown &unknown = unknowns[row.unknown];
      const auto &bound = unknown.bounds[(multiple > 0) == rises];
      if (multiple == 0 || !bound)
        continue;
      Fraction own{abs(bound->value * row.denominator - unknown.value),
                   abs(multiple)};
      auto order =
          own.numerator * room.denominator <=> room.numerator * own.denominator;
      if (!stop || order < 0 ||
          (order == 0 && blocker && row.unknown < blocker->unknown)) {
        stop = &*bound;
        room = own;
        blocker = &row;
      }
    }
    if (blocker)
      pivot(*blocker, *column, stop->value);
    else
      move(*column, stop->value);
  }
  Integer denominator = rows.back().denominator * factor;
  rows.pop_back();
  return floorDiv(unknowns[goal].value, denominator) + expr.getConstant();
}
