//===- Solver.cpp - Refuting a small set of formulas ----------------------===//
//
// Branch and bound over a rational simplex, led by its sample point: an
// inequality enters the tableau, and a disjunction is split, only once the
// sample violates it. Most ranges thus never enter, and the tableau seldom
// needs numbers beyond 64 bits.
//
//===----------------------------------------------------------------------===//

#include "Solver.h"

#include "Divisibility.h"
#include "Products.h"

#include "mlir/Analysis/Presburger/Simplex.h"
#include "llvm/ADT/ScopeExit.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;
using Demand = Problem::Demand;

static constexpr unsigned kMaxSamples = 256;
/// Splitting a variable with a wide range need not converge, so that comes last
/// and only a few times on one path.
static constexpr int64_t kMaxNarrowRange = 4;
static constexpr int64_t kMaxSmallNumber = int64_t(1) << 30;
static constexpr unsigned kMaxWideSplits = 6;
/// How often one search may ask for the bounds of factors.
static constexpr unsigned kMaxBoundings = 4;
/// Larger bounds on factors are slow, and mostly just those of the type.
static constexpr int64_t kMaxFactorBound = int64_t(1) << 48;
/// Lemmas are about pairs, so only the most relevant products get them.
static constexpr size_t kMaxProducts = 6;

namespace {
class Search {
public:
  /// Variables that are not among `demands` are zero.
  Search(const Theory &theory, ArrayRef<Demand> demands);

  Verdict refute(ArrayRef<Demand> demands, unsigned numWideSplits);

  /// The formulas that have entered the tableau, or have been split.
  Core core;

private:
  void takeSample();
  Integer scale(const Integer &value) const {
    return denominator == 1 ? value : value * denominator;
  }
  bool holds(const LinearExpr &row) const;
  bool holds(Formula formula) const;
  SmallVector<Integer> getDense(const LinearExpr &row) const;
  void add(const LinearExpr &row);
  bool addViolatedRows(ArrayRef<Demand> demands);

  Verdict splitDisjunction(ArrayRef<Demand> demands, size_t position,
                           unsigned numWideSplits);
  Verdict splitVariable(ArrayRef<Demand> demands, Variable variable,
                        unsigned numWideSplits);
  Verdict splitClause(ArrayRef<Demand> demands, const Clause &clause,
                      unsigned numWideSplits);
  bool boundProducts(ArrayRef<Demand> demands);
  SmallVector<LinearExpr, 0> getTightRows(ArrayRef<Demand> demands) const;

  const Theory &theory;
  SmallVector<Product, 0> products;
  unsigned numBoundings = 0;
  /// Rows about products that hold on the current path.
  SmallVector<LinearExpr, 0> cuts;
  /// The rows that the splits on the current path have chosen.
  SmallVector<LinearExpr, 0> chosen;
  llvm::SmallDenseMap<Variable, unsigned, 64> columns;
  presburger::Simplex simplex{0};
  /// The sample point, over a common denominator.
  SmallVector<Integer> numerators;
  Integer denominator;
  unsigned numSamples = 0;
};
} // namespace

Search::Search(const Theory &theory, ArrayRef<Demand> demands)
    : theory(theory) {
  for (const Demand &demand : demands)
    if (const auto *variable = std::get_if<Variable>(&demand))
      columns.try_emplace(*variable, columns.size());
  simplex.appendVariable(columns.size());

  for (const Demand &demand : demands) {
    const auto *variable = std::get_if<Variable>(&demand);
    if (!variable)
      continue;
    const Theory::VariableInfo &info = theory.get(*variable);
    if (info.factors && products.size() < kMaxProducts &&
        llvm::all_of(info.inputs,
                     [&](Variable input) { return columns.contains(input); }))
      products.push_back(
          {(*info.factors)[0], (*info.factors)[1], LinearExpr::of(*variable)});
  }
}

void Search::takeSample() {
  auto sample = simplex.getRationalSample().value_or(
      SmallVector<presburger::Fraction, 8>());
  denominator = 1;
  for (const presburger::Fraction &value : sample)
    if (value.den != 1)
      denominator = lcm(denominator, value.den);
  numerators.clear();
  for (const presburger::Fraction &value : sample)
    numerators.push_back(value.num * (denominator / value.den));
}

bool Search::holds(const LinearExpr &row) const {
  Integer sum = scale(row.getConstant());
  for (const auto &[variable, coefficient] : row.getSummands())
    if (auto column = columns.find(variable);
        column != columns.end() && numerators[column->second] != 0)
      sum += coefficient * numerators[column->second];
  return sum >= 0;
}

bool Search::holds(Formula formula) const {
  if (formula.is(true) || formula.is(false))
    return formula.is(true);
  if (theory.isInequality(formula))
    return holds(theory.getRow(formula));
  auto [lhs, rhs] = theory.getOperands(formula);
  return theory.isConjunction(formula) ? holds(lhs) && holds(rhs)
                                       : holds(lhs) || holds(rhs);
}

