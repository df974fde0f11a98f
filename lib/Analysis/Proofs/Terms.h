//===- Terms.h - SMT-LIB terms over bit vectors -----------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_PROOFS_TERMS_H
#define PARE_LIB_ANALYSIS_PROOFS_TERMS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mlir::pare::proofs {

struct Node {
  /// An SMT-LIB function or literal, or the stem of a variable's name.
  std::string head;
  SmallVector<const Node *, 2> operands;
  /// Zero for a Boolean.
  unsigned width = 0;
  /// When the youngest variable that this depends on took its value.
  size_t birth = 0;
  bool isVariable = false;
  std::optional<APInt> constant;
  /// Whether it is taken on the word of `ValueBoundsOpInterface`.
  bool isAxiom = false;
};
using Term = const Node *;

/// Makes and owns terms. Equal terms are one node.
class Terms {
public:
  Term boolean(bool value) { return make(value ? "true" : "false", {}, 0); }
  Term constant(const APInt &value);
  /// A number of the width of `like`, wrapped if need be.
  Term constant(Term like, int64_t value);
  Term variable(StringRef stem, unsigned width);
  /// A variable that is as old as `birth`, for a function of older values.
  Term variable(StringRef stem, unsigned width, size_t birth);
  /// The birth of the next variable.
  size_t now() const { return nodes.size() + 1; }

  /// A Boolean that is true until operands are added to it.
  Node *openConjunction();

  /// A function whose result has the sort of its operands.
  Term apply(StringRef function, Term lhs, Term rhs) {
    return make(function, {lhs, rhs}, lhs->width);
  }
  Term test(StringRef predicate, Term lhs, Term rhs) {
    return make(predicate, {lhs, rhs}, 0);
  }
  Term equal(Term lhs, Term rhs);
  Term differ(Term lhs, Term rhs) { return negate(equal(lhs, rhs)); }
  Term less(Term lhs, Term rhs, bool isSigned) {
    return test(isSigned ? "bvslt" : "bvult", lhs, rhs);
  }
  Term isNegative(Term bits) { return less(bits, constant(bits, 0), true); }
  Term trust(Term condition);
  Term negate(Term condition);
  Term all(ArrayRef<Term> conditions) { return connect(true, conditions); }
  Term any(ArrayRef<Term> conditions) { return connect(false, conditions); }
  Term choose(Term condition, Term ifTrue, Term ifFalse);
  Term resize(Term bits, unsigned width, bool isSigned);
  Term toBit(Term condition);
  Term isSet(Term bit);

  /// `isPoison`, were no argument or unknown value poison to begin with.
  Term withoutUnknownPoison(Term isPoison);

private:
  Node *make(StringRef head, ArrayRef<Term> operands, unsigned width);
  Term connect(bool isConjunction, ArrayRef<Term> conditions);

  std::deque<Node> nodes;
  DenseMap<Term, Term> ownPoison;
  std::map<std::pair<std::string, std::vector<Term>>, Node *> unique;
};

/// Calls `visit` on what `roots` are made of, operands first. It skips the
/// terms for which `isNew`, which is asked once for each use, is false.
void walkTerms(ArrayRef<Term> roots, function_ref<bool(Term)> isNew,
               function_ref<void(Term)> visit);

} // namespace mlir::pare::proofs

#endif // PARE_LIB_ANALYSIS_PROOFS_TERMS_H
