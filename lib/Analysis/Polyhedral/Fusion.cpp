//===- Fusion.cpp - Bands that share what they stream through -------------===//

#include "Analysis/Polyhedral/Fusion.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// The most rows by which one band may run ahead of another.
static constexpr int64_t kMaxShift = 4;

namespace {
/// A band as a loop over rows.
struct Rows {
  Index index;
  /// How many loops, from this one inward, walk the data.
  size_t rank = 1;
  /// The accesses that never return to an element.
  isl::union_map streams;
};
} // namespace

/// Fails for a band that reuses its data, and so needs tiles of its own.
static std::optional<Rows> findRows(const Band &band, const Indices &fixed) {
  if (band.indices.empty() || band.statements.size() != 1)
    return std::nullopt;
  const Statement &statement = *band.statements.front();
  LoneStatement lone(statement, band, fixed);
  if (lone.free.empty() || !lone.ordered.empty())
    return std::nullopt;
  const Axis &axis =
      *llvm::min_element(lone.free, [](const Axis &lhs, const Axis &rhs) {
        return lhs.locality < rhs.locality;
      });
  Rows rows{axis.index.intersect_domain(statement.domain.space()),
            lone.free.size() + statement.hasLoop,
            isl::union_map::empty(statement.domain.ctx())};

  for (auto [position, access] : llvm::enumerate(statement.accesses)) {
    auto isAlong = [&](Stride stride) {
      return llvm::count_if(lone.free, [&](const Axis &each) {
        return each.strides[position] == stride;
      });
    };
    if (!access.isAffine() || isAlong(Stride::Zero) > 0 ||
        (statement.hasLoop && access.scope == statement.scope))
      continue;
    // A strip of columns would use little of each cache line.
    if (rows.rank > 1 && axis.strides[position] != Stride::Other)
      return std::nullopt;
    rows.streams = rows.streams.unite(access.relation);
  }
  if (rows.streams.is_empty().is_false())
    return rows;
  return std::nullopt;
}

static bool isNear(const isl::val &distance) {
  return distance.is_int().is_true() && distance.abs().le(kMaxShift).is_true();
}

std::optional<Fusion> poly::findFusion(ArrayRef<Band> bands,
                                       const Dependences &dependences,
                                       const Indices &fixed,
                                       bool keepParallel) {
  if (bands.size() < 2)
    return std::nullopt;
  std::optional<Rows> fused = findRows(bands.front(), fixed);
  if (!fused)
    return std::nullopt;

  std::optional<Fusion> fusion;
  Statements statements = bands.front().statements;
  for (const Band &band : bands.drop_front()) {
    std::optional<Rows> next = findRows(band, fixed);
    if (!next || next->rank > fused->rank)
      break;
    auto getJointIndex = [&] { return fused->index.union_add(next->index); };
    isl::union_set instances = getInstances(band.statements).universe();
    isl::set distances =
        Dependences(dependences.getPairs()
                        .intersect_domain(getInstances(statements).universe())
                        .intersect_range(instances))
            .getDistances(getJointIndex());
    if (isl::val lead = distances.dim_min_val(0); lead.lt(0).is_true()) {
      if (!isNear(lead))
        break;
      next->index = next->index.sub(isl::manage(
          isl_union_pw_aff_val_on_domain(instances.copy(), lead.copy())));
    }
    llvm::append_range(statements, band.statements);
    fused->index = getJointIndex();
    if (keepParallel && !dependences.among(statements).isParallel(fused->index))
      break;

    Dependences shared(fused->streams.apply_range(next->streams.reverse()));
    for (const Index &index : fixed)
      shared = shared.within(index);
    distances = shared.getDistances(fused->index);
    if (next->rank == fused->rank && isNear(distances.dim_min_val(0)) &&
        isNear(distances.dim_max_val(0)))
      fusion = {statements.size(),
                {fused->index, fused->rank == 1   ? kStripSize / 4
                               : fused->rank == 2 ? kStreams
                                                  : 1}};
    if (next->rank == fused->rank)
      fused->streams = fused->streams.unite(next->streams);
  }
  return fusion;
}