SmallVector<Integer> Search::getDense(const LinearExpr &row) const {
  SmallVector<Integer> dense(columns.size() + 1);
  for (const auto &[variable, coefficient] : row.getSummands())
    if (auto column = columns.find(variable); column != columns.end())
      dense[column->second] = coefficient;
  dense.back() = row.getConstant();
  return dense;
}

void Search::add(const LinearExpr &row) {
  if (!simplex.isEmpty())
    simplex.addInequality(getDense(row));
}

static bool isLarge(const LinearExpr &row, int64_t limit = kMaxSmallNumber) {
  auto isLargeNumber = [&](const Integer &value) {
    return value > limit || value < -limit;
  };
  return isLargeNumber(row.getConstant()) ||
         llvm::any_of(llvm::make_second_range(row.getSummands()),
                      isLargeNumber);
}

bool Search::addViolatedRows(ArrayRef<Demand> demands) {
  bool added = false;
  // Large numbers are slow, and many proofs never need to know about wrapping.
  SmallVector<LinearExpr, 0> large;
  auto enforce = [&](const LinearExpr &row) {
    if (holds(row))
      return false;
    if (isLarge(row)) {
      large.push_back(row);
    } else {
      add(row);
      added = true;
    }
    return true;
  };
  for (const Demand &demand : demands) {
    if (simplex.isEmpty())
      break;
    if (const auto *formula = std::get_if<Formula>(&demand)) {
      if (formula->is(false))
        enforce(-1);
      else if (!theory.isInequality(*formula) ||
               !enforce(theory.getRow(*formula)))
        continue;
      core.insert(formula->id);
      continue;
    }
    Variable variable = std::get<Variable>(demand);
    const Interval &range = theory.get(variable).range;
    const Integer &value = numerators[columns.at(variable)];
    if (value < scale(range.low))
      enforce(LinearExpr::of(variable) - range.low);
    else if (value > scale(range.high))
      enforce(range.high - LinearExpr::of(variable));
  }
  llvm::for_each(cuts, enforce);
  if (!added)
    for (const LinearExpr &row : large)
      add(row);
  return added || !large.empty();
}

Verdict Search::splitDisjunction(ArrayRef<Demand> demands, size_t position,
                                 unsigned numWideSplits) {
  Formula disjunction = std::get<Formula>(demands[position]);
  core.insert(disjunction.id);
  for (Formula side : theory.getOperands(disjunction)) {
    SmallVector<Demand> narrowed(demands.take_front(position));
    llvm::append_range(narrowed, theory.getConjuncts(side));
    llvm::append_range(narrowed, demands.drop_front(position + 1));
    presburger::SimplexRollbackScopeExit undo(simplex);
    if (Verdict verdict = refute(narrowed, numWideSplits);
        verdict != Verdict::Proved)
      return verdict;
  }
  return Verdict::Proved;
}

Verdict Search::splitVariable(ArrayRef<Demand> demands, Variable variable,
                              unsigned numWideSplits) {
  Integer below = floorDiv(numerators[columns.at(variable)], denominator);
  LinearExpr value = LinearExpr::of(variable);
  return splitClause(demands, {below - value, value - below - 1},
                     numWideSplits);
}

Verdict Search::splitClause(ArrayRef<Demand> demands, const Clause &clause,
                            unsigned numWideSplits) {
  for (const LinearExpr &row : clause) {
    presburger::SimplexRollbackScopeExit undo(simplex);
    add(row);
    chosen.push_back(row);
    Verdict verdict = refute(demands, numWideSplits);
    chosen.pop_back();
    if (verdict != Verdict::Proved)
      return verdict;
  }
  return Verdict::Proved;
}

/// Adds the cuts that the bounds of the factors give. Returns whether the
/// sample violates one.
bool Search::boundProducts(ArrayRef<Demand> demands) {
  if (products.empty() || ++numBoundings > kMaxBoundings)
    return false;
  // Bounds are only as tight as the rows that have entered.
  presburger::SimplexRollbackScopeExit undo(simplex);
  for (const Demand &demand : demands) {
    if (const auto *variable = std::get_if<Variable>(&demand)) {
      if (theory.get(*variable).range.low == 0)
        add(LinearExpr::of(*variable));
    } else if (Formula formula = std::get<Formula>(demand);
               theory.isInequality(formula) &&
               !isLarge(theory.getRow(formula), kMaxFactorBound)) {
      add(theory.getRow(formula));
      core.insert(formula.id);
    }
  }
  auto getBounds = [&](const LinearExpr &factor) -> Interval {
    auto [low, high] = simplex.computeIntegerBounds(getDense(factor));
    Interval range = theory.rangeOf(factor);
    return {low.isBounded() ? range.clamp(*low) : range.low,
            high.isBounded() ? range.clamp(*high) : range.high};
  };

  // A product may be a factor of a younger one, so the oldest come first.
  SmallVector<Product, 0> all = addDifferences(products);
  llvm::sort(all, [](const Product &lhs, const Product &rhs) {
    Variable left = lhs.value.getSummands().back().first;
    Variable right = rhs.value.getSummands().back().first;
    return left != right ? left < right : rhs.value < lhs.value;
  });
  size_t numOld = cuts.size();
  for (const Product &product : all) {
    if (simplex.isEmpty())
      break;
    for (const LinearExpr &cut :
         getEnvelope(product, getBounds(product.lhs), getBounds(product.rhs)))
      if (!isLarge(cut - cut.getConstant(), kMaxFactorBound))
        add(cuts.emplace_back(cut));
  }
  if (simplex.isEmpty())
    cuts.emplace_back(-1);
  return llvm::any_of(llvm::drop_begin(cuts, numOld),
                      [&](const LinearExpr &cut) { return !holds(cut); });
}

