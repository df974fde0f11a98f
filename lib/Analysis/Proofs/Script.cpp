//===- Script.cpp - Printing a query --------------------------------------===//

#include "Script.h"

#include "llvm/ADT/EquivalenceClasses.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::proofs;

/// Leaving a condition out can only make a query satisfiable.
static constexpr size_t kMaxUnrelatedConditions = 256;

static constexpr StringRef kProducts[] = {"bvmul",  "bvsdiv", "bvsmod",
                                          "bvsrem", "bvudiv", "bvurem"};

namespace {
class Printer {
public:
  void comment(StringRef text) { out << "; " << text << '\n'; }
  void require(ArrayRef<Term> conditions);
  Script finish() {
    out << "(check-sat)\n";
    return script;
  }

private:
  void define(Term term);

  Script script;
  llvm::raw_string_ostream out{script.text};
  DenseMap<Term, std::string> names;
  size_t numDefined = 0;
};
} // namespace

void Printer::define(Term term) {
  if (!term->isVariable && term->operands.size() == (term->head == "and")) {
    names[term] = term->operands.empty() ? term->head : "true";
    return;
  }
  std::string name =
      (term->isVariable ? term->head : "t") + std::to_string(numDefined++);
  names[term] = name;
  if (term->isAxiom)
    comment("A trusted axiom, from ValueBoundsOpInterface.");
  out << (term->isVariable ? "(declare-fun " : "(define-fun ") << name
      << " () ";
  if (term->width == 0)
    out << "Bool";
  else
    out << "(_ BitVec " << term->width << ')';
  if (term->isVariable) {
    script.width = std::max(script.width, term->width);
  } else {
    auto isPowerOfTwo = [](Term operand) {
      return operand->constant && operand->constant->isPowerOf2();
    };
    script.isNonlinear |= llvm::is_contained(kProducts, term->head) &&
                          !isPowerOfTwo(term->operands.back());
    out << " (" << term->head;
    for (Term operand : term->operands)
      out << ' ' << names.at(operand);
    out << ')';
  }
  out << ")\n";
}

void Printer::require(ArrayRef<Term> conditions) {
  for (Term condition : conditions) {
    walkTerms(
        condition, [&](Term term) { return names.try_emplace(term).second; },
        [&](Term term) { define(term); });
    out << "(assert " << names.at(condition) << ")\n";
  }
}

/// The conjuncts of `path`, in the order in which a run meets them.
static SmallVector<Term> getConditions(Path path) {
  SmallVector<Term> conditions, pending;
  DenseSet<Term> seen;
  for (; path; path = path->previous) {
    pending.push_back(path->condition);
    while (!pending.empty()) {
      Term term = pending.pop_back_val();
      if (!seen.insert(term).second)
        continue;
      if (term->head == "and")
        pending.append(term->operands);
      else if (term->head != "true")
        conditions.push_back(term);
    }
  }
  std::ranges::reverse(conditions);
  return conditions;
}

Script proofs::print(const Query &query) {
  SmallVector<Term> conditions = getConditions(query.path);
  // Terms that share a variable fall into one class.
  llvm::EquivalenceClasses<Term> classes;
  DenseSet<Term> seen;
  for (ArrayRef<Term> roots :
       {ArrayRef<Term>(conditions), ArrayRef(query.violation)})
    walkTerms(
        roots, [&](Term term) { return seen.insert(term).second; },
        [&](Term term) {
          if (term->isVariable)
            classes.insert(term);
          for (Term operand : term->operands)
            if (classes.contains(operand))
              classes.unionSets(term, operand);
        });
  SmallVector<Term> related, unrelated;
  for (Term condition : conditions) {
    bool isRelated = !classes.contains(condition) ||
                     classes.isEquivalent(condition, query.violation);
    (isRelated ? related : unrelated).push_back(condition);
  }

  Printer printer;
  printer.comment("The path to the point.");
  printer.require(related);
  printer.comment("The opposite of the claim.");
  printer.require(query.violation);
  if (!unrelated.empty()) {
    printer.comment(
        "The rest of the path, which shares no variable with that.");
    printer.require(ArrayRef(unrelated).take_back(kMaxUnrelatedConditions));
  }
  return printer.finish();
}
