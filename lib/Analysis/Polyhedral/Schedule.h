//===- Schedule.h - A new order for the statements of a nest ----*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_SCHEDULE_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_SCHEDULE_H

#include "Analysis/Polyhedral/Dependences.h"

#include <vector>

namespace mlir::pare::poly {

/// Gives each statement instance its iteration of a loop.
using Index = isl::union_pw_aff;
using Indices = SmallVector<Index>;

/// Loops that may be nested in any order, and hence tiled, around a sequence of
/// further bands. A band without loops is a single statement.
struct Band {
  Statements statements;
  Indices indices;
  std::vector<Band> children;

  bool isInnermost() const;
  /// The loops around `statement`, from those of this band inward.
  Indices getLoopsAround(const Statement *statement) const;
  /// The same loops around just `subset` of the statements.
  Band restrictTo(const Statements &subset) const;
  /// Draws in the loops just below that no dependence runs against.
  void deepen(const Dependences &dependences);
};

enum class ScheduleGoal {
  /// Bands as deep as skewing can make them.
  Locality,
  /// Bands that begin with a parallel loop, where there is one.
  OuterParallelism,
};

/// The loops that the input has around `statement`, each a band of its own.
Band getSourceLoops(const Statement &statement);

/// Runs isl's scheduler. The bands run one after another.
std::vector<Band> computeSchedule(IslContext &context,
                                  const Statements &statements,
                                  const Dependences &dependences,
                                  ScheduleGoal goal);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_SCHEDULE_H