/// The rows that are zero at the sample.
SmallVector<LinearExpr, 0>
Search::getTightRows(ArrayRef<Demand> demands) const {
  SmallVector<LinearExpr, 0> tight;
  auto consider = [&](const LinearExpr &row) {
    if (holds(-row))
      tight.push_back(row);
  };
  for (const Demand &demand : demands)
    if (const auto *formula = std::get_if<Formula>(&demand);
        formula && theory.isInequality(*formula))
      consider(theory.getRow(*formula));
  llvm::for_each(chosen, consider);
  for (const Demand &demand : demands) {
    if (const auto *variable = std::get_if<Variable>(&demand)) {
      const Interval &range = theory.get(*variable).range;
      consider(LinearExpr::of(*variable) - range.low);
      consider(range.high - LinearExpr::of(*variable));
    }
  }
  for (LinearExpr &row : tight)
    for (const auto &[variable, factor] : llvm::to_vector(row.getSummands()))
      if (!columns.contains(variable))
        row = row - LinearExpr::of(variable) * factor;
  return tight;
}

Verdict Search::refute(ArrayRef<Demand> demands, unsigned numWideSplits) {
  llvm::scope_exit dropCuts([&, size = cuts.size()] { cuts.truncate(size); });
  do {
    if (simplex.isEmpty())
      return Verdict::Proved;
    if (++numSamples > kMaxSamples)
      return Verdict::OverBudget;
    takeSample();
  } while (addViolatedRows(demands) ||
           (numBoundings == 0 && boundProducts(demands)));

  std::optional<Variable> wide;
  for (auto [position, demand] : llvm::enumerate(demands)) {
    if (const auto *formula = std::get_if<Formula>(&demand)) {
      if (!theory.isInequality(*formula) && !holds(*formula))
        return splitDisjunction(demands, position, numWideSplits);
      continue;
    }
    Variable variable = std::get<Variable>(demand);
    if (numerators[columns.at(variable)] % denominator == 0)
      continue;
    const Interval &range = theory.get(variable).range;
    if (range.high - range.low <= kMaxNarrowRange)
      return splitVariable(demands, variable, numWideSplits);
    wide = wide.value_or(variable);
  }
  if (boundProducts(demands))
    return refute(demands, numWideSplits);
  if (std::optional<Clause> lemma = findViolatedLemma(
          products, [&](const LinearExpr &row) { return holds(row); }))
    return splitClause(demands, *lemma, numWideSplits);
  if (!wide)
    return Verdict::Unproved;
  if (numWideSplits == kMaxWideSplits)
    return Verdict::OverBudget;
  if (std::optional<LinearExpr> gap = findGap(getTightRows(demands)))
    return splitClause(demands, {-*gap, *gap - 1}, numWideSplits + 1);
  return splitVariable(demands, *wide, numWideSplits + 1);
}

Verdict constraints::refute(const Theory &theory, const Problem &problem,
                            Core &core) {
  // The search takes every formula for an inequality or a disjunction.
  SmallVector<Demand> demands;
  for (const Demand &demand : problem.demands) {
    if (const auto *formula = std::get_if<Formula>(&demand))
      llvm::append_range(demands, theory.getConjuncts(*formula));
    else
      demands.push_back(demand);
  }

  // Most problems that have a solution have one in which nothing wraps, and
  // that is far cheaper to find.
  auto unwrapped = llvm::filter_to_vector(demands, [&](const Demand &demand) {
    const auto *variable = std::get_if<Variable>(&demand);
    return !variable || !theory.get(*variable).countsTurns;
  });
  if (unwrapped.size() < demands.size() &&
      Search(theory, unwrapped).refute(unwrapped, 0) == Verdict::Unproved)
    return Verdict::Unproved;
  Search search(theory, demands);
  Verdict verdict = search.refute(demands, 0);
  core.insert_range(search.core);
  return verdict;
}
