//===- Candidates.cpp - Guesses about block arguments ---------------------===//

#include "Candidates.h"
#include "Linearizer.h"
#include "ValueFlow.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "pare/Support/Checks.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

static constexpr unsigned kMaxOpsScanned = 400;
static constexpr unsigned kMaxComparisons = 12;
static constexpr unsigned kMaxCandidates = 192;
/// How many arguments get guesses, and how many are related to each other.
static constexpr unsigned kMaxArguments = 16;
static constexpr unsigned kMaxRelated = 6;

namespace {
enum class Order : uint8_t { Signed, Unsigned, Equality };

/// A comparison of two sums, of which at least one has an argument.
struct Comparison {
  LinearExpr lhs, rhs;
  unsigned width;
  Order order;
  /// Whether only checks use it, so that it does not steer the loop.
  bool isCheck;
};

/// What guesses about loops and about functions share.
class Guesser {
public:
  Guesser(Block *block, Theory &theory, Encoder &encoder,
          DominanceInfo &dominance)
      : block(block), theory(theory), encoder(encoder), dominance(dominance),
        sums(encoder, dominance, block) {}

  /// Scans `first`, and then what the block dominates, nearest first.
  void findComparisons(ArrayRef<Block *> first);
  bool isNatural(const Term &term);
  /// Whether `sum` has no arguments and is known not to be negative.
  bool isNatural(const LinearExpr &sum);
  /// The left side less the right, with constants read as `isSigned` says.
  static LinearExpr getDifference(const Comparison &comparison, bool isSigned);
  void add(ArrayRef<Relation> alternatives);
  void addAtLeastZero(const LinearExpr &sum, bool isSigned) {
    add(sums.getRelation(sum, isSigned));
  }

  Block *block;
  Theory &theory;
  Encoder &encoder;
  DominanceInfo &dominance;
  Linearizer sums;
  SmallVector<Comparison, 0> comparisons;
  SmallVector<Invariant, 0> candidates;

private:
  void addComparison(Operation *op);
};

/// An integer that the loop changes.
struct Mover {
  LinearExpr current;
  /// Its initial value, if there is one that dominates the loop.
  std::optional<LinearExpr> initial;
  /// The least and the most that one iteration adds, if those are constants.
  std::optional<Interval> step;
  unsigned width;
  bool isPointer = false;
  bool startsNatural = false;

  bool isSteady() const {
    return step && step->low == step->high && step->low != 0;
  }
  /// How far it has come.
  LinearExpr getDistance(bool isSigned) const;
};

class LoopGuesser : public Guesser {
public:
  using Guesser::Guesser;
  void run(const Loop &loop, Induction &induction);

private:
  void addMover(const Carried &carried);
  void chooseReadings();
  SmallVector<bool, 2> getReadings(bool isPointer) const;
  const Mover *getMover(Variable leaf) const;
  std::optional<Interval> getStep(const LinearExpr &sum) const;
  void guessDirection(const Mover &mover, bool isSigned);
  void guessBound(const Comparison &comparison, bool isSigned);
  void guessBoundOnceMoved(const LinearExpr &gap, bool isSigned);
  void guessPace(const Mover &mover, const Mover &other, bool isSigned);
  void guessShares(const Mover &total, const Mover &first, const Mover &second,
                   bool isSigned);

  SmallVector<Mover, 0> movers;
  /// A carried condition, such as whether to go on.
  std::optional<LinearExpr> flag;
  bool readsSigned = false, readsUnsigned = false;
};
} // namespace

/// Sums hold constants as signed numbers.
static LinearExpr readAs(const LinearExpr &sum, unsigned width, bool isSigned) {
  return isSigned || !sum.isConstant()
             ? sum
             : LinearExpr(mod(sum.getConstant(), powerOfTwo(width)));
}

LinearExpr Mover::getDistance(bool isSigned) const {
  return current - readAs(initial.value_or(0), width, isSigned);
}

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

