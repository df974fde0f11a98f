//===- PointLoops.cpp - The innermost loops around one statement ----------===//

#include "Analysis/Polyhedral/PointLoops.h"

#include "Analysis/Polyhedral/Costs.h"

#include <map>

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// Independent sums that it takes to hide the latency of an addition.
static constexpr unsigned kChainsInFlight = 4;
static constexpr unsigned kMaxJam = 6;
/// Shorter loops are better unrolled than vectorized.
static constexpr int64_t kMinVectorExtent = 4;
/// A copy pays if it is read this often.
static constexpr int64_t kMinReuse = 24;

namespace {
struct Roles {
  const Axis *jammed = nullptr;
  const Axis *vectorized = nullptr;
  const Axis *inner = nullptr;
  /// The stores stay in place along the inner and the ordered axes.
  bool accumulates = false;
};

class Chooser {
public:
  /// Without `dependences`, all roles that accumulate are legal.
  Chooser(const LoneStatement &lone, const Dependences *dependences,
          const Processor &processor, bool mayPack)
      : lone(lone), statement(*lone.statement), dependences(dependences),
        processor(processor), mayPack(mayPack) {}

  PointLoops choose() const;

private:
  Accumulators findAccumulatorsAlong(const Axis *inner) const;
  bool staysInInnerLoops(unsigned access, const Roles &roles) const;
  bool isSharedByRows(unsigned access, const Roles &roles) const;
  unsigned countSharedLoads(const Roles &roles) const;
  bool canPack(const Roles &roles) const;
  bool isPacked(unsigned access, const Roles &roles) const;
  int rateRows(const Roles &roles) const;
  int rateLanes(const Roles &roles) const;
  bool isLegal(const Roles &roles) const;
  void chooseBlock(const Roles &roles, PointLoops &loops) const;
  void chooseOperands(const Roles &roles, PointLoops &loops) const;
  void chooseDeepOperands(const Roles &roles, PointLoops &loops) const;
  PointLoops arrange(const Roles &roles) const;

  bool hasInnerLoop(const Roles &roles) const {
    return roles.inner || !lone.ordered.empty() || statement.hasLoop;
  }
  auto getPositions() const {
    return llvm::seq<unsigned>(statement.accesses.size());
  }

  const LoneStatement &lone;
  const Statement &statement;
  const Dependences *dependences;
  const Processor &processor;
  bool mayPack;
};
} // namespace

LoneStatement::LoneStatement(const Statement &statement, const Band &band,
                             const Indices &fixed)
    : statement(&statement), fixed(fixed) {
  for (Axis &axis : findAxes(statement, fixed, band))
    (axis.position < band.indices.size() ? free : ordered)
        .push_back(std::move(axis));
}

isl::map LoneStatement::getPairsAlong(ArrayRef<const Axis *> axes) const {
  Indices same = fixed;
  for (const Axis &axis : free)
    if (!llvm::is_contained(axes, &axis))
      same.push_back(axis.index);
  return getPairsWithin(*statement, same);
}

SmallVector<const Axis *> PointLoops::getOrder() const {
  auto order =
      llvm::to_vector_of<const Axis *>(llvm::make_pointer_range(outer));
  for (const std::optional<Axis> *axis : {&jammed, &vectorized})
    if (*axis)
      order.push_back(&**axis);
  llvm::append_range(order, llvm::make_pointer_range(inner));
  return order;
}

Accumulators Chooser::findAccumulatorsAlong(const Axis *inner) const {
  if (statement.hasLoop || (!inner && lone.ordered.empty()))
    return {};
  for (unsigned access : getPositions())
    if (inner && statement.accesses[access].isWrite &&
        inner->strides[access] != Stride::Zero)
      return {};
  return findAccumulators(statement, lone.getPairsAlong(inner));
}

bool Chooser::staysInInnerLoops(unsigned access, const Roles &roles) const {
  if (statement.hasLoop)
    return statement.accesses[access].scope->counters.size() ==
           statement.scope->counters.size();
  if (!lone.ordered.empty())
    return lone.ordered.back().strides[access] == Stride::Zero;
  return roles.inner && roles.inner->strides[access] == Stride::Zero;
}

bool Chooser::isSharedByRows(unsigned access, const Roles &roles) const {
  return roles.jammed && roles.jammed->strides[access] == Stride::Zero &&
         (!roles.vectorized ||
          roles.vectorized->strides[access] != Stride::Zero);
}

/// The loads in the inner loops that one row does for all.
unsigned Chooser::countSharedLoads(const Roles &roles) const {
  return llvm::count_if(getPositions(), [&](unsigned access) {
    return isSharedByRows(access, roles) && !staysInInnerLoops(access, roles);
  });
}

/// Then no instance writes what another one reads, except in an accumulator.
bool Chooser::canPack(const Roles &roles) const {
  return mayPack && roles.jammed && roles.vectorized && roles.accumulates &&
         lone.ordered.empty();
}

