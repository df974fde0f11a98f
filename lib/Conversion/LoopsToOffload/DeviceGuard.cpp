//===- DeviceGuard.cpp - Choosing between a device and the host -----------===//

#include "DeviceGuard.h"

#include "pare/Dialect/Offload/IR/OffloadOps.h"
#include "pare/Support/Walks.h"
#include "pare/Transforms/Loops/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;
using offload::Outcome;

namespace {
/// Estimates, as `f64` values.
struct Cost {
  Value launches;
  /// The instances that run one after another, however many threads there are.
  Value span;
};

class CostEmitter {
public:
  explicit CostEmitter(ModelledNest &nest)
      : emitter(nest.getEmitter()), model(nest.getModel()) {}

  Value emitPayoffTest(const Plans &plans, const DeviceDemands &demands);

private:
  Cost estimate(const Plans &plans);

  template <typename Op, typename... Args>
  Value create(Args... args) {
    return emitter.getBuilder().createOrFold<Op>(emitter.getLoc(), args...);
  }
  Value createFloat(uint64_t value) {
    return create<arith::ConstantOp>(
        emitter.getBuilder().getF64FloatAttr(static_cast<double>(value)));
  }

  IslEmitter &emitter;
  const LoopModel &model;
};
} // namespace

Cost CostEmitter::estimate(const Plans &plans) {
  Cost total{createFloat(0), createFloat(0)};
  for (const Plan &plan : plans) {
    Cost cost = estimate(plan.children);
    if (std::holds_alternative<RunStep>(plan.step)) {
      cost.span = emitInstanceWork(emitter, model, *plan.statements.front());
    } else if (std::holds_alternative<LaunchStep>(plan.step)) {
      cost.launches = createFloat(1);
    } else if (const auto *loop = std::get_if<LoopStep>(&plan.step)) {
      Value trips =
          emitExtentEstimate(emitter, getValues(getInstances(plan.statements),
                                                loop->dimension.index));
      cost = {create<arith::MulFOp>(cost.launches, trips),
              create<arith::MulFOp>(cost.span, trips)};
    }
    total = {create<arith::AddFOp>(total.launches, cost.launches),
             create<arith::AddFOp>(total.span, cost.span)};
  }
  return total;
}

Value CostEmitter::emitPayoffTest(const Plans &plans,
                                  const DeviceDemands &demands) {
  Value work = emitWorkEstimate(emitter, model, getAllStatements(model));
  auto isEnough = [&](Value count, uint64_t each) {
    return create<arith::CmpFOp>(
        arith::CmpFPredicate::OGE, work,
        create<arith::MulFOp>(count, createFloat(each)));
  };
  Cost cost = estimate(plans);
  Value isCoarse = isEnough(cost.launches, demands.workPerLaunch);
  return create<arith::AndIOp>(isCoarse,
                               isEnough(cost.span, demands.parallelism));
}

DeviceGuard::DeviceGuard(ModelledNest &nest, const Plans &plans,
                         uint64_t threshold, bool isDeviceOptional)
    : version(nest.getVersion()), test(nest.getTest()) {
  OpBuilder &builder = nest.getEmitter().getBuilder();
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(version);
  if (threshold > 0)
    pays = CostEmitter(nest).emitPayoffTest(plans, DeviceDemands(threshold));
  if (isDeviceOptional)
    hasDevice = offload::AvailableOp::create(builder, version.getLoc(),
                                             builder.getI1Type());
  for (Value condition : {pays, hasDevice})
    if (condition)
      version.getConditionMutable().assign(builder.createOrFold<arith::AndIOp>(
          version.getLoc(), version.getCondition(), condition));
}

bool DeviceGuard::neverHolds() const {
  return pays && matchPattern(pays, m_Zero());
}

static void createTallies(OpBuilder &builder, Location loc, Outcome outcome,
                          unsigned count) {
  while (count-- > 0)
    offload::TallyOp::create(builder, loc, outcome);
}

void DeviceGuard::tallyDevice(unsigned numNests) const {
  scf::IfOp choice = version;
  OpBuilder builder = OpBuilder::atBlockBegin(choice.thenBlock());
  createTallies(builder, choice.getLoc(), Outcome::Device, numNests);
}

void DeviceGuard::tallyHost(unsigned numNests) const {
  scf::IfOp choice = version;
  Location loc = choice.getLoc();
  OpBuilder builder = OpBuilder::atBlockBegin(choice.elseBlock());
  for (auto [condition, otherwise] :
       {std::pair(hasDevice, Outcome::NoDevice),
        std::pair(test.isInRange, Outcome::Range),
        std::pair(test.hasWork, Outcome::LittleWork),
        std::pair(pays, Outcome::LittleWork),
        std::pair(test.holds, Outcome::Overlap)}) {
    if (!condition)
      continue;
    auto branch =
        scf::IfOp::create(builder, loc, condition, /*withElseRegion=*/true);
    builder.setInsertionPointToStart(branch.elseBlock());
    createTallies(builder, loc, otherwise, numNests);
    builder.setInsertionPointToStart(branch.thenBlock());
  }
  // The guard of neighbouring nests includes those of their checks.
  if (numNests > 1)
    createTallies(builder, loc, Outcome::Check, numNests);
}

Block *pare::findCheckedFallback(Operation *op) {
  auto isCheckedCopy = [](Operation &nest) {
    return nest.hasAttr(kFinalAttrName) && holds<cf::AssertOp>(&nest);
  };
  for (; op->getParentOp(); op = op->getParentOp()) {
    auto choice = dyn_cast<scf::IfOp>(op->getParentOp());
    if (!choice || !choice.elseBlock())
      continue;
    Block *other = op->getBlock() == choice.thenBlock() ? choice.elseBlock()
                                                        : choice.thenBlock();
    if (llvm::any_of(*other, isCheckedCopy))
      return other;
  }
  return nullptr;
}
