//===- Reductions.cpp - Elements that many instances update ---------------===//

#include "Analysis/Polyhedral/Reductions.h"

#include "pare/Support/Combiners.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

using Kind = arith::AtomicRMWKind;

/// Whether both instances of each of `pairs` touch just one element.
static bool staysInPlace(const Access &access, const isl::map &pairs) {
  isl::map moves =
      pairs.apply_domain(access.relation).apply_range(access.relation);
  return access.isAffine() &&
         moves.is_subset(access.relation.range().identity()).is_true();
}

/// Whether the element may be read and written back where `store` does not run.
static bool mayWriteBack(const Access &store, const Statement &statement) {
  return store.scope == statement.scope ||
         (store.subscripts.empty() &&
          isa_and_present<memref::AllocaOp, memref::AllocOp>(
              store.buffer->memref.getDefiningOp()));
}

/// Loops around an accumulator run only where it has an element. Whether no
/// other store is lost by that.
static bool coversAllStores(const Access &store, const Statement &statement) {
  return store.scope == statement.scope ||
         llvm::all_of(statement.accesses, [&](const Access &other) {
           return !other.isWrite || other.relation.domain()
                                        .is_subset(store.relation.domain())
                                        .is_true();
         });
}

static std::optional<Accumulator> findAccumulator(const Statement &statement,
                                                  const Access &write,
                                                  const isl::map &pairs) {
  if (!mayWriteBack(write, statement) || !staysInPlace(write, pairs) ||
      !coversAllStores(write, statement))
    return std::nullopt;
  Accumulator accumulator{&write, {}, std::nullopt};
  for (const Access &other : statement.accesses) {
    if (other.buffer != write.buffer)
      continue;
    if (other.isAffine() && !other.isInOpaqueOp &&
        other.relation.is_subset(write.relation).is_true())
      accumulator.accesses.push_back(&other);
    else if (!other.relation.apply_range(write.relation.reverse())
                  .is_disjoint(pairs)
                  .is_true())
      return std::nullopt;
  }
  return accumulator;
}

Accumulators poly::findAccumulators(const Statement &statement,
                                    const isl::map &pairs) {
  Accumulators accumulators;
  DenseSet<const Access *> seen;
  for (const Access &write : statement.accesses) {
    if (!write.isWrite || seen.contains(&write))
      continue;
    std::optional<Accumulator> found = findAccumulator(statement, write, pairs);
    if (!found)
      return {};
    seen.insert_range(found->accesses);
    accumulators.push_back(std::move(*found));
  }
  return accumulators;
}

/// The loads of one element, which all have the same value.
using Loads = ArrayRef<Value>;

/// Looks for `x op e`.
static std::optional<Kind> matchUpdate(Loads loads, Value updated) {
  Value old = loads.front();
  return loads.size() == 1 && old.hasOneUse() &&
                 *old.user_begin() == updated.getDefiningOp()
             ? findCombiner(updated.getDefiningOp(), old)
             : std::nullopt;
}

/// Looks for `lhs < rhs ? lhs : rhs` and its like, on integers.
static std::optional<Kind> matchExtremum(Value condition, Value lhs, Value rhs,
                                         Loads loads) {
  using arith::CmpIPredicate;
  auto test = condition.getDefiningOp<arith::CmpIOp>();
  auto compares = [&](Value first, Value second) {
    auto isSame = [&](Value one, Value other) {
      return one == other || (llvm::is_contained(loads, one) &&
                              llvm::is_contained(loads, other));
    };
    return isSame(test.getLhs(), first) && isSame(test.getRhs(), second);
  };
  if (!test || !condition.hasOneUse() ||
      !(compares(lhs, rhs) || compares(rhs, lhs)))
    return std::nullopt;
  switch (compares(lhs, rhs) ? test.getPredicate()
                             : arith::invertPredicate(test.getPredicate())) {
  case CmpIPredicate::slt:
  case CmpIPredicate::sle:
    return Kind::mins;
  case CmpIPredicate::sgt:
  case CmpIPredicate::sge:
    return Kind::maxs;
  case CmpIPredicate::ult:
  case CmpIPredicate::ule:
    return Kind::minu;
  case CmpIPredicate::ugt:
  case CmpIPredicate::uge:
    return Kind::maxu;
  default:
    return std::nullopt;
  }
}

