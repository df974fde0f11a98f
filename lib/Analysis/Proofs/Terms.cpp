//===- Terms.cpp - SMT-LIB terms over bit vectors -------------------------===//
//
// Only what keeps a query legible is simplified here. Reasoning is the judge's.
//
//===----------------------------------------------------------------------===//

#include "Terms.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::proofs;

Node *Terms::make(StringRef head, ArrayRef<Term> operands, unsigned width) {
  Node *&node = unique[{head.str(), operands.vec()}];
  if (node)
    return node;
  node = &nodes.emplace_back();
  node->head = head;
  node->operands.assign(operands);
  node->width = width;
  for (Term operand : operands)
    node->birth = std::max(node->birth, operand->birth);
  return node;
}

Term Terms::constant(const APInt &value) {
  unsigned width = value.getBitWidth();
  std::string digits = llvm::toString(value, 10, /*Signed=*/false);
  Node *node =
      make(llvm::formatv("(_ bv{0} {1})", digits, width).str(), {}, width);
  node->constant = value;
  return node;
}

Term Terms::constant(Term like, int64_t value) {
  return constant(APInt(64, value, /*isSigned=*/true).sextOrTrunc(like->width));
}

Term Terms::variable(StringRef stem, unsigned width) {
  return variable(stem, width, now());
}

Term Terms::variable(StringRef stem, unsigned width, size_t birth) {
  return &nodes.emplace_back(Node{stem.str(), {}, width, birth, true, {}});
}

Node *Terms::openConjunction() {
  Term truth = boolean(true);
  return &nodes.emplace_back(Node{"and", {truth}, 0, 0, false, {}});
}

Term Terms::equal(Term lhs, Term rhs) {
  assert(lhs->width == rhs->width && "expected one sort");
  if (lhs == rhs || (lhs->constant && rhs->constant))
    return boolean(lhs == rhs);
  return test("=", lhs, rhs);
}

Term Terms::trust(Term condition) {
  Node *node = make("=>", {boolean(true), condition}, 0);
  node->isAxiom = true;
  return node;
}

Term Terms::withoutUnknownPoison(Term isPoison) {
  walkTerms(
      isPoison,
      [&](Term term) {
        return term->width == 0 && ownPoison.try_emplace(term, term).second;
      },
      [&](Term term) {
        auto own = [&](Term operand) { return ownPoison.at(operand); };
        ArrayRef<Term> operands = term->operands;
        if (term->isVariable && term->head == "poison")
          ownPoison[term] = boolean(false);
        else if (term->head == "or")
          ownPoison[term] = any(llvm::map_to_vector(operands, own));
        else if (term->head == "ite")
          ownPoison[term] =
              choose(operands[0], own(operands[1]), own(operands[2]));
      });
  return ownPoison.at(isPoison);
}

Term Terms::negate(Term condition) {
  if (condition->head == "not")
    return condition->operands.front();
  if (condition->head == "true" || condition->head == "false")
    return boolean(condition->head == "false");
  return make("not", condition, 0);
}

Term Terms::connect(bool isConjunction, ArrayRef<Term> conditions) {
  Term neutral = boolean(isConjunction), absorbing = boolean(!isConjunction);
  if (llvm::is_contained(conditions, absorbing))
    return absorbing;
  SmallVector<Term> operands(conditions);
  llvm::erase(operands, neutral);
  operands.erase(llvm::unique(operands), operands.end());
  if (operands.size() < 2)
    return operands.empty() ? neutral : operands.front();
  return make(isConjunction ? "and" : "or", operands, 0);
}

Term Terms::choose(Term condition, Term ifTrue, Term ifFalse) {
  if (ifTrue == ifFalse || condition == boolean(true))
    return ifTrue;
  if (condition == boolean(false))
    return ifFalse;
  return make("ite", {condition, ifTrue, ifFalse}, ifTrue->width);
}

Term Terms::resize(Term bits, unsigned width, bool isSigned) {
  if (width == bits->width)
    return bits;
  if (bits->constant)
    return constant(isSigned ? bits->constant->sextOrTrunc(width)
                             : bits->constant->zextOrTrunc(width));
  if (width < bits->width)
    return make(llvm::formatv("(_ extract {0} 0)", width - 1).str(), bits,
                width);
  return make(llvm::formatv("(_ {0}_extend {1})", isSigned ? "sign" : "zero",
                            width - bits->width)
                  .str(),
              bits, width);
}

Term Terms::toBit(Term condition) {
  return choose(condition, constant(APInt(1, 1)), constant(APInt(1, 0)));
}

Term Terms::isSet(Term bit) {
  if (bit->head == "ite" && bit == toBit(bit->operands.front()))
    return bit->operands.front();
  return equal(bit, constant(APInt(1, 1)));
}

void proofs::walkTerms(ArrayRef<Term> roots, function_ref<bool(Term)> isNew,
                       function_ref<void(Term)> visit) {
  SmallVector<std::pair<Term, size_t>> stack;
  for (Term root : roots) {
    if (isNew(root))
      stack.emplace_back(root, 0);
    while (!stack.empty()) {
      auto &[term, next] = stack.back();
      if (next == term->operands.size())
        visit(stack.pop_back_val().first);
      else if (Term operand = term->operands[next++]; isNew(operand))
        stack.emplace_back(operand, 0);
    }
  }
}
