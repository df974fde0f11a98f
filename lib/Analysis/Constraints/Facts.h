//===- Facts.h - What holds where in the program ----------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_FACTS_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_FACTS_H

#include "Solver.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::pare::constraints {

/// Records facts as a walk enters and leaves their scopes. Afterwards it
/// answers for any point of that walk, from the facts that are related to the
/// question.
class Facts {
public:
  using Point = unsigned;
  /// A guess that counts as true until a proof needs it, and it is judged.
  using Guess = unsigned;
  /// The facts that hold somewhere, as the newest of them.
  using Scope = unsigned;

  /// The claim that `goal` holds at `point` if `premise` does.
  struct Claim {
    Point point;
    Formula goal;
    Formula premise = Formula::constant(true);
  };

  /// One of the ways from here to a merge.
  struct Path {
    Formula isChosen;
    /// What held at its end, and on its last edge.
    Scope scope;
    Formula isTaken = Formula::constant(true);
  };

  explicit Facts(Theory &theory) : theory(theory) {}

  Point here() const { return clock; }
  void assume(Formula formula, std::optional<Guess> guess = std::nullopt);
  /// Assumes the newest facts of whichever of `paths` was chosen.
  void assumeJoined(ArrayRef<Path> paths);
  /// Marks the facts in scope, so that `leaveScope` can drop the later ones.
  Scope enterScope() const { return newest; }
  void leaveScope(Scope scope);

  Guess makeGuess(const Invariant &invariant);
  const Invariant &getInvariant(Guess guess) const {
    return guesses[guess].invariant;
  }
  /// Keeps `guess` only if `claim` can be proved.
  void oblige(Guess guess, const Claim &claim);

  // These need all obligations to be in place.
  SmallVector<const Invariant *> getInvariants();
  /// The guesses that proofs have used since the last call, and those that
  /// their own proofs used.
  SmallVector<const Invariant *> takeUsedInvariants();

  Verdict prove(const Claim &claim);

  /// Takes the guesses on trust, and adds those that it used to `reliedOn`.
  Verdict prove(const Claim &claim, SmallVectorImpl<Guess> &reliedOn) const;

private:
  class Slicer;
  static constexpr unsigned kNone = ~0U;
  /// What a fact that is plainly false is found from, as it has no variables.
  static constexpr Variable kUnreachable = 1U << 31;
  /// How many of the oldest facts about a variable, which are the function's
  /// preconditions, stay in reach however many follow.
  static constexpr unsigned kOldestScanned = 16;

  struct Fact {
    Formula formula;
    std::optional<Guess> guess;
    SmallVector<Variable> variables;
    /// Its variables, and the nearest of those that define them.
    SmallVector<Variable> support;
    /// Those of them that the support does not define.
    SmallVector<Variable> roots;
    /// The scope that it was added to.
    Scope previous;
    /// Whether it holds of one path to a merge. Such facts are stacked apart,
    /// so that they never hide the others.
    bool isConditional;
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
    Invariant invariant;
    SmallVector<Claim, 2> obligations = {};
    SmallVector<Guess> reliedOn = {};
    bool isJudged = false;
    bool isDropped = false;
  };

  using History = SmallVector<std::pair<Point, unsigned>, 2>;

  /// Judges `wanted`, and the guesses that their proofs use.
  void settle(ArrayRef<Guess> wanted);
  void add(Formula formula, std::optional<Guess> guess, bool isConditional);
  bool isDropped(const Fact &fact) const {
    return fact.guess && guesses[*fact.guess].isDropped;
  }
  unsigned getTop(Variable variable, bool isConditional, Point point) const;

  Theory &theory;
  Point clock = 0;
  std::vector<Fact> facts;
  std::vector<Cell> cells;
  std::deque<GuessInfo> guesses;
  llvm::SetVector<Guess> used;
  Scope newest = kNone;
  llvm::DenseSet<unsigned> certainFormulas;
  /// For each variable, the top of its stack from each point on.
  std::array<DenseMap<Variable, History>, 2> histories;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_FACTS_H