void Guesser::addComparison(Operation *op) {
  StringRef predicate =
      TypeSwitch<Operation *, StringRef>(op)
          .Case<arith::CmpIOp, LLVM::ICmpOp>([](auto compare) {
            return stringifyEnum(compare.getPredicate());
          })
          .Case([](index::CmpOp compare) {
            return stringifyEnum(compare.getPred());
          })
          .Default(StringRef());
  if (predicate.empty())
    return;
  unsigned width = encoder.getWidth(op->getOperand(0).getType());
  if (width <= 1 || comparisons.size() == kMaxComparisons)
    return;
  std::optional<LinearExpr> lhs = sums.getSum(op->getOperand(0));
  std::optional<LinearExpr> rhs = sums.getSum(op->getOperand(1));
  if (!lhs || !rhs ||
      llvm::none_of((*lhs - *rhs).getSummands(), [&](const auto &summand) {
        return sums.isArgument(summand.first);
      }))
    return;
  Order order = predicate.starts_with("s")   ? Order::Signed
                : predicate.starts_with("u") ? Order::Unsigned
                                             : Order::Equality;
  bool isCheck = llvm::all_of(op->getUsers(), [](Operation *user) {
    return Check::match(user).has_value();
  });
  for (Comparison &known : comparisons) {
    if (known.lhs == *lhs && known.rhs == *rhs && known.order == order) {
      known.isCheck &= isCheck;
      return;
    }
  }
  comparisons.push_back({*lhs, *rhs, width, order, isCheck});
}

void Guesser::findComparisons(ArrayRef<Block *> first) {
  llvm::SmallSetVector<Block *, 16> blocks;
  blocks.insert(block);
  blocks.insert_range(first);
  unsigned numScanned = 0;
  for (size_t i = 0; i < blocks.size() && numScanned < kMaxOpsScanned; ++i) {
    Block *next = blocks[i];
    for (Operation &op : *next) {
      if (++numScanned > kMaxOpsScanned)
        break;
      addComparison(&op);
      if (!op.hasTrait<OpTrait::IsIsolatedFromAbove>())
        for (Region &region : op.getRegions())
          if (!region.empty() && !mayBeGraphRegion(region))
            blocks.insert(&region.front());
    }
    for (Block *successor : next->getSuccessors())
      if (dominance.dominates(block, successor))
        blocks.insert(successor);
  }
}

bool Guesser::isNatural(const Term &term) {
  Interval signedRange = Interval::ofType(term.width, /*isSigned=*/true);
  return Interval{Integer(0), signedRange.high}.contains(
      theory.rangeOf(term.residue));
}

bool Guesser::isNatural(const LinearExpr &sum) {
  return sum.getConstant() >= 0 &&
         llvm::all_of(sum.getSummands(), [&](const auto &summand) {
           const Quantity &leaf = sums.getLeaf(summand.first);
           return summand.second > 0 &&
                  (leaf.dimension || (!sums.isArgument(summand.first) &&
                                      isNatural(encoder.getTerm(leaf.value))));
         });
}

LinearExpr Guesser::getDifference(const Comparison &comparison, bool isSigned) {
  return readAs(comparison.lhs, comparison.width, isSigned) -
         readAs(comparison.rhs, comparison.width, isSigned);
}

