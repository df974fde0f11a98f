//===- PointLoops.cpp - The innermost loops around one statement ----------===//

#include "Analysis/Polyhedral/PointLoops.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// Independent sums that it takes to hide the latency of an addition.
static constexpr unsigned kChainsInFlight = 4;
static constexpr unsigned kMaxJam = 6;

namespace {
struct Roles {
  const Axis *jammed = nullptr;
  const Axis *vectorized = nullptr;
  const Axis *accumulating = nullptr;
};

class Chooser {
public:
  Chooser(const Statement &statement, ArrayRef<Axis> axes,
          const Dependences &dependences, bool mayPack)
      : statement(statement), axes(axes), dependences(dependences),
        mayPack(mayPack) {}

  Roles chooseRoles() const;
  PointLoops arrange(const Roles &roles, const Processor &processor) const;

private:
  SmallVector<Accumulator, 0> findAccumulators(const Axis &axis) const;
  bool isPacked(unsigned access, const Roles &roles) const;
  bool isSharedByRows(unsigned access, const Roles &roles) const;
  std::optional<int> rate(const Roles &roles) const;
  bool isLegal(const Roles &roles) const;

  auto getPositions() const {
    return llvm::seq<unsigned>(statement.accesses.size());
  }

  const Statement &statement;
  ArrayRef<Axis> axes;
  const Dependences &dependences;
  bool mayPack;
};
} // namespace

unsigned poly::getWidestElementBytes(const Statement &statement) {
  unsigned bytes = 1;
  for (const Access &access : statement.accesses)
    bytes = std::max(bytes, getElementBytes(access.buffer->memref.getType()));
  return bytes;
}

SmallVector<const Axis *> PointLoops::getOrder() const {
  auto order =
      llvm::to_vector_of<const Axis *>(llvm::make_pointer_range(outer));
  for (const std::optional<Axis> *axis : {&jammed, &vectorized, &accumulating})
    if (*axis)
      order.push_back(&**axis);
  return order;
}

/// The accumulators of a loop along `axis`, or none unless every store is one.
SmallVector<Accumulator, 0> Chooser::findAccumulators(const Axis &axis) const {
  SmallVector<Accumulator, 0> accumulators;
  DenseSet<const Access *> seen;
  for (auto [write, stride] :
       llvm::zip_equal(statement.accesses, axis.strides)) {
    if (!write.isWrite || seen.contains(&write))
      continue;
    if (stride != Stride::Zero)
      return {};
    Accumulator &accumulator = accumulators.emplace_back();
    for (const Access &other : statement.accesses) {
      if (other.buffer != write.buffer)
        continue;
      if (other.scope == statement.scope &&
          other.relation.is_equal(write.relation).is_true()) {
        accumulator.push_back(&other);
        seen.insert(&other);
      } else if (!other.relation.apply_range(write.relation.reverse())
                      .is_disjoint(axis.line)
                      .is_true()) {
        return {};
      }
    }
  }
  return accumulators;
}

bool Chooser::isSharedByRows(unsigned access, const Roles &roles) const {
  return roles.jammed && roles.jammed->strides[access] == Stride::Zero &&
         (!roles.vectorized ||
          roles.vectorized->strides[access] != Stride::Zero);
}

bool Chooser::isPacked(unsigned access, const Roles &roles) const {
  if (!mayPack || !roles.vectorized || !roles.accumulating ||
      !isSharedByRows(access, roles))
    return false;
  const Access &read = statement.accesses[access];
  bool isStaticAndContiguous =
      roles.accumulating->strides[access] == Stride::Zero &&
      roles.vectorized->strides[access] == Stride::Forward;
  return !isStaticAndContiguous && read.scope == statement.scope &&
         llvm::none_of(statement.accesses, [&](const Access &other) {
           return other.isWrite && other.buffer == read.buffer;
         });
}

