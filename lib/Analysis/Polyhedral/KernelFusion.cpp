//===- KernelFusion.cpp - Kernels that become one -------------------------===//

#include "Analysis/Polyhedral/Kernels.h"

#include "Analysis/Polyhedral/Costs.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

namespace {
class Fuser {
public:
  Fuser(IslContext &context, const Slice &slice)
      : context(context), slice(slice) {}

  /// Moves each kernel up into an earlier one. With `needsDependence`, only
  /// into one whose results it takes.
  void fuse(Stages &stages, bool needsDependence);

private:
  Dependences getPairs(const Stage &from, const Stage &to) const;
  bool touchesReductions(const Stage &stage, const Stage &owner) const;
  SetVector<Operation *> getInnerLoops(const Stage &kernel) const;
  isl::set getPoints(const Stage &kernel) const;
  bool suitEachOther(const Stage &first, const Stage &second) const;
  bool joinInOrder(Stage &first, const Stage &second) const;
  bool tryToJoin(Stage &first, const Stage &second) const;

  IslContext &context;
  const Slice &slice;
};
} // namespace

Dependences Fuser::getPairs(const Stage &from, const Stage &to) const {
  return Dependences(
      slice.dependences.getPairs()
          .intersect_domain(getInstances(from.statements).universe())
          .intersect_range(getInstances(to.statements).universe()));
}

/// Dependences name only the first and the last update of a reduction, whose
/// places are no longer known.
bool Fuser::touchesReductions(const Stage &stage, const Stage &owner) const {
  for (const Accumulator &reduction : owner.reductions)
    for (const Statement *statement : stage.statements)
      for (const Access &access : statement->accesses)
        if (access.buffer == reduction.store->buffer &&
            !getElements(slice.instances, access)
                 .is_disjoint(getElements(slice.instances, *reduction.store))
                 .is_true())
          return true;
  return false;
}

SetVector<Operation *> Fuser::getInnerLoops(const Stage &kernel) const {
  Slice point = enterGrid(context, slice.among(kernel.statements), kernel.grid);
  SetVector<Operation *> loops;
  for (const Statement *statement : kernel.statements) {
    for (unsigned depth : point.getOpenLoops(context, statement))
      loops.insert(statement->scope->counters[depth].getLoop());
    if (hasLongLoop(*statement))
      loops.insert(*llvm::find_if(statement->ops, hasCountedLoop));
  }
  return loops;
}

isl::set Fuser::getPoints(const Stage &kernel) const {
  isl::union_map places = toMap(kernel.grid.front());
  for (const Index &index : llvm::drop_begin(kernel.grid))
    places = places.flat_range_product(toMap(index));
  isl::union_set points =
      slice.instances.intersect(getInstances(kernel.statements).universe())
          .apply(places);
  return points
      .extract_set(points.space().add_unnamed_tuple(kernel.grid.size()))
      .remove_divs();
}

bool Fuser::suitEachOther(const Stage &first, const Stage &second) const {
  SetVector<Operation *> early = getInnerLoops(first);
  SetVector<Operation *> late = getInnerLoops(second);
  if (!early.empty() && !late.empty() && early != late)
    return false;
  isl::set lhs = getPoints(first), rhs = getPoints(second);
  if (first.grid.size() == 1 || (early.empty() && late.empty()))
    return haveNearBounds(lhs, rhs);
  // A branch around the loop, or around what precedes it, would prevent tiles.
  return lhs.intersect_params(rhs.params())
      .is_equal(rhs.intersect_params(lhs.params()))
      .is_true();
}

bool Fuser::joinInOrder(Stage &first, const Stage &second) const {
  auto restrict = [](const Index &index, const Stage &owner) {
    return index.intersect_domain(getInstances(owner.statements).universe());
  };
  Indices grid;
  Dependences between = getPairs(first, second);
  for (auto [lhs, rhs] : llvm::zip_equal(first.grid, second.grid)) {
    grid.push_back(restrict(lhs, first).union_add(restrict(rhs, second)));
    if (!between.isParallel(grid.back()))
      return false;
  }
  if (!grid.empty() && !suitEachOther(first, second))
    return false;

  first.statements =
      llvm::filter_to_vector(slice.statements, [&](const Statement *it) {
        return llvm::is_contained(first.statements, it) ||
               llvm::is_contained(second.statements, it);
      });
  first.grid = grid;
  llvm::append_range(first.reductions, second.reductions);
  return true;
}

bool Fuser::tryToJoin(Stage &first, const Stage &second) const {
  size_t rank = first.grid.size();
  if (!first.hostLoop.empty() || rank != second.grid.size())
    return false;
  if (joinInOrder(first, second))
    return true;
  if (rank < 3)
    return false;
  // A kernel without a loop does not care which index is last but one.
  bool isFirstFree = getInnerLoops(first).empty();
  if (!isFirstFree && !getInnerLoops(second).empty())
    return false;
  for (size_t position : llvm::seq(rank - 2)) {
    Stage early = first, late = second;
    Indices &grid = (isFirstFree ? early : late).grid;
    std::rotate(grid.begin() + position, grid.begin() + position + 1,
                grid.end() - 1);
    if (joinInOrder(early, late)) {
      first = std::move(early);
      return true;
    }
  }
  return false;
}

void Fuser::fuse(Stages &stages, bool needsDependence) {
  Stages done;
  auto joinsEarlier = [&](const Stage &kernel) {
    for (Stage &earlier : llvm::reverse(done)) {
      if (touchesReductions(earlier, kernel) ||
          touchesReductions(kernel, earlier))
        return false;
      if (!getPairs(earlier, kernel).getPairs().is_empty().is_true())
        return tryToJoin(earlier, kernel);
      if (!needsDependence && tryToJoin(earlier, kernel))
        return true;
    }
    return false;
  };
  for (Stage &stage : stages)
    if (!stage.hostLoop.empty() || !joinsEarlier(stage))
      done.push_back(std::move(stage));
  stages = std::move(done);
}

void poly::fuseKernels(IslContext &context, const Slice &slice,
                       Stages &stages) {
  for (bool needsDependence : {true, false})
    Fuser(context, slice).fuse(stages, needsDependence);
}