/// Looks for `c ? x op e : x` and for `e < x ? e : x` as well.
static std::optional<Kind> matchChoice(Loads loads, Value updated) {
  Operation *choice = updated.getDefiningOp();
  unsigned numUses = 0;
  for (Value old : loads)
    numUses += old.getNumUses();
  if (numUses != 2 || !isa_and_present<arith::SelectOp, scf::IfOp>(choice))
    return matchUpdate(loads, updated);
  SmallVector<Value, 2> arms(choice->getOperands().drop_front());
  for (Region &region : choice->getRegions())
    arms.push_back(region.front().getTerminator()->getOperand(
        cast<OpResult>(updated).getResultNumber()));
  bool keepsIfTrue = llvm::is_contained(loads, arms[0]);
  if (keepsIfTrue == llvm::is_contained(loads, arms[1]))
    return std::nullopt;
  Value changed = arms[keepsIfTrue ? 1 : 0];
  for (Value old : loads)
    if (changed.hasOneUse() &&
        llvm::is_contained(old.getUsers(), changed.getDefiningOp()))
      return findCombiner(changed.getDefiningOp(), old);
  // The comparison sees the running value, so it may decide nothing else.
  auto onlyComputes = [](Operation *op) {
    return WalkResult(success(op->getNumRegions() > 0 || isLoad(op) ||
                              isMemoryEffectFree(op)));
  };
  if (choice->getNumResults() != 1 ||
      choice->walk(onlyComputes).wasInterrupted())
    return std::nullopt;
  return matchExtremum(choice->getOperand(0), arms[0], arms[1], loads);
}

/// Looks for `x = f(x)`, where nothing else sees `x`, and `match` knows `f`.
static std::optional<Kind>
getCombiner(const Accumulator &accumulator,
            function_ref<std::optional<Kind>(Loads, Value)> match) {
  Operation *store = accumulator.store->op;
  SmallVector<Value> loads;
  for (const Access *access : ArrayRef(accumulator.accesses).drop_back()) {
    if (access->isWrite ||
        !store->getBlock()->findAncestorOpInBlock(*access->op))
      return std::nullopt;
    loads.push_back(access->op->getResult(0));
  }
  if (loads.empty() || accumulator.accesses.back() != accumulator.store)
    return std::nullopt;
  Value updated = store->getOperand(0);
  if (!updated.hasOneUse())
    return std::nullopt;
  std::optional<Kind> combiner = match(loads, updated);
  // Upstream cannot lower an atomic `mulf`.
  return combiner == Kind::mulf ? std::nullopt : combiner;
}

static bool hasAtomics(const Access &store) {
  Type type = store.buffer->memref.getType().getElementType();
  return type.isF32() || type.isF64() ||
         llvm::any_of(ArrayRef{8U, 16U, 32U, 64U}, [&](unsigned bits) {
           return type.isSignlessInteger(bits);
         });
}

Accumulators poly::findReductions(const Statement &statement,
                                  const isl::map &pairs) {
  Accumulators accumulators = findAccumulators(statement, pairs);
  for (Accumulator &accumulator : accumulators) {
    accumulator.combiner = getCombiner(accumulator, matchUpdate);
    if (!accumulator.combiner || !hasAtomics(*accumulator.store))
      return {};
  }
  return accumulators;
}

std::optional<Accumulator> poly::findReduction(const Statement &statement,
                                               const Access &write,
                                               const isl::map &pairs) {
  // A device combines into an `i64` in place of a lone index.
  MemRefType type = write.buffer->memref.getType();
  if (!hasAtomics(write) &&
      !(type.getRank() == 0 && type.getElementType().isIndex()))
    return std::nullopt;
  std::optional<Accumulator> found = findAccumulator(statement, write, pairs);
  if (!found || found->accesses.empty())
    return std::nullopt;
  found->combiner = getCombiner(*found, matchChoice);
  return found->combiner ? found : std::nullopt;
}
