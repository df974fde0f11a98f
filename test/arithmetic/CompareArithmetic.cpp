//===- CompareArithmetic.cpp - Integer and Simplex against upstream's -----===//

#include "Analysis/Constraints/Simplex.h"

#include "mlir/Analysis/Presburger/Simplex.h"

#include <random>

using namespace mlir;
using namespace mlir::pare::constraints;
using llvm::DynamicAPInt;

static void require(bool holds, StringRef what) {
  if (!holds)
    llvm::reportFatalUsageError("wrong " + what);
}

/// Tries all pairs of numbers near the ends of the representations.
static void compareIntegers() {
  SmallVector<DynamicAPInt> numbers;
  for (unsigned bit : {0, 31, 32, 62, 63, 64, 94, 95, 96, 126, 127, 128, 200})
    for (int64_t offset : {-1, 0, 1})
      for (int64_t sign : {-1, 1})
        numbers.push_back(
            (DynamicAPInt(APInt::getOneBitSet(256, bit)) + offset) * sign);
  auto same = [](const Integer &own, const DynamicAPInt &upstream) {
    return DynamicAPInt(own) == upstream && own == Integer(upstream);
  };
  for (const DynamicAPInt &a : numbers) {
    for (const DynamicAPInt &b : numbers) {
      Integer x(a), y(b);
      require((x < y) == (a < b) && (x == y) == (a == b), "order");
      require(same(x + y, a + b) && same(x - y, a - b), "sum");
      require(same(x * y, a * b) && same(Integer(x) *= y, a * b) &&
                  same(Integer(x).addProduct(x, y), a + a * b),
              "product");
      if (b == 0)
        continue;
      require(same(x / y, a / b) && same(x % y, a % b) &&
                  same(floorDiv(x, y), floorDiv(a, b)) &&
                  same(ceilDiv(x, y), ceilDiv(a, b)),
              "quotient");
      require(same(gcd(x, y), gcd(abs(a), abs(b))), "common divisor");
    }
  }
}

namespace {
/// Adds and drops random inequalities, and has upstream judge each answer.
struct Trial {
  static constexpr unsigned kVariables = 4;

  int64_t draw(int64_t limit) {
    return static_cast<int64_t>(random() % (2 * limit + 1)) - limit;
  }
  LinearExpr drawRow();
  presburger::Simplex getUpstream(ArrayRef<unsigned> chosen) const;
  void run(unsigned &numSolved, unsigned &numRefuted);

  std::mt19937 random;
  SmallVector<Integer> units = {};
  SmallVector<LinearExpr> ranges = {}, rows = {};
};
} // namespace

static SmallVector<DynamicAPInt> getDense(const LinearExpr &row) {
  SmallVector<DynamicAPInt> dense(Trial::kVariables);
  for (const auto &[variable, coefficient] : row.getSummands())
    dense[variable] = DynamicAPInt(coefficient);
  dense.emplace_back(row.getConstant());
  return dense;
}

LinearExpr Trial::drawRow() {
  LinearExpr row = draw(20);
  for (auto [variable, unit] : llvm::enumerate(units))
    row = row + LinearExpr::of(variable) * (draw(1) * draw(5)) *
                    (draw(1) == 0 ? 1 : unit);
  // Only `Simplex` rounds a bound on one variable.
  if (row.getSummands().size() == 1)
    return row.map([&](const Integer &value) {
      return floorDiv(value, row.getCommonFactor());
    });
  return row;
}

presburger::Simplex Trial::getUpstream(ArrayRef<unsigned> chosen) const {
  presburger::Simplex upstream(kVariables);
  for (const LinearExpr &range : ranges)
    upstream.addInequality(getDense(range));
  for (unsigned position : chosen)
    upstream.addInequality(getDense(rows[position]));
  return upstream;
}

void Trial::run(unsigned &numSolved, unsigned &numRefuted) {
  Simplex simplex;
  for (Variable variable = 0; variable < kVariables; ++variable) {
    Integer low = draw(9);
    Interval range{low, low + powerOfTwo(draw(1) == 0 ? 64 : 4)};
    units.push_back(draw(2) == 0 ? powerOfTwo(64) : 2 + draw(1));
    simplex.addVariable(variable, range, units.back());
    ranges.push_back(LinearExpr::of(variable) - range.low);
    ranges.push_back(range.high - LinearExpr::of(variable));
  }
  SmallVector<size_t> marks;
  for (int step = 0; step < 12; ++step) {
    marks.push_back(simplex.mark());
    rows.push_back(drawRow());
    simplex.add(rows.back(), rows.size() - 1);
    if (!simplex.solve()) {
      ++numRefuted;
      require(getUpstream(simplex.getConflict()).isEmpty(), "conflict");
      rows.truncate(random() % rows.size());
      simplex.rollBack(marks[rows.size()]);
      marks.truncate(rows.size());
      continue;
    }
    ++numSolved;
    for (const LinearExpr &row : llvm::concat<LinearExpr>(ranges, rows))
      require(simplex.evaluate(row).numerator >= 0, "solution");
    LinearExpr goal = drawRow();
    presburger::Fraction most =
        *getUpstream(llvm::to_vector(llvm::seq<unsigned>(rows.size())))
             .computeOptimum(presburger::Simplex::Direction::Up,
                             getDense(goal));
    require(simplex.maximize(goal) == Integer(floor(most)), "maximum");
  }
}

int main() {
  compareIntegers();
  unsigned numSolved = 0, numRefuted = 0;
  for (unsigned seed = 0; seed < 200; ++seed)
    Trial{std::mt19937(seed)}.run(numSolved, numRefuted);
  llvm::outs() << numSolved << " solved, " << numRefuted << " refuted\n";
}
