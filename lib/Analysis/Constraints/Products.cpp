//===- Products.cpp - Linear lemmas about products ------------------------===//
//
// Two rules give all the lemmas:
//
//   sign    `(a - k) * (b - l)` is linear in a, b and `a * b` for constant k
//   and
//           l, and has the sign that its factors give it;
//   order   if `0 <= a`, `a + g <= c` and `0 <= b <= d`, where g is 0 or 1,
//   then
//           `a * b + g * d <= c * d`.
//
// Two products with a common factor have a difference that is a product too.
// The rule of signs for `(m - i) * n` is what proves `i * n + j < m * n`.
//
//===----------------------------------------------------------------------===//

#include "Products.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

/// Lemmas are about pairs, so only the most relevant products get them.
static constexpr size_t kMaxProducts = 6;

namespace {
struct LemmaFinder {
  /// Keeps the lemma that `premises` imply `conclusion`, if it is violated.
  bool consider(std::initializer_list<LinearExpr> premises,
                const LinearExpr &conclusion);
  bool trySigns(const Product &product);
  bool tryOrder(const Product &smaller, const Product &larger);
  bool tryPair(const Product &first, const Product &second);

  function_ref<bool(const LinearExpr &)> holds;
  function_ref<SmallVector<Integer>(const LinearExpr &)> getPivots;
  Clause found = {};
};
} // namespace

bool LemmaFinder::consider(std::initializer_list<LinearExpr> premises,
                           const LinearExpr &conclusion) {
  if (holds(conclusion))
    return false;
  found.clear();
  for (const LinearExpr &premise : premises) {
    found.push_back(-premise - 1);
    if (holds(found.back()))
      return false;
  }
  found.push_back(conclusion);
  return true;
}

bool LemmaFinder::trySigns(const Product &product) {
  const auto &[a, b, value] = product;
  SmallVector<Integer> pivots = getPivots(b);
  for (const Integer &k : getPivots(a)) {
    for (const Integer &l : pivots) {
      LinearExpr x = a - k, y = b - l, xy = value - a * l - b * k + k * l;
      if (holds(xy) ? consider({x, -y}, -xy) || consider({-x, y}, -xy)
                    : consider({x, y}, xy) || consider({-x, -y}, xy))
        return true;
    }
  }
  return false;
}

bool LemmaFinder::tryOrder(const Product &smaller, const Product &larger) {
  const auto &[a, b, ab] = smaller;
  const auto &[c, d, cd] = larger;
  return consider({a, b, c - a - 1, d - b}, cd - ab - d) ||
         consider({a, b, c - a, d - b}, cd - ab);
}

bool LemmaFinder::tryPair(const Product &first, const Product &second) {
  if (first.rhs == second.rhs)
    return trySigns(
        {first.lhs - second.lhs, first.rhs, first.value - second.value});
  return tryOrder(first, second) || tryOrder(second, first);
}

std::optional<Clause> constraints::findViolatedLemma(
    ArrayRef<Product> products, function_ref<bool(const LinearExpr &)> holds,
    function_ref<SmallVector<Integer>(const LinearExpr &)> getPivots) {
  products = products.take_front(kMaxProducts);
  LemmaFinder finder{holds, getPivots};
  auto turns = [](const Product &product) {
    return std::array{product,
                      Product{product.rhs, product.lhs, product.value}};
  };
  for (auto [position, product] : llvm::enumerate(products))
    for (const Product &other : products.take_front(position))
      for (const Product &first : turns(product))
        for (const Product &second : turns(other))
          if (finder.tryPair(first, second))
            return finder.found;
  for (const Product &product : products)
    if (finder.trySigns(product))
      return finder.found;
  return std::nullopt;
}
