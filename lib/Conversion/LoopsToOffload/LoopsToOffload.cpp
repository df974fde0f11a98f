//===- LoopsToOffload.cpp - Loop nests to launches ------------------------===//

#include "pare/Conversion/LoopsToOffload/Passes.h"

#include "DeviceGuard.h"

#include "Transforms/Loops/ModelledNest.h"
#include "Transforms/Loops/Normalize.h"
#include "Transforms/Loops/PlanEmitter.h"
#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::pare {
#define GEN_PASS_DEF_CONVERTLOOPSTOOFFLOADPASS
#include "pare/Conversion/LoopsToOffload/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr Remarks kRemarks("convert-loops-to-offload");

namespace {
/// From the least to the greatest value along one dimension of a set.
struct Interval {
  Bounded first;
  /// Zero where the set is empty.
  Bounded size;
};

class DeviceEmitter : public PlanEmitter {
public:
  using PlanEmitter::PlanEmitter;

  unsigned getNumLaunches() const { return numLaunches; }

private:
  void emitLaunch(const Plan &plan, const Site &site) override;
  Interval emitInterval(const isl::set &set, int dim, const isl::set &known);
  SmallVector<offload::BufferPart> emitParts(const Plan &plan, const Site &site,
                                             bool isWrite);

  unsigned numLaunches = 0;
};

struct ConvertLoopsToOffload
    : pare::impl::ConvertLoopsToOffloadPassBase<ConvertLoopsToOffload> {
  using Base::Base;

  void runOnOperation() override {
    promoteSlots(getOperation());
    forEachNest(getOperation(), kRemarks, [&](Operation *loop) {
      return convert(loop) ? nullptr : loop;
    });
  }

  bool convert(Operation *loop);
};
} // namespace

Interval DeviceEmitter::emitInterval(const isl::set &set, int dim,
                                     const isl::set &known) {
  isl::pw_aff first = set.dim_min(dim);
  isl::pw_aff size = set.dim_max(dim).sub(first).add_constant(1).union_add(
      model.getContext().getConstant(0));
  return {emitter.emitIndex(first.coalesce(), known),
          emitter.emitIndex(size.coalesce(), known)};
}

SmallVector<offload::BufferPart>
DeviceEmitter::emitParts(const Plan &plan, const Site &site, bool isWrite) {
  llvm::MapVector<const Buffer *, SmallVector<const Access *>> accesses;
  for (const Statement *statement : plan.statements)
    for (const Access &access : statement->accesses)
      if (access.isWrite == isWrite)
        accesses[access.buffer].push_back(&access);

  SmallVector<offload::BufferPart> parts;
  for (const auto &[buffer, ofBuffer] : accesses) {
    isl::set elements =
        isl::set::empty(ofBuffer.front()->relation.space().range());
    for (const Access *access : ofBuffer)
      elements = elements.unite(
          site.instances.extract_set(access->relation.space().domain())
              .apply(access->relation));

    offload::BufferPart &part = parts.emplace_back();
    part.buffer = buffer->memref;
    for (int dim :
         llvm::seq(static_cast<int>(buffer->memref.getType().getRank()))) {
      if (llvm::any_of(ofBuffer, [&](const Access *access) {
            return access->subscripts[dim].is_null();
          })) {
        part.offsets.push_back(emitter.createIndex(0));
        part.sizes.push_back(emitter.getBuilder().createOrFold<memref::DimOp>(
            emitter.getLoc(), part.buffer, dim));
        continue;
      }
      Interval range =
          emitInterval(elements.remove_divs().coalesce(), dim, site.known);
      part.offsets.push_back(range.first.value);
      part.sizes.push_back(range.size.value);
    }
  }
  return parts;
}

void DeviceEmitter::emitLaunch(const Plan &plan, const Site &site) {
  ArrayRef<Dimension> grid = std::get<LaunchStep>(plan.step).grid;
  // The grid is a box. Threads outside the domain find nothing to do.
  Site thread = site;
  SmallVector<Interval> ranges;
  for (const Dimension &dimension : grid) {
    isl::set values = site.getValues(dimension);
    ranges.push_back(emitInterval(values, 0, site.known));
    thread = thread.enter(dimension, values);
  }
  SmallVector<offload::BufferPart> reads =
      emitParts(plan, site, /*isWrite=*/false);
  SmallVector<offload::BufferPart> writes =
      emitParts(plan, site, /*isWrite=*/true);

  OpBuilder &builder = emitter.getBuilder();
  auto launch = offload::LaunchOp::create(
      builder, emitter.getLoc(),
      llvm::map_to_vector(ranges,
                          [](const Interval &it) { return it.size.value; }),
      reads, writes);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(launch.getBody());
  for (auto [dimension, range, index] :
       llvm::zip_equal(grid, ranges, launch.getIndices()))
    emitter.bind(dimension.id, {builder.createOrFold<arith::AddIOp>(
                                    emitter.getLoc(), index, range.first.value),
                                range.first.magnitude + range.size.magnitude});
  emit(plan.children, thread);
  ++numLaunches;
}

static bool hasOnlyDeviceTypes(Operation *loop) {
  auto isDeviceType = [](Type type) {
    return type.isSignlessIntOrIndex() ||
           isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(type);
  };
  return !loop->walk([&](Operation *op) {
                return llvm::all_of(op->getResultTypes(), isDeviceType)
                           ? WalkResult::advance()
                           : WalkResult::interrupt();
              })
              .wasInterrupted();
}

bool ConvertLoopsToOffload::convert(Operation *loop) {
  ModelledNest nest(loop, budget, kRemarks);
  if (!nest.start(threshold))
    return false;
  if (!hasOnlyDeviceTypes(loop))
    return nest.commit("it computes with a type that devices lack");

  DeviceEmitter emitter(nest.getEmitter(), nest.getModel());
  Plans plans = planForDevice(nest.getModel());
  emitter.emitNest(plans, nest.getVersion());
  unsigned launches = emitter.getNumLaunches();
  DeviceGuard guard(nest, plans, threshold, optionalDevice);
  if (!nest.commit(launches == 0 ? "it has no parallel loop" : ""))
    return false;
  if (count) {
    guard.tallyDevice(1);
    guard.tallyHost(1);
    Block *checked = findCheckedFallback(loop);
    if (checked && !isa<offload::TallyOp>(checked->front())) {
      OpBuilder builder = OpBuilder::atBlockBegin(checked);
      offload::TallyOp::create(builder, loop->getLoc(),
                               offload::Outcome::Check);
    }
  }

  kRemarks.passed(loop, "NestOffloaded",
                  "the nest was offloaded in " + Twine(launches) +
                      (launches == 1 ? " kernel" : " kernels"));
  ++numOffloaded;
  numLaunches += launches;
  return true;
}