void Guesser::add(ArrayRef<Relation> alternatives) {
  if (candidates.size() < kMaxCandidates)
    candidates.push_back({block, SmallVector<Relation, 1>(alternatives)});
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

void LoopGuesser::addMover(const Carried &carried) {
  Value initial = carried.initial.front();
  bool hasInitial = initial && sums.isBoundary(initial);
  if (hasInitial) {
    SmallVector<LinearExpr> sizes = sums.getSizes(carried.argument);
    for (auto [size, first] : llvm::zip(sizes, sums.getSizes(initial))) {
      addAtLeastZero(size - first, /*isSigned=*/true);
      addAtLeastZero(first - size, /*isSigned=*/true);
    }
  }
  std::optional<LinearExpr> current = sums.getSum(carried.argument);
  if (!current || llvm::is_contained(carried.next, Value()))
    return;
  Type type = carried.argument.getType();
  if (type.isInteger(1)) {
    flag = flag.value_or(*current);
    return;
  }

  Mover mover{*current, hasInitial ? sums.getSum(initial) : std::nullopt,
              std::nullopt, encoder.getWidth(type), !type.isIntOrIndex()};
  mover.startsNatural = mover.initial && isNatural(*mover.initial);
  bool isKnown = true;
  for (Value next : getOrigins(
           carried.next, [&](Value value) { return sums.isBoundary(value); })) {
    std::optional<LinearExpr> sum = sums.getSum(next);
    readsSigned |= sums.isFlagged(next, true) && !mover.isPointer;
    readsUnsigned |= sums.isFlagged(next, false);
    isKnown &=
        sum && (*sum - *current).isConstant() && !sums.isApproximate(next);
    if (!isKnown)
      continue;
    Integer step = (*sum - *current).getConstant();
    Interval known = mover.step.value_or(Interval{step, step});
    mover.step = {std::min(known.low, step), std::max(known.high, step)};
  }
  if (!isKnown)
    mover.step.reset();
  movers.push_back(mover);
}

const Mover *LoopGuesser::getMover(Variable leaf) const {
  const auto *found = llvm::find_if(movers, [&](const Mover &mover) {
    return mover.current == LinearExpr::of(leaf);
  });
  return found == movers.end() ? nullptr : found;
}

std::optional<Interval> LoopGuesser::getStep(const LinearExpr &sum) const {
  Interval total{Integer(0), Integer(0)};
  for (const auto &[leaf, factor] : sum.getSummands()) {
    if (!sums.isArgument(leaf))
      continue;
    const Mover *mover = getMover(leaf);
    if (!mover || !mover->step)
      return std::nullopt;
    total.low += factor * (factor > 0 ? mover->step->low : mover->step->high);
    total.high += factor * (factor > 0 ? mover->step->high : mover->step->low);
  }
  return total;
}

/// Signed readings are the cheaper, and serve wherever nothing is negative.
void LoopGuesser::chooseReadings() {
  auto staysNatural = [&](const LinearExpr &side) {
    // A sum of two sizes may not fit a signed number.
    if (side.getSummands().size() != 1)
      return side.isConstant() && isNatural(side);
    return llvm::all_of(side.getSummands(), [&](const auto &summand) {
      const Mover *mover = getMover(summand.first);
      return mover ? mover->startsNatural
                   : isNatural(LinearExpr::of(summand.first));
    });
  };
  for (Comparison &comparison : comparisons) {
    if (comparison.order != Order::Signed &&
        ((staysNatural(comparison.lhs) && staysNatural(comparison.rhs)) ||
         (comparison.isCheck && isNatural(comparison.rhs))))
      comparison.order = Order::Signed;
    readsSigned |= comparison.order != Order::Unsigned;
    readsUnsigned |= comparison.order != Order::Signed;
  }
  readsSigned |= !readsUnsigned;
}

SmallVector<bool, 2> LoopGuesser::getReadings(bool isPointer) const {
  if (isPointer || !readsSigned)
    return {false};
  return readsUnsigned ? SmallVector<bool, 2>{true, false}
                       : SmallVector<bool, 2>{true};
}

void LoopGuesser::guessDirection(const Mover &mover, bool isSigned) {
  bool mayRise = !mover.step || mover.step->low >= 0;
  if (mover.initial) {
    LinearExpr distance = mover.getDistance(isSigned);
    if (mayRise)
      addAtLeastZero(distance, isSigned);
    if (!mover.step || mover.step->high <= 0)
      addAtLeastZero(-distance, isSigned);
    if (mover.isSteady() && abs(mover.step->low) > 1)
      add(sums.getRelation(distance, isSigned, abs(mover.step->low)));
  }
  if (isSigned && !(mover.step && mayRise && mover.startsNatural))
    addAtLeastZero(mover.current, isSigned);
}

void LoopGuesser::guessBound(const Comparison &comparison, bool isSigned) {
  LinearExpr difference = getDifference(comparison, isSigned);
  for (const LinearExpr &gap : {difference, -difference}) {
    // A gap that only widens is bounded by its initial value already.
    std::optional<Interval> step = getStep(gap);
    if (step && step->low >= 0)
      continue;
    addAtLeastZero(gap - 1, isSigned);
    addAtLeastZero(gap, isSigned);
    if (comparison.isCheck)
      continue;
    Integer stride = step ? -step->low : Integer(1);
    LinearExpr overshot = gap + std::max(stride - 1, Integer(1));
    addAtLeastZero(overshot, isSigned);
    guessBoundOnceMoved(overshot, isSigned);
    if (step && step->low == step->high && stride > 1)
      add(sums.getRelation(gap, isSigned, stride));
    if (flag)
      for (const LinearExpr &isOff : {*flag, -*flag - 1})
        for (const LinearExpr &bound : {gap - 1, gap})
          add({sums.getRelation(isOff, /*isSigned=*/true),
               sums.getRelation(bound, isSigned)});
  }
}

/// A loop may start beyond its bound, and then never moves.
void LoopGuesser::guessBoundOnceMoved(const LinearExpr &gap, bool isSigned) {
  for (const auto &[leaf, factor] : gap.getSummands()) {
    const Mover *mover = getMover(leaf);
    if (!mover || !mover->initial || !mover->step)
      continue;
    LinearExpr distance = mover->getDistance(isSigned);
    return add({sums.getRelation(gap, isSigned),
                sums.getRelation(factor > 0 ? distance : -distance, isSigned)});
  }
}

void LoopGuesser::guessPace(const Mover &mover, const Mover &other,
                            bool isSigned) {
  LinearExpr moved = mover.getDistance(isSigned);
  LinearExpr clock = other.getDistance(isSigned);
  if (!other.isSteady()) {
    if (!mover.isSteady())
      addAtLeastZero(clock - moved, isSigned);
    return;
  }
  // Each side is the number of iterations, times the other's step.
  Integer rate = other.step->low;
  moved = moved * abs(rate);
  clock = rate > 0 ? clock : -clock;
  Interval step = mover.step.value_or(Interval{-abs(rate), abs(rate)});
  if (step.high != 0)
    addAtLeastZero(clock * step.high - moved, isSigned);
  if (step.low != 0)
    addAtLeastZero(moved - clock * step.low, isSigned);
}

/// Guesses that each step of `total` is one of `first` or one of `second`.
void LoopGuesser::guessShares(const Mover &total, const Mover &first,
                              const Mover &second, bool isSigned) {
  auto getProgress = [&](const Mover &mover) {
    LinearExpr distance = mover.getDistance(isSigned);
    return mover.step && mover.step->high <= 0 ? -distance : distance;
  };
  LinearExpr excess =
      getProgress(total) - getProgress(first) - getProgress(second);
  addAtLeastZero(excess, isSigned);
  addAtLeastZero(-excess, isSigned);
}

void LoopGuesser::run(const Loop &loop, Induction &induction) {
  SmallVector<const Carried *> changing;
  for (const Carried &carried : loop.carried) {
    Value initial = carried.initial.front();
    auto isBoundary = [&](Value value) { return sums.isBoundary(value); };
    if (initial && llvm::all_equal(carried.initial) && isBoundary(initial) &&
        !llvm::is_contained(carried.next, Value()) &&
        llvm::all_of(getOrigins(carried.next, isBoundary), [&](Value origin) {
          return origin == carried.argument || origin == initial;
        })) {
      induction.keep(carried.argument, initial);
      sums.replace(carried.argument, initial);
      continue;
    }
    if (initial)
      induction.addInitial(initial);
    if (changing.size() < kMaxArguments)
      changing.push_back(&carried);
  }
  for (const Carried *carried : changing)
    addMover(*carried);
  if (movers.empty())
    return;

  size_t numCarried = movers.size();
  findComparisons(loop.latches);
  if (std::optional<LinearExpr> counter =
          loop.counter ? sums.getSum(loop.counter) : std::nullopt) {
    std::optional<int64_t> number =
        loop.start ? getConstantIntValue(loop.start) : std::nullopt;
    auto value = dyn_cast_if_present<Value>(loop.start);
    Mover mover{*counter, std::nullopt, Interval{loop.step, loop.step},
                encoder.getWidth(loop.counter.getType())};
    if (value || number)
      mover.initial = value ? sums.getSum(value) : LinearExpr(*number);
    mover.startsNatural = mover.initial && isNatural(*mover.initial);
    movers.push_back(mover);
  }
  // The bounds of a counter are known without a guess.
  llvm::erase_if(comparisons, [&](const Comparison &comparison) {
    LinearExpr difference = comparison.lhs - comparison.rhs;
    return llvm::all_of(difference.getSummands(), [&](const auto &summand) {
      return !sums.isArgument(summand.first) ||
             llvm::none_of(changing, [&](const Carried *carried) {
               return carried->argument == sums.getLeaf(summand.first).value;
             });
    });
  });
  chooseReadings();

  for (const Mover &mover : ArrayRef(movers).take_front(numCarried))
    for (bool isSigned : getReadings(mover.isPointer))
      guessDirection(mover, isSigned);
  for (const Comparison &comparison : comparisons) {
    if (comparison.order != Order::Unsigned)
      guessBound(comparison, /*isSigned=*/true);
    if (comparison.order != Order::Signed)
      guessBound(comparison, /*isSigned=*/false);
  }

  // Sums and hashes move too, but nothing compares them.
  SmallVector<const Mover *> related;
  for (const Mover &mover : llvm::reverse(movers)) {
    auto isCompared = [&](const Comparison &comparison) {
      return llvm::any_of((comparison.lhs - comparison.rhs).getSummands(),
                          [&](const auto &summand) {
                            return getMover(summand.first) == &mover;
                          });
    };
    if (mover.initial && related.size() < kMaxRelated &&
        (mover.step || llvm::any_of(comparisons, isCompared)))
      related.push_back(&mover);
  }
  for (const Mover *mover : related) {
    for (const Mover *other : related) {
      if (mover == other)
        continue;
      bool isPointer = mover->isPointer || other->isPointer;
      for (bool isSigned : getReadings(isPointer)) {
        guessPace(*mover, *other, isSigned);
        if (mover < other && !mover->isSteady() && !other->isSteady())
          for (const Mover *total : related)
            if (total->isSteady())
              guessShares(*total, *mover, *other, isSigned);
      }
    }
  }
}

SmallVector<Invariant, 0>
constraints::guessInvariants(const Loop &loop, Induction &induction,
                             Theory &theory, Encoder &encoder,
                             DominanceInfo &dominance) {
  if (loop.carried.empty())
    return {};
  LoopGuesser guesser(loop.header, theory, encoder, dominance);
  guesser.run(loop, induction);
  return std::move(guesser.candidates);
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

SmallVector<Invariant, 0>
constraints::guessPreconditions(Block *entry, ArrayRef<Edge> calls,
                                Theory &theory, Encoder &encoder,
                                DominanceInfo &dominance) {
  Guesser guesser(entry, theory, encoder, dominance);
  guesser.findComparisons({});

  // A pointer is left out, since an attribute may make the callee's a copy.
  SmallVector<LinearExpr> quantities;
  for (BlockArgument argument : entry->getArguments()) {
    if (argument.use_empty() || quantities.size() >= kMaxArguments)
      continue;
    SmallVector<LinearExpr> own = guesser.sums.getSizes(argument);
    if (argument.getType().isIntOrIndex())
      if (std::optional<LinearExpr> sum = guesser.sums.getSum(argument))
        own.push_back(*sum);
    for (auto [position, quantity] : llvm::enumerate(own)) {
      if (quantity.isConstant())
        continue;
      std::optional<Interval> hull;
      for (const Edge &call : calls) {
        const Term &term = call.passed[argument.getArgNumber()][position];
        Interval range =
            theory.rangeOf(encoder.getBits().read(term.wrapped(), true));
        hull = hull.value_or(range);
        hull = {std::min(hull->low, range.low),
                std::max(hull->high, range.high)};
      }
      if (hull) {
        guesser.addAtLeastZero(quantity - hull->low, /*isSigned=*/true);
        guesser.addAtLeastZero(hull->high - quantity, /*isSigned=*/true);
      }
      if (argument.getType().isInteger(1))
        continue;
      guesser.addAtLeastZero(quantity, /*isSigned=*/true);
      guesser.addAtLeastZero(quantity - 1, /*isSigned=*/true);
      quantities.push_back(quantity);
    }
  }

  bool readsUnsigned = false;
  for (const Comparison &comparison : guesser.comparisons) {
    bool isSigned =
        comparison.order == Order::Signed || guesser.isNatural(comparison.rhs);
    readsUnsigned |= !isSigned;
    LinearExpr difference = Guesser::getDifference(comparison, isSigned);
    for (const LinearExpr &gap : {difference, -difference}) {
      guesser.addAtLeastZero(gap - 1, isSigned);
      guesser.addAtLeastZero(gap, isSigned);
    }
  }
  quantities.truncate(std::min<size_t>(quantities.size(), kMaxRelated));
  for (const LinearExpr &larger : quantities)
    for (const LinearExpr &smaller : quantities)
      for (bool isSigned : {true, false})
        if (larger != smaller && (isSigned || readsUnsigned)) {
          guesser.addAtLeastZero(larger - smaller - 1, isSigned);
          guesser.addAtLeastZero(larger - smaller, isSigned);
        }
  return std::move(guesser.candidates);
}
