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
};

enum class ScheduleGoal {
  /// Bands as deep as skewing can make them.
  Locality,
  /// Bands that begin with a parallel loop, where there is one.
  OuterParallelism,
};

/// Runs isl's scheduler. The bands run one after another.
std::vector<Band> computeSchedule(const LoopModel &model,
                                  const Dependences &dependences,
                                  ScheduleGoal goal);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_SCHEDULE_H
