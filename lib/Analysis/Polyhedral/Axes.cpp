//===- Axes.cpp - How accesses move along the loops of a band -------------===//

#include "Analysis/Polyhedral/Axes.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr int64_t kNearElements = 4;

static int getLocality(const Access &access, Stride stride) {
  if (stride == Stride::Other)
    return access.isWrite ? -5 : -4;
  return stride == Stride::Forward || stride == Stride::Backward;
}

isl::pw_aff poly::getFunction(const Statement &statement, const Index &index) {
  isl::space space = statement.domain.space().add_unnamed_tuple(1);
  return isl::manage(
      isl_union_pw_aff_extract_pw_aff(index.get(), space.release()));
}

/// The pairs of instances whose `index` differs by `distance`.
static isl::map getPairsAt(const Statement &statement, const Index &index,
                           int distance) {
  isl::pw_aff function = getFunction(statement, index);
  isl::pw_aff later = function.add_constant(distance);
  return isl::manage(isl_pw_aff_eq_map(later.release(), function.release()));
}

/// The differences between the subscripts of `access` over `pairs`.
static isl::set getMoves(const Access &access, const isl::map &pairs) {
  return pairs.apply_domain(access.element)
      .apply_range(access.element)
      .deltas()
      .project_out_all_params();
}

static Stride getStride(const Access &access, const isl::map &line,
                        const isl::map &step) {
  unsigned rank = access.subscripts.size();
  if (rank == 0)
    return Stride::Zero;
  if (!access.isAffine())
    return Stride::Other;
  isl::set moves = getMoves(access, line), steps;
  SmallVector<int64_t> strides =
      access.buffer->memref.getType().getStridesAndOffset().first;
  std::optional<int64_t> distance;
  bool leadingMove = false;
  for (unsigned dim : llvm::seq(rank)) {
    if (getFixedValue(moves, dim) == 0)
      continue;
    if (!llvm::isInt<16>(strides[dim]))
      return Stride::Other;
    if (steps.is_null())
      steps = getMoves(access, step);
    std::optional<int64_t> move = getFixedValue(steps, dim);
    if (!move)
      return Stride::Other;
    distance = distance.value_or(0) + *move * strides[dim];
    leadingMove |= dim + 1 < rank;
  }
  if (!distance)
    return Stride::Zero;
  if (std::abs(*distance) == 1 && !leadingMove && strides.back() == 1)
    return distance == 1 ? Stride::Forward : Stride::Backward;
  return std::abs(*distance) <= kNearElements ? Stride::Near : Stride::Other;
}

int64_t poly::getExtent(const isl::union_set &instances, const Index &index) {
  isl::set values =
      toIntegers(instances.apply(toMap(index))).project_out_all_params();
  isl::val span = values.dim_max_val(0).sub(values.dim_min_val(0));
  return span.is_int().is_true() && span.lt(Axis::kUnbounded).is_true()
             ? span.num_si() + 1
             : Axis::kUnbounded;
}

isl::map poly::getPairsWithin(const Statement &statement,
                              const Indices &loops) {
  isl::map pairs =
      isl::map::from_domain_and_range(statement.domain, statement.domain);
  for (const Index &index : loops)
    pairs = pairs.intersect(getPairsAt(statement, index, 0));
  return pairs;
}

Axes poly::findAxes(const Statement &statement, const Indices &outer,
                    const Band &band) {
  Indices loops = band.getLoopsAround(&statement);
  isl::map sameOuter = getPairsWithin(statement, outer);
  auto kept = llvm::to_vector(llvm::seq<unsigned>(loops.size()));
  auto getLine = [&](unsigned position, size_t numHeld) {
    isl::map line = sameOuter;
    for (unsigned other : kept)
      if (other != position && other < numHeld)
        line = line.intersect(getPairsAt(statement, loops[other], 0));
    return line;
  };
  // An inner loop cannot stand in for an outer one, which may run against it.
  for (unsigned position : llvm::reverse(llvm::seq<unsigned>(loops.size())))
    if (getLine(position, std::max<size_t>(position, band.indices.size()))
            .is_subset(statement.domain.identity())
            .is_true())
      llvm::erase(kept, position);

  Axes axes;
  for (unsigned position : kept) {
    Axis &axis =
        axes.emplace_back(Axis{position,
                               loops[position],
                               getLine(position, loops.size()),
                               {},
                               getExtent(statement.domain, loops[position])});
    isl::map step = axis.line.intersect(getPairsAt(statement, axis.index, 1));
    for (const Access &access : statement.accesses) {
      axis.strides.push_back(getStride(access, axis.line, step));
      axis.locality += getLocality(access, axis.strides.back());
    }
  }
  return axes;
}

isl::set poly::getLongAxis(const Statement &statement, const Axis &axis,
                           int count) {
  isl::pw_aff function = getFunction(statement, axis.index);
  isl::map apart = isl::manage(isl_pw_aff_le_map(
      function.add_constant(count - 1).release(), function.copy()));
  return axis.line.intersect(apart)
      .domain()
      .params()
      .remove_divs()
      .simple_hull();
}

SmallVector<int64_t> poly::getLocalities(const Band &band,
                                         const Indices &outer) {
  SmallVector<int64_t> localities(band.indices.size());
  for (const Statement *statement : band.statements) {
    Axes axes = findAxes(*statement, outer, band);
    int64_t weight = int64_t(1) << (2 * (axes.size() + statement->hasLoop));
    for (const Axis &axis : axes)
      if (axis.position < localities.size())
        localities[axis.position] += weight * axis.locality;
  }
  return localities;
}

void poly::sortByLocality(Axes &axes) {
  llvm::sort(axes, [](const Axis &lhs, const Axis &rhs) {
    return std::pair(lhs.locality, lhs.position) <
           std::pair(rhs.locality, rhs.position);
  });
}