bool Chooser::isPacked(unsigned access, const Roles &roles) const {
  const Access &read = statement.accesses[access];
  if (statement.hasLoop)
    return mayPack && lone.ordered.empty() && isSharedByRows(access, roles) &&
           roles.jammed->extent >= kMinReuse &&
           isScattered(roles.vectorized->strides[access]) &&
           findDeepOperand(statement, read, roles.jammed->line);
  return canPack(roles) && isSharedByRows(access, roles) &&
         !staysInInnerLoops(access, roles) && read.isAffine() &&
         read.scope == statement.scope && roles.jammed->extent >= kMinReuse;
}

/// Rates scalar code. Its rows hide the latency of loops that read in order.
int Chooser::rateRows(const Roles &roles) const {
  bool waits = statement.hasLoop
                   ? hasLongLoop(statement) && (computesWithFloats(statement) ||
                                                !storesInLoop(statement))
                   : roles.accumulates || computesWithFloats(statement);
  if (!roles.jammed || !hasInnerLoop(roles) || !waits ||
      callsLibrary(statement))
    return 0;
  for (unsigned access : getPositions())
    if (roles.inner && roles.inner->strides[access] == Stride::Other &&
        roles.jammed->strides[access] == Stride::Other)
      return 0;
  if (roles.inner && !roles.accumulates &&
      dependences->isParallel(roles.inner->index))
    return 0;
  return 1000 + (roles.inner ? roles.inner->locality : roles.jammed->locality);
}

int Chooser::rateLanes(const Roles &roles) const {
  if (roles.vectorized->extent < kMinVectorExtent ||
      (roles.inner && !roles.accumulates))
    return 0;
  int locality = 0;
  for (unsigned access : getPositions()) {
    Stride stride = roles.vectorized->strides[access];
    bool isWrite = statement.accesses[access].isWrite;
    if (!isDense(statement.accesses[access]
                     .buffer->memref.getType()
                     .getElementType()) ||
        (stride == Stride::Zero && isWrite))
      return 0;
    // Gathers and scatters are slow, so the innermost loop must have none.
    if (isScattered(stride) && !isPacked(access, roles) &&
        !staysInInnerLoops(access, roles))
      return 0;
    if (isScattered(stride))
      locality -= isWrite ? 8 : 1;
    else if (stride == Stride::Forward)
      ++locality;
  }
  if (roles.vectorized->extent < kMinReuse)
    locality -= 16;
  if (!roles.jammed)
    return (roles.inner || !lone.ordered.empty() ? 3000 : 2000) + locality;
  bool sharesLoads = countSharedLoads(roles) > 0;
  return sharesLoads && hasInnerLoop(roles) ? 4000 + locality : 0;
}

bool Chooser::isLegal(const Roles &roles) const {
  if (!dependences)
    return countSharedLoads(roles) > 0;
  Dependences remaining = *dependences;
  for (const Axis &axis : lone.free)
    if (!llvm::is_contained({roles.jammed, roles.vectorized, roles.inner},
                            &axis))
      remaining = remaining.within(axis.index);
  return llvm::all_of(ArrayRef{roles.jammed, roles.vectorized},
                      [&](const Axis *axis) {
                        return !axis || remaining.isParallel(axis->index);
                      });
}

/// Fills the registers with sums, and leaves room for what the rows share and
/// for two temporaries.
void Chooser::chooseBlock(const Roles &roles, PointLoops &loops) const {
  if (!roles.vectorized) {
    // Two units start an addition in each cycle.
    loops.jam = roles.accumulates ? 2 * kChainsInFlight : kChainsInFlight;
    return;
  }
  int64_t extent = roles.vectorized->extent;
  bool isNarrow = !hasInnerLoop(roles) && isBoundByMemory(statement);
  unsigned bytes = isNarrow
                       ? std::min(processor.vectorBytes, processor.streamBytes)
                       : processor.vectorBytes;
  loops.lanes = std::min<uint64_t>(bytes / getWidestElementBytes(statement),
                                   llvm::bit_floor<uint64_t>(extent));
  loops.vectors =
      std::min<uint64_t>(hasInnerLoop(roles) ? kChainsInFlight : 1 + isNarrow,
                         llvm::bit_floor<uint64_t>(extent / loops.lanes));

  unsigned shared = countSharedLoads(roles);
  unsigned sums =
      llvm::count_if(statement.accesses, std::mem_fn(&Access::isWrite));
  auto getRows = [&](unsigned vectors) {
    unsigned spare = processor.vectorRegisters - 2;
    spare -= std::min(spare, shared * vectors);
    return spare / (std::max(sums, 1U) * vectors);
  };
  unsigned wanted = roles.jammed ? kChainsInFlight : 2;
  while (loops.vectors > 1 && getRows(loops.vectors) < wanted)
    loops.vectors /= 2;
  if (roles.jammed)
    loops.jam = std::clamp(getRows(loops.vectors), 2U, kMaxJam);
}

