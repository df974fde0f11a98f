//===- Solver.cpp - Refuting a small set of formulas ----------------------===//
//
// Branch and bound over a rational simplex, led by its sample point: an
// inequality enters the tableau, and a disjunction is split, only once the
// sample violates it. A case that is refuted without what the split chose
// refutes the other cases too.
//
//===----------------------------------------------------------------------===//

#include "Solver.h"

#include "Divisibility.h"
#include "Products.h"
#include "Simplex.h"

#include "llvm/ADT/ScopeExit.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;
using Demand = Problem::Demand;

static constexpr unsigned kMaxSamples = 256;
/// Splitting a variable with a wide range need not converge, so that comes last
/// and only a few times on one path.
static constexpr int64_t kMaxNarrowRange = 4;
static constexpr unsigned kMaxWideSplits = 6;
/// How often one search may ask for the bounds of factors.
static constexpr unsigned kMaxBoundings = 16;
/// Larger bounds on factors are slow, and mostly just those of the type.
static constexpr int64_t kMaxFactorBound = int64_t(1) << 48;
/// Lemmas are about pairs, so only the most relevant products get them.
static constexpr size_t kMaxProducts = 6;
/// The reason for a cut, which may rest on all that has entered the tableau.
/// Those for the rows that splits choose lie below, and above all formulas'
/// ids.
static constexpr Simplex::Reason kCut = 1U << 31;

namespace {
class Search {
public:
  Search(const Theory &theory, ArrayRef<Demand> demands);

  Verdict refute(ArrayRef<Demand> demands, unsigned numWideSplits);
  /// The formulas that a refutation rests on.
  ArrayRef<Simplex::Reason> getCore() const {
    return llvm::is_contained(used, kCut) ? entered : used;
  }

private:
  bool holds(const LinearExpr &row) const {
    return simplex.evaluate(row).numerator >= 0;
  }
  bool holds(Formula formula) const;
  bool addViolatedRows(ArrayRef<Demand> demands);
  /// Whether `used` has, from `start` on, a cut or one of `reasons`.
  bool hasUsed(size_t start, ArrayRef<Simplex::Reason> reasons) const;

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
  /// What has entered a tableau or has been split, and what conflicts needed.
  SmallVector<Simplex::Reason, 32> entered, used;
  Simplex simplex;
  unsigned numSamples = 0;
};
} // namespace

