//===- ConstraintAnalysis.cpp - What is known about integers --------------===//
//
// From the bottom up:
//   Integer, Simplex exact numbers, and inequalities over the rationals
//   Theory, Solver   linear formulas over exact integers, and their refutation
//   Facts            which formulas hold where, and which bear on a question
//   BitVectors       wrapping operations in terms of those formulas
//   Encoder          which operation each op of each dialect is
//   FactCollector    what control flow and checks say, with Induction
//   Candidates       guesses about loops and private functions, for Induction
//
//===----------------------------------------------------------------------===//

#include "pare/Analysis/Constraints/ConstraintAnalysis.h"

#include "FactCollector.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

struct ConstraintAnalysis::State {
  explicit State(Operation *root) : layout(root) {}

  Theory theory;
  Layout layout;
  Encoder encoder{theory, layout};
  Facts facts{theory};
  FactCollector::Points points;
};

ConstraintAnalysis::ConstraintAnalysis(Operation *root)
    : state(std::make_unique<State>(root)) {
  FactCollector collector(state->theory, state->encoder, state->facts,
                          state->points);
  collector.visitProcedures(root);
}

ConstraintAnalysis::~ConstraintAnalysis() = default;

Verdict ConstraintAnalysis::prove(Value condition, bool expected,
                                  Operation *point) {
  assert(condition.getType().isSignlessInteger(1) && "expected a condition");
  return prove({point, Claim::Condition{condition, expected}});
}

Verdict ConstraintAnalysis::prove(const Claim &claim) {
  auto found = state->points.find(claim.point);
  if (found == state->points.end())
    return Verdict::Unproved;
  auto [premise, goal] = state->encoder.translate(claim);
  return state->facts.prove({found->second, goal, premise});
}

SmallVector<const Invariant *> ConstraintAnalysis::getInvariants() const {
  return state->facts.getInvariants();
}

SmallVector<const Invariant *> ConstraintAnalysis::takeUsedInvariants() {
  return state->facts.takeUsedInvariants();
}