void Chooser::chooseOperands(const Roles &roles, PointLoops &loops) const {
  auto findSharedAlong = [&](const Axis &shared, const Axis &other) {
    if (shared.extent < kMinReuse)
      return Operands();
    Operands operands = findOperands(statement, [&](unsigned access) {
      return shared.strides[access] == Stride::Zero;
    });
    llvm::erase_if(operands, [&](const Operand &operand) {
      auto variesAlong = [&](const Axis &axis) {
        return llvm::any_of(operand.reads, [&](const Access *read) {
          return axis.strides[read - statement.accesses.data()] != Stride::Zero;
        });
      };
      return !variesAlong(other) || !variesAlong(*roles.inner);
    });
    return operands;
  };
  loops.columnOperands = findSharedAlong(*roles.jammed, *roles.vectorized);
  loops.rowOperands = findSharedAlong(*roles.vectorized, *roles.jammed);
}

void Chooser::chooseDeepOperands(const Roles &roles, PointLoops &loops) const {
  for (unsigned access : getPositions())
    if (isPacked(access, roles))
      if (auto deep = findDeepOperand(statement, statement.accesses[access],
                                      roles.jammed->line))
        loops.deepOperands.push_back(*deep);
  loops.maxDepth = processor.secondCacheBytes / loops.getWidth() /
                   getWidestElementBytes(statement) /
                   std::max<int64_t>(std::ssize(loops.deepOperands), 1);
}

PointLoops Chooser::arrange(const Roles &roles) const {
  PointLoops loops;
  for (const Axis &axis : lone.free) {
    if (&axis == roles.jammed)
      loops.jammed = axis;
    else if (&axis == roles.vectorized)
      loops.vectorized = axis;
    else
      (&axis == roles.inner ? loops.inner : loops.outer).push_back(axis);
  }
  llvm::append_range(loops.inner, lone.ordered);
  sortByLocality(loops.outer);

  if (roles.accumulates)
    loops.accumulators = findAccumulatorsAlong(roles.inner);
  if (roles.jammed || roles.vectorized)
    chooseBlock(roles, loops);
  else
    loops.isDiagonal = dependences && loops.inner.empty() &&
                       loops.outer.size() > 1 && !statement.hasLoop &&
                       computesWithFloats(statement) &&
                       llvm::none_of(loops.outer, [&](const Axis &axis) {
                         return dependences->isParallel(axis.index);
                       });
  if (roles.jammed)
    loops.jam = std::min<int64_t>(loops.jam, roles.jammed->extent);
  if (canPack(roles))
    chooseOperands(roles, loops);
  else if (statement.hasLoop && roles.vectorized)
    chooseDeepOperands(roles, loops);
  return loops;
}

PointLoops Chooser::choose() const {
  if (hasIrregularLoop(statement))
    return arrange({});
  // Among equals, the later loop of the band gets the inner role.
  SmallVector<const Axis *> candidates = {nullptr};
  for (const Axis &axis : llvm::reverse(lone.free))
    candidates.push_back(&axis);

  std::multimap<int, Roles, std::greater<>> options;
  for (const Axis *inner : candidates) {
    bool accumulates = !findAccumulatorsAlong(inner).empty();
    if (!accumulates && (!dependences || (inner && (statement.hasLoop ||
                                                    !lone.ordered.empty()))))
      continue;
    if (!inner ||
        (accumulates && !llvm::is_contained(inner->strides, Stride::Other)))
      options.insert(
          {inner != nullptr, {nullptr, nullptr, inner, accumulates}});
    for (const Axis *vectorized : candidates) {
      for (const Axis *jammed : candidates) {
        if ((inner && (inner == vectorized || inner == jammed)) ||
            jammed == vectorized)
          continue;
        Roles roles{jammed, vectorized, inner, accumulates};
        if (int rating = vectorized ? rateLanes(roles) : rateRows(roles))
          options.insert({rating + (inner && accumulates), roles});
      }
    }
  }
  for (const auto &[rating, roles] : options) {
    if (rating > 0 && !isLegal(roles))
      continue;
    PointLoops loops = arrange(roles);
    loops.rating = rating;
    return loops;
  }
  return arrange({});
}

PointLoops poly::choosePointLoops(const LoneStatement &lone,
                                  const Dependences &dependences,
                                  const Processor &processor, bool mayPack) {
  return Chooser(lone, &dependences, processor, mayPack).choose();
}

std::optional<PointLoops> poly::chooseIdealLoops(const LoneStatement &lone,
                                                 const Processor &processor) {
  PointLoops loops =
      Chooser(lone, nullptr, processor, /*mayPack=*/true).choose();
  if (!loops.jammed)
    return std::nullopt;
  return loops;
}