/// How good `roles` are, if they are any good.
std::optional<int> Chooser::rate(const Roles &roles) const {
  bool hasInnerLoop = roles.accumulating || statement.hasLoop;
  if (roles.jammed && !hasInnerLoop)
    return std::nullopt;

  if (!roles.vectorized) {
    // Jamming alone only hides the latency of sums that read in order.
    bool storesInLoop = llvm::any_of(statement.accesses, [&](auto &access) {
      return access.isWrite && access.scope != statement.scope;
    });
    if (!roles.jammed || storesInLoop ||
        (roles.accumulating &&
         llvm::is_contained(roles.accumulating->strides, Stride::Other)))
      return std::nullopt;
    return 1000 + roles.jammed->getLocality();
  }

  for (unsigned access : getPositions()) {
    Stride stride = roles.vectorized->strides[access];
    bool isInvariantRead =
        stride == Stride::Zero && !statement.accesses[access].isWrite;
    if (stride != Stride::Forward && !isInvariantRead &&
        !isPacked(access, roles))
      return std::nullopt;
  }
  if (roles.jammed && llvm::none_of(getPositions(), [&](unsigned access) {
        return isSharedByRows(access, roles);
      }))
    return std::nullopt;
  return (roles.jammed         ? 4000
          : roles.accumulating ? 3000
                               : 2000) +
         roles.vectorized->getLocality();
}

bool Chooser::isLegal(const Roles &roles) const {
  Dependences remaining = dependences;
  for (const Axis &axis : axes)
    if (!llvm::is_contained(
            {roles.jammed, roles.vectorized, roles.accumulating}, &axis))
      remaining = remaining.within(axis.index);
  return llvm::all_of(ArrayRef{roles.jammed, roles.vectorized},
                      [&](const Axis *axis) {
                        return !axis || remaining.isParallel(axis->index);
                      });
}

Roles Chooser::chooseRoles() const {
  // Among equals, the later loop of the band gets the inner role.
  SmallVector<const Axis *> candidates = {nullptr}, accumulating = {nullptr};
  for (const Axis &axis : llvm::reverse(axes)) {
    candidates.push_back(&axis);
    if (!statement.hasLoop && !findAccumulators(axis).empty())
      accumulating.push_back(&axis);
  }

  Roles best;
  int bestRating = 0;
  for (const Axis *inner : accumulating) {
    for (const Axis *vectorized : candidates) {
      for (const Axis *jammed : candidates) {
        if ((inner && (inner == vectorized || inner == jammed)) ||
            (jammed && jammed == vectorized))
          continue;
        Roles roles{jammed, vectorized, inner};
        int rating = rate(roles).value_or(0);
        if (rating > bestRating && isLegal(roles)) {
          best = roles;
          bestRating = rating;
        }
      }
    }
  }
  return best;
}

PointLoops Chooser::arrange(const Roles &roles,
                            const Processor &processor) const {
  PointLoops loops;
  for (const Axis &axis : axes) {
    if (&axis == roles.jammed)
      loops.jammed = axis;
    else if (&axis == roles.vectorized)
      loops.vectorized = axis;
    else if (&axis == roles.accumulating)
      loops.accumulating = axis;
    else
      loops.outer.push_back(axis);
  }
  llvm::sort(loops.outer, [](const Axis &lhs, const Axis &rhs) {
    return std::pair(lhs.getLocality(), lhs.position) <
           std::pair(rhs.getLocality(), rhs.position);
  });

  if (roles.accumulating)
    loops.accumulators = findAccumulators(*roles.accumulating);
  if (roles.jammed)
    loops.jam = kChainsInFlight;
  if (!roles.vectorized)
    return loops;

  loops.lanes = processor.vectorBytes / getWidestElementBytes(statement);
  if (roles.accumulating || statement.hasLoop)
    loops.vectors = kChainsInFlight;
  if (!roles.jammed)
    return loops;

  // Fill the registers with sums, and leave room for what the rows share and
  // for two temporaries.
  unsigned shared = 0, sums = 0;
  for (unsigned access : getPositions()) {
    shared += isSharedByRows(access, roles);
    sums += statement.accesses[access].isWrite;
    if (isPacked(access, roles))
      loops.packedReads.push_back(access);
  }
  auto getRows = [&](unsigned vectors) {
    unsigned spare = processor.vectorRegisters - 2;
    spare -= std::min(spare, shared * vectors);
    return spare / (std::max(sums, 1U) * vectors);
  };
  while (loops.vectors > 1 && getRows(loops.vectors) < kChainsInFlight)
    loops.vectors /= 2;
  loops.jam = std::clamp(getRows(loops.vectors), 2U, kMaxJam);
  return loops;
}

PointLoops poly::choosePointLoops(const Statement &statement,
                                  ArrayRef<Axis> axes,
                                  const Dependences &dependences,
                                  const Processor &processor, bool mayPack) {
  Chooser chooser(statement, axes, dependences, mayPack);
  return chooser.arrange(chooser.chooseRoles(), processor);
}
