//===- Facts.h - What holds where in the program ----------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_FACTS_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_FACTS_H

#include "Solver.h"

#include "llvm/ADT/DenseSet.h"

namespace mlir::pare::constraints {

/// Records facts as a walk enters and leaves their scopes. Afterwards it
/// answers for any point of that walk, from the facts that are related to the
/// question.
class Facts {
public:
  using Point = unsigned;
  /// A guess that counts as true until `settleGuesses` has judged it.
  using Guess = unsigned;

  /// The claim that `goal` holds at `point` if `premise` does.
  struct Claim {
    Point point;
    Formula goal;
    Formula premise = Formula::constant(true);
  };

  explicit Facts(const Theory &theory) : theory(theory) {}

  Point here() const { return clock; }
  void assume(Formula formula, std::optional<Guess> guess = std::nullopt);
  /// Marks the facts in scope, so that `leaveScope` can drop the later ones.
  size_t enterScope() const { return inScope.size(); }
  void leaveScope(size_t mark);

  Guess makeGuess();
  /// Keeps `guess` only if `claim` can be proved.
  void oblige(Guess guess, const Claim &claim);
  /// Drops guesses until those that are left prove their own obligations.
  void settleGuesses();

  /// Tries to prove `claim`, and adds the guesses that it used to `reliedOn`.
  Verdict prove(const Claim &claim,
                SmallVectorImpl<Guess> *reliedOn = nullptr) const;

private:
  class Slicer;
  static constexpr unsigned kNone = ~0U;

  struct Fact {
    Formula formula;
    std::optional<Guess> guess;
    SmallVector<Variable> variables;
    /// Its variables, and the nearest of those that define them.
    SmallVector<Variable> support;
  };

  /// A cell of the stack of the facts about one variable.
  struct Cell {
    unsigned fact;
    unsigned below;
    unsigned depth;
    /// The cell, at most a few from the bottom, where the oldest facts start.
    unsigned oldest;
  };

  struct GuessInfo {
    SmallVector<Claim, 2> obligations;
    bool isDropped = false;
  };

  unsigned getTop(Variable variable, Point point) const;

  const Theory &theory;
  Point clock = 0;
  std::vector<Fact> facts;
  std::vector<Cell> cells;
  std::vector<GuessInfo> guesses;
  SmallVector<unsigned> inScope;
  llvm::DenseSet<unsigned> certainFormulas;
  /// For each variable, the top of its stack from each point on.
  DenseMap<Variable, SmallVector<std::pair<Point, unsigned>, 2>> histories;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_FACTS_H