Search::Search(const Theory &theory, ArrayRef<Demand> demands)
    : theory(theory) {
  // Turns come last, so that samples do not wrap unless they have to.
  for (bool countsTurns : {false, true}) {
    for (const Demand &demand : demands) {
      const auto *variable = std::get_if<Variable>(&demand);
      if (!variable)
        continue;
      const Theory::VariableInfo &info = theory.get(*variable);
      if (info.countsTurns == countsTurns)
        simplex.addVariable(*variable, info.range, info.divisor);
    }
  }

  for (const Demand &demand : demands) {
    const auto *variable = std::get_if<Variable>(&demand);
    if (!variable)
      continue;
    const Theory::VariableInfo &info = theory.get(*variable);
    if (info.factors && products.size() < kMaxProducts &&
        llvm::all_of(info.inputs,
                     [&](Variable input) { return simplex.contains(input); }))
      products.push_back(
          {(*info.factors)[0], (*info.factors)[1], LinearExpr::of(*variable)});
  }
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

bool Search::addViolatedRows(ArrayRef<Demand> demands) {
  bool added = false;
  for (const Demand &demand : demands) {
    const auto *formula = std::get_if<Formula>(&demand);
    if (!formula || theory.getSize(*formula) > 1 || holds(*formula))
      continue;
    simplex.add(formula->is(false) ? -1 : theory.getRow(*formula), formula->id);
    entered.push_back(formula->id);
    added = true;
  }
  for (const LinearExpr &cut : cuts) {
    if (!holds(cut)) {
      simplex.add(cut, kCut);
      added = true;
    }
  }
  return added;
}

bool Search::hasUsed(size_t start, ArrayRef<Simplex::Reason> reasons) const {
  return llvm::any_of(llvm::drop_begin(used, start), [&](auto reason) {
    return reason == kCut || llvm::is_contained(reasons, reason);
  });
}

Verdict Search::splitDisjunction(ArrayRef<Demand> demands, size_t position,
                                 unsigned numWideSplits) {
  Formula disjunction = std::get<Formula>(demands[position]);
  entered.push_back(disjunction.id);
  size_t mark = simplex.mark(), first = used.size();
  for (Formula side : theory.getOperands(disjunction)) {
    SmallVector<Demand, 0> narrowed(demands.take_front(position));
    SmallVector<Simplex::Reason> reasons;
    for (Formula conjunct : theory.getConjuncts(side)) {
      narrowed.emplace_back(conjunct);
      reasons.push_back(conjunct.id);
    }
    llvm::append_range(narrowed, demands.drop_front(position + 1));
    size_t start = used.size();
    if (Verdict verdict = refute(narrowed, numWideSplits);
        verdict != Verdict::Proved)
      return verdict;
    simplex.rollBack(mark);
    if (!hasUsed(start, reasons)) {
      used.erase(used.begin() + first, used.begin() + start);
      return Verdict::Proved;
    }
  }
  used.push_back(disjunction.id);
  return Verdict::Proved;
}

Verdict Search::splitVariable(ArrayRef<Demand> demands, Variable variable,
                              unsigned numWideSplits) {
  LinearExpr value = LinearExpr::of(variable);
  auto [numerator, denominator] = simplex.evaluate(value);
  Integer below = floorDiv(numerator, denominator);
  return splitClause(demands, {below - value, value - below - 1},
                     numWideSplits);
}

Verdict Search::splitClause(ArrayRef<Demand> demands, const Clause &clause,
                            unsigned numWideSplits) {
  size_t mark = simplex.mark(), first = used.size();
  Simplex::Reason reason = kCut - 1 - chosen.size();
  for (const LinearExpr &row : clause) {
    size_t start = used.size();
    simplex.add(row, reason);
    chosen.push_back(row);
    if (Verdict verdict = refute(demands, numWideSplits);
        verdict != Verdict::Proved)
      return verdict;
    chosen.pop_back();
    simplex.rollBack(mark);
    if (!hasUsed(start, reason)) {
      used.erase(used.begin() + first, used.begin() + start);
      break;
    }
  }
  return Verdict::Proved;
}

static bool hasLargeCoefficient(const LinearExpr &row) {
  return llvm::any_of(row.getSummands(), [](const auto &summand) {
    return abs(summand.second) > kMaxFactorBound;
  });
}

/// Adds the cuts that the bounds of the factors give. Returns whether the
/// sample violates one.
bool Search::boundProducts(ArrayRef<Demand> demands) {
  if (products.empty() || ++numBoundings > kMaxBoundings)
    return false;
  // Bounds are only as tight as the rows that have entered.
  Simplex probe = simplex;
  for (const Demand &demand : demands) {
    if (const auto *formula = std::get_if<Formula>(&demand);
        formula && theory.isInequality(*formula)) {
      probe.add(theory.getRow(*formula), kCut);
      entered.push_back(formula->id);
    }
  }
  auto getBounds = [&](const LinearExpr &factor) -> Interval {
    return {-probe.maximize(-factor), probe.maximize(factor)};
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
    if (!probe.solve())
      break;
    for (const LinearExpr &cut :
         getEnvelope(product, getBounds(product.lhs), getBounds(product.rhs)))
      if (!hasLargeCoefficient(cut))
        probe.add(cuts.emplace_back(cut), kCut);
  }
  if (!probe.solve())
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
  return tight;
}

Verdict Search::refute(ArrayRef<Demand> demands, unsigned numWideSplits) {
  llvm::scope_exit dropCuts([&, size = cuts.size()] { cuts.truncate(size); });
  do {
    if (!simplex.solve()) {
      llvm::append_range(used, simplex.getConflict());
      return Verdict::Proved;
    }
    if (++numSamples > kMaxSamples)
      return Verdict::OverBudget;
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
    if (simplex.isInteger(variable))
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

  Search search(theory, demands);
  Verdict verdict = search.refute(demands, 0);
  core.insert_range(search.getCore());
  return verdict;
}
