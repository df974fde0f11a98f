//===- Costs.cpp - What a statement spends time on ------------------------===//

#include "Analysis/Polyhedral/Costs.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr int64_t kMaxUnrolled = 8;

static size_t countOps(const Statement &statement,
                       function_ref<bool(Operation *)> counts) {
  size_t count = 0;
  for (Operation *top : statement.ops)
    top->walk([&](Operation *op) { count += counts(op); });
  return count;
}

static ArrayRef<Counter> getInnerCounters(const Statement &statement,
                                          const Access &access) {
  return ArrayRef(access.scope->counters)
      .drop_front(statement.scope->counters.size());
}

unsigned poly::getWidestElementBytes(const Statement &statement) {
  unsigned bytes = 1;
  for (const Access &access : statement.accesses)
    bytes = std::max(bytes, getElementBytes(access.buffer->memref.getType()));
  return bytes;
}

bool poly::computesWithFloats(const Statement &statement) {
  return countOps(statement, [](Operation *op) {
           return op->hasTrait<OpTrait::Elementwise>() &&
                  llvm::any_of(op->getOperandTypes(), llvm::IsaPred<FloatType>);
         }) > 0;
}

bool poly::callsLibrary(const Statement &statement) {
  return countOps(statement,
                  llvm::IsaPred<math::AtanOp, math::Atan2Op, math::CosOp,
                                math::ErfOp, math::ExpOp, math::Exp2Op,
                                math::ExpM1Op, math::LogOp, math::Log10Op,
                                math::Log1pOp, math::Log2Op, math::PowFOp,
                                math::SinOp, math::TanOp, math::TanhOp>) > 0;
}

bool poly::isBoundByMemory(const Statement &statement) {
  return countOps(statement, [](Operation *op) {
           return op->hasTrait<OpTrait::Elementwise>() &&
                  !op->getResult(0).getType().isIndex();
         }) < 2 * statement.accesses.size();
}

static bool isShort(const Counter &counter) {
  if (counter.lowerBound.is_null() || counter.upperBound.is_null())
    return false;
  isl::pw_aff span = counter.upperBound.sub(counter.lowerBound);
  return isl::manage(isl_pw_aff_max_val(span.release()))
      .le(kMaxUnrolled)
      .is_true();
}

bool poly::hasLongLoop(const Statement &statement) {
  return statement.hasLoop &&
         llvm::any_of(statement.accesses, [&](const Access &access) {
           return !access.scope->isExact ||
                  !llvm::all_of(getInnerCounters(statement, access), isShort);
         });
}

bool poly::hasIrregularLoop(const Statement &statement) {
  DenseSet<Block *> affineBodies;
  for (const Access &access : statement.accesses)
    for (Counter counter : getInnerCounters(statement, access))
      if (counter.inductionVariable && !counter.lowerBound.is_null() &&
          !counter.upperBound.is_null())
        affineBodies.insert(counter.inductionVariable.getParentBlock());
  return countOps(statement, [&](Operation *op) {
           return isCountedLoop(op) &&
                  !affineBodies.contains(&op->getRegion(0).front()) &&
                  !isMemoryEffectFree(op);
         }) > 0;
}

bool poly::storesInLoop(const Statement &statement) {
  return llvm::any_of(statement.accesses, [&](const Access &access) {
    return access.isWrite && !getInnerCounters(statement, access).empty();
  });
}
