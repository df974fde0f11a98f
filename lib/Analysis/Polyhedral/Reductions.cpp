//===- Reductions.cpp - Elements that many instances update ---------------===//

#include "Analysis/Polyhedral/Reductions.h"

#include "pare/Support/Combiners.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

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

/// Looks for `x = x op e`, where nothing else sees `x`.
static std::optional<Kind> getCombiner(const Accumulator &accumulator) {
  const Access &load = *accumulator.accesses.front();
  Operation *store = accumulator.store->op;
  if (accumulator.accesses.size() != 2 || load.isWrite ||
      load.op->getBlock() != store->getBlock())
    return std::nullopt;
  Value old = load.op->getResult(0), updated = store->getOperand(0);
  Type type = old.getType();
  bool hasAtomics =
      type.isF32() || type.isF64() ||
      llvm::any_of(ArrayRef{8U, 16U, 32U, 64U},
                   [&](unsigned bits) { return type.isSignlessInteger(bits); });
  if (!hasAtomics || !old.hasOneUse() || !updated.hasOneUse() ||
      *old.user_begin() != updated.getDefiningOp())
    return std::nullopt;
  std::optional<Kind> combiner = findCombiner(updated.getDefiningOp(), old);
  // Upstream cannot lower an atomic `mulf`.
  return combiner == Kind::mulf ? std::nullopt : combiner;
}

Accumulators poly::findReductions(const Statement &statement,
                                  const isl::map &pairs) {
  Accumulators accumulators = findAccumulators(statement, pairs);
  for (Accumulator &accumulator : accumulators) {
    accumulator.combiner = getCombiner(accumulator);
    if (!accumulator.combiner)
      return {};
  }
  return accumulators;
}

std::optional<Accumulator> poly::findReduction(const Statement &statement,
                                               const Access &write,
                                               const isl::map &pairs) {
  std::optional<Accumulator> found = findAccumulator(statement, write, pairs);
  if (!found || found->accesses.empty())
    return std::nullopt;
  found->combiner = getCombiner(*found);
  return found->combiner ? found : std::nullopt;
}
