//===- Mapping.cpp - Which thread takes which points ----------------------===//

#include "Mapping.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::kernel;
using offload::LaunchOp;

int64_t Mapping::getPointsPerThread() const {
  return llvm::product_of(
      llvm::map_range(axes, [](const Axis &axis) { return axis.points; }));
}

int64_t Mapping::getWorkingThreads() const {
  return lanes * llvm::product_of(llvm::map_range(
                     axes, [](const Axis &axis) { return axis.threads; }));
}

std::string Mapping::describe() const {
  auto join = [&](auto get) {
    return llvm::join(
        llvm::map_range(
            axes, [&](const Axis &axis) { return std::to_string(get(axis)); }),
        "x");
  };
  std::string text = "a kernel whose blocks take " +
                     join(std::mem_fn(&Axis::getTile)) + " points";
  if (getPointsPerThread() > 1)
    text += ", " + join(std::mem_fn(&Axis::points)) + " for each thread";
  if (lanes > 1)
    text += ", each reduced by " + std::to_string(lanes) + " threads";
  if (!tiles.empty())
    text += ", with tiles in " +
            std::to_string(llvm::sum_of(
                llvm::map_range(tiles, std::mem_fn(&SharedTile::getBytes)))) +
            " bytes of shared memory";
  if (minPoints > 0)
    text += ", for a grid of at least " + std::to_string(minPoints);
  if (maxPoints)
    text += ", for a grid of at most " + std::to_string(*maxPoints);
  if (minIterations > 0)
    text += ", if the loop runs at least " + std::to_string(minIterations) +
            " times";
  return text;
}

bool kernel::isGuard(Operation *op) {
  auto branch = dyn_cast<scf::IfOp>(op);
  return branch && !branch.elseBlock();
}

Operation *kernel::getUpdate(scf::ForOp loop, BlockArgument argument) {
  Value next = loop.getTiedLoopYieldedValue(argument)->get();
  Operation *update = next.getDefiningOp();
  return argument.hasOneUse() && next.hasOneUse() &&
                 *argument.user_begin() == update
             ? update
             : nullptr;
}

Mapping kernel::spreadThreads(LaunchOp launch, int64_t alongLast,
                              int64_t total) {
  Mapping mapping;
  mapping.axes.resize(launch.getExtents().size());
  for (size_t dim : llvm::reverse(llvm::seq(mapping.axes.size()))) {
    int64_t most = total / mapping.threads;
    if (dim > 0 && dim + 1 == mapping.axes.size())
      most = std::min(most, alongLast);
    int64_t extent =
        getConstantIntValue(launch.getExtents()[dim]).value_or(most);
    mapping.axes[dim].threads = static_cast<int64_t>(
        llvm::PowerOf2Ceil(std::clamp<int64_t>(extent, 1, most)));
    mapping.threads *= mapping.axes[dim].threads;
  }
  return mapping;
}

Mapping kernel::getGeneralMapping(LaunchOp launch) {
  Mapping mapping = spreadThreads(launch, kWarp);
  mapping.isNarrow = false;
  return mapping;
}
