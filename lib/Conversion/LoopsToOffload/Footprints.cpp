//===- Footprints.cpp - What statements touch of a buffer -----------------===//

#include "Footprints.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr unsigned kMaxFootprints = 6;

llvm::MapVector<const Buffer *, Accesses>
pare::getAccesses(const Statements &statements) {
  llvm::MapVector<const Buffer *, Accesses> accesses;
  for (const Statement *statement : statements)
    for (const Access &access : statement->accesses)
      accesses[access.buffer].push_back(&access);
  return accesses;
}

Footprint pare::getHull(ArrayRef<Footprint> footprints) {
  Footprint hull = footprints.front();
  for (const Footprint &other : footprints.drop_front()) {
    hull.elements = hull.elements.unite(other.elements);
    hull.isWhole |= other.isWhole;
  }
  hull.elements = hull.elements.coalesce();
  return hull;
}

static bool areAlike(const Footprint &lhs, const Footprint &rhs) {
  return lhs.isWhole.any() || rhs.isWhole.any() ||
         lhs.elements.is_subset(rhs.elements).is_true() ||
         rhs.elements.is_subset(lhs.elements).is_true() ||
         haveNearBounds(lhs.elements, rhs.elements);
}

Footprints pare::findFootprints(const Accesses &accesses,
                                const isl::union_set &instances) {
  // Comparing with the first of each group is much cheaper than with them all.
  SmallVector<Footprints, 0> groups;
  for (const Access *access : accesses) {
    Footprint own{
        access->buffer, getElements(instances, *access).remove_divs(), {}};
    for (const isl::pw_aff &subscript : access->subscripts)
      own.isWhole.push_back(subscript.is_null());
    auto *group = llvm::find_if(groups, [&](const Footprints &it) {
      return areAlike(it.front(), own);
    });
    if (group == groups.end() && groups.size() == kMaxFootprints)
      group = groups.begin();
    (group == groups.end() ? groups.emplace_back() : *group).push_back(own);
  }
  return llvm::map_to_vector<0>(groups, getHull);
}

bool pare::isOverwritten(const LoopModel &model, const Footprint &box) {
  if (!box.buffer->isWritten || box.isWhole.any())
    return false;
  Statements statements = getAllStatements(model);
  isl::union_map reads = isl::union_map::empty(model.getContext().get());
  isl::union_map sureWrites = reads;
  for (const Access *access : getAccesses(statements).lookup(box.buffer)) {
    if (!access->isWrite)
      reads = reads.unite(access->relation);
    else if (access->isExact())
      sureWrites = sureWrites.unite(access->relation);
  }
  isl::set all = isl::set::universe(box.elements.space())
                     .intersect_params(box.elements.params())
                     .lower_bound(box.elements.min_multi_pw_aff())
                     .upper_bound(box.elements.max_multi_pw_aff());
  return isl::union_set(all).is_subset(sureWrites.range()).is_true() &&
         isl::union_access_info(reads)
             .set_must_source(sureWrites)
             .set_schedule_map(getOriginalOrder(model.getContext(), statements))
             .compute_flow()
             .may_no_source()
             .is_empty()
             .is_true();
}
