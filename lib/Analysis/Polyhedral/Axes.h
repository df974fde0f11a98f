//===- Axes.h - How accesses move along the loops of a band -----*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_AXES_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_AXES_H

#include "Analysis/Polyhedral/Schedule.h"

namespace mlir::pare::poly {

enum class Stride {
  /// All iterations touch one element. Transformations may rely on this.
  Zero,
  /// The next iteration touches the next element in memory.
  Forward,
  Backward,
  /// It touches an element a few places away.
  Near,
  Other,
};

/// Whether the lanes of a vector would have to be gathered.
inline bool isScattered(Stride stride) {
  return stride == Stride::Near || stride == Stride::Other;
}

/// One loop of a band, as one statement sees it with all other loops held.
struct Axis {
  /// The place of the loop in the band.
  unsigned position;
  Index index;
  /// The pairs of instances that differ only along this axis.
  isl::map line;
  /// Of each access of the statement.
  SmallVector<Stride> strides;
  /// The most iterations that the loop can have.
  int64_t extent = kUnbounded;

  static constexpr int64_t kUnbounded = std::numeric_limits<int32_t>::max();

  /// How well the loop uses the cache when it is innermost. Higher is better.
  int locality = 0;
};

using Axes = SmallVector<Axis, 0>;

/// The axes of `statement` in `band` and below it, inside the loops `outer`. A
/// loop is left out if its iteration follows from loops that may enclose it.
Axes findAxes(const Statement &statement, const Indices &outer,
              const Band &band);

/// The most iterations that a loop over `index` can have, or `kUnbounded`.
int64_t getExtent(const isl::union_set &instances, const Index &index);

/// What `index` is for the instances of `statement`.
isl::pw_aff getFunction(const Statement &statement, const Index &index);

/// Puts the worst first, and keeps the order of the band among equals.
void sortByLocality(Axes &axes);

/// The pairs of instances in the same iteration of all of `loops`.
isl::map getPairsWithin(const Statement &statement, const Indices &loops);

/// Roughly the parameters for which `axis` has `count` iterations somewhere.
isl::set getLongAxis(const Statement &statement, const Axis &axis, int count);

/// The localities of each loop of `band`, summed over its statements. Deeper
/// statements weigh more.
SmallVector<int64_t> getLocalities(const Band &band, const Indices &outer);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_AXES_H
