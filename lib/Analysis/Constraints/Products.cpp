//===- Products.cpp - Linear lemmas about products ------------------------===//
//
// Two rules give all the lemmas:
//
//   sign    `(a - k) * (b - l)` is linear in a, b and `a * b` for constant
//           k and l, and has the sign that its factors give it;
//   order   if `0 <= a`, `a + g <= c` and `0 <= b <= d`, where g is 0 or 1,
//           then `a * b + g * d <= c * d`.
//
// Two products with a common factor have a difference that is a product too.
// The rule of signs for `(m - i) * n` is what proves `i * n + j < m * n`.
//
//===----------------------------------------------------------------------===//

#include "Products.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

namespace {
struct LemmaFinder {
  /// Keeps the lemma that `premises` imply `conclusion`, if it is violated.
  bool consider(std::initializer_list<LinearExpr> premises,
                const LinearExpr &conclusion);
  bool trySigns(const Product &product);
  bool tryOrder(const Product &smaller, const Product &larger);

  function_ref<bool(const LinearExpr &)> holds;
  Clause found = {};
};
} // namespace

/// The product of `lhs - k` and `rhs - l`.
static Product shift(const Product &product, const Integer &k,
                     const Integer &l) {
  const auto &[a, b, value] = product;
  return {a - k, b - l, value - a * l - b * k + k * l};
}

/// Calls `function` on each two products, with their factors in each order.
static void
forEachPair(ArrayRef<Product> products,
            function_ref<void(const Product &, const Product &)> function) {
  auto orders = [](const Product &product) {
    return std::array{product,
                      Product{product.rhs, product.lhs, product.value}};
  };
  for (auto [position, product] : llvm::enumerate(products))
    for (const Product &other : products.take_front(position))
      for (const Product &first : orders(product))
        for (const Product &second : orders(other))
          function(first, second);
}

SmallVector<Product, 0>
constraints::addDifferences(ArrayRef<Product> products) {
  SmallVector<Product, 0> all(products);
  forEachPair(products, [&](const Product &first, const Product &second) {
    if (first.rhs == second.rhs)
      all.push_back(
          {first.lhs - second.lhs, first.rhs, first.value - second.value});
  });
  return all;
}

SmallVector<LinearExpr, 4> constraints::getEnvelope(const Product &product,
                                                    const Interval &lhs,
                                                    const Interval &rhs) {
  return {shift(product, lhs.low, rhs.low).value,
          shift(product, lhs.high, rhs.high).value,
          -shift(product, lhs.low, rhs.high).value,
          -shift(product, lhs.high, rhs.low).value};
}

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
  for (int64_t k : {0, 1, -1}) {
    for (int64_t l : {0, 1, -1}) {
      auto [x, y, xy] = shift(product, Integer(k), Integer(l));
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

std::optional<Clause>
constraints::findViolatedLemma(ArrayRef<Product> products,
                               function_ref<bool(const LinearExpr &)> holds) {
  LemmaFinder finder{holds};
  bool isFound = llvm::any_of(addDifferences(products), [&](const auto &each) {
    return finder.trySigns(each);
  });
  forEachPair(products, [&](const Product &first, const Product &second) {
    isFound = isFound || finder.tryOrder(first, second) ||
              finder.tryOrder(second, first);
  });
  return isFound ? std::optional(finder.found) : std::nullopt;
}
