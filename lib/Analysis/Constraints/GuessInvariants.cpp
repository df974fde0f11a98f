//===- GuessInvariants.cpp - Guesses about loop-carried values ------------===//

#include "Guesser.h"
#include "ValueFlow.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

namespace {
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

LinearExpr Mover::getDistance(bool isSigned) const {
  return current - readAs(initial.value_or(0), width, isSigned);
}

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
