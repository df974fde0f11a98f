//===- Threads.cpp - From threaded loops to OpenMP ------------------------===//
//
//   scf.parallel (%i, %j) = ... { body } {pare.threaded}
//
// becomes a function that runs one iteration, and
//
//   if iterations > 1 and threads > 1:
//     omp.parallel { omp.wsloop schedule(dynamic) { omp.loop_nest { call } } }
//   else:
//     scf.for { call }
//
// The body is compiled once for both, and its scratch buffers lie in a frame of
// their own on each thread. Other parallel loops may hold checks, of which the
// first to fail must stay first, so they run in order.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "pare/Support/Declarations.h"
#include "pare/Support/Loops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace {
/// The body of a loop as a function of its induction variables and `captures`.
struct Chunk {
  func::FuncOp function;
  SmallVector<Value> captures;
};

struct ThreadLoops : PassWrapper<ThreadLoops, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ThreadLoops)

  explicit ThreadLoops(unsigned threads) : threads(threads) {}

  StringRef getArgument() const override { return "pare-thread-loops"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, func::FuncDialect, omp::OpenMPDialect,
                    scf::SCFDialect>();
  }

  void runOnOperation() override;
  void lower(scf::ParallelOp loop, SymbolTable &symbols) const;
  Value createThreadCount(ImplicitLocOpBuilder &builder,
                          SymbolTable &symbols) const;

  unsigned threads;
};
} // namespace

static Chunk outlineBody(scf::ParallelOp loop, SymbolTable &symbols) {
  SetVector<Value> outside;
  getUsedValuesDefinedAbove(loop.getRegion(), outside);
  Chunk chunk;
  for (Value value : outside)
    if (!matchPattern(value, m_Constant()))
      chunk.captures.push_back(value);

  SmallVector<Value> parameters = loop.getInductionVars();
  llvm::append_range(parameters, chunk.captures);
  OpBuilder builder(loop.getContext());
  StringRef parent = loop->getParentOfType<FunctionOpInterface>().getName();
  chunk.function = func::FuncOp::create(
      loop.getLoc(), (parent + ".chunk").str(),
      builder.getFunctionType(ValueRange(parameters).getTypes(), {}));
  chunk.function.setPrivate();
  chunk.function->setAttr("passthrough", builder.getStrArrayAttr({"noinline"}));
  symbols.insert(chunk.function);

  builder.setInsertionPointToStart(chunk.function.addEntryBlock());
  IRMapping mapping;
  mapping.map(parameters, chunk.function.getArguments());
  for (Value value : outside)
    if (!mapping.contains(value))
      builder.clone(*value.getDefiningOp(), mapping);
  for (Operation &op : loop.getBody()->without_terminator())
    builder.clone(op, mapping);
  func::ReturnOp::create(builder, loop.getLoc());
  return chunk;
}

static Value createTripCount(ImplicitLocOpBuilder &builder, Value lower,
                             Value upper, Value step) {
  Value end = arith::MaxSIOp::create(builder, lower, upper);
  Value span = arith::SubIOp::create(builder, end, lower);
  return arith::CeilDivUIOp::create(builder, span, step);
}

/// Runs the iteration of `loop` that comes at `position` in row-major order.
static void createCall(ImplicitLocOpBuilder &builder, scf::ParallelOp loop,
                       ArrayRef<Value> tripCounts, const Chunk &chunk,
                       Value position) {
  SmallVector<Value> arguments(tripCounts.size());
  for (size_t dim : llvm::reverse(llvm::seq(tripCounts.size()))) {
    Value trip = position;
    if (dim > 0) {
      trip = arith::RemUIOp::create(builder, position, tripCounts[dim]);
      position = arith::DivUIOp::create(builder, position, tripCounts[dim]);
    }
    Value offset = arith::MulIOp::create(builder, trip, loop.getStep()[dim]);
    arguments[dim] =
        arith::AddIOp::create(builder, loop.getLowerBound()[dim], offset);
  }
  llvm::append_range(arguments, chunk.captures);
  func::CallOp::create(builder, chunk.function, arguments);
}

static void createSharedLoop(ImplicitLocOpBuilder &builder, Value threadCount,
                             Value iterations, function_ref<void(Value)> body) {
  OpBuilder::InsertionGuard guard(builder);
  Type i64 = builder.getI64Type();
  omp::LoopNestOperands bounds;
  bounds.loopLowerBounds = {arith::ConstantIntOp::create(builder, 0, 64)};
  bounds.loopUpperBounds = {
      arith::IndexCastOp::create(builder, i64, iterations)};
  bounds.loopSteps = {arith::ConstantIntOp::create(builder, 1, 64)};

  omp::ParallelOperands team;
  team.numThreads = threadCount;
  builder.createBlock(&omp::ParallelOp::create(builder, team).getRegion());

  omp::WsloopOperands sharing;
  sharing.scheduleKind = omp::ClauseScheduleKindAttr::get(
      builder.getContext(), omp::ClauseScheduleKind::Dynamic);
  // The end of the parallel region is a barrier already.
  sharing.nowait = builder.getUnitAttr();
  auto sharedLoop = omp::WsloopOp::create(builder, sharing);
  omp::TerminatorOp::create(builder);

  builder.createBlock(&sharedLoop.getRegion());
  auto nest = omp::LoopNestOp::create(builder, bounds);
  Block *block =
      builder.createBlock(&nest.getRegion(), {}, i64, builder.getLoc());
  body(arith::IndexCastOp::create(builder, builder.getIndexType(),
                                  block->getArgument(0)));
  omp::YieldOp::create(builder, ValueRange());
}

Value ThreadLoops::createThreadCount(ImplicitLocOpBuilder &builder,
                                     SymbolTable &symbols) const {
  if (threads != 0)
    return arith::ConstantIntOp::create(builder, threads, 32);
  return pare::callExternal(builder, symbols, "omp_get_max_threads", {},
                            builder.getI32Type())
      .getResult(0);
}

void ThreadLoops::lower(scf::ParallelOp loop, SymbolTable &symbols) const {
  Chunk chunk = outlineBody(loop, symbols);
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Value one = arith::ConstantIndexOp::create(builder, 1);
  Value iterations = one;
  SmallVector<Value> tripCounts;
  for (auto [lower, upper, step] : llvm::zip_equal(
           loop.getLowerBound(), loop.getUpperBound(), loop.getStep())) {
    tripCounts.push_back(createTripCount(builder, lower, upper, step));
    iterations = arith::MulIOp::create(builder, iterations, tripCounts.back());
  }
  auto call = [&](Value position) {
    createCall(builder, loop, tripCounts, chunk, position);
  };

  // With one thread the program needs no OpenMP library.
  if (threads != 1) {
    Value threadCount = createThreadCount(builder, symbols);
    Value hasWork = arith::CmpIOp::create(builder, arith::CmpIPredicate::sgt,
                                          iterations, one);
    Value hasThreads =
        arith::CmpIOp::create(builder, arith::CmpIPredicate::sgt, threadCount,
                              arith::ConstantIntOp::create(builder, 1, 32));
    Value isShared = arith::AndIOp::create(builder, hasWork, hasThreads);
    auto choice = scf::IfOp::create(builder, isShared, /*withElseRegion=*/true);
    builder.setInsertionPointToStart(choice.thenBlock());
    createSharedLoop(builder, threadCount, iterations, call);
    builder.setInsertionPointToStart(choice.elseBlock());
  }
  auto sequential = scf::ForOp::create(builder, zero, iterations, one);
  builder.setInsertionPointToStart(sequential.getBody());
  call(sequential.getInductionVar());
  loop.erase();
}

void ThreadLoops::runOnOperation() {
  // The walk leaves a marked loop inside another to run in order.
  SmallVector<scf::ParallelOp> loops;
  for (auto function : getOperation().getOps<FunctionOpInterface>())
    function.walk<WalkOrder::PreOrder>([&](scf::ParallelOp loop) {
      if (!loop->hasAttr(pare::kThreadedAttrName) || loop.getNumResults() != 0)
        return WalkResult::advance();
      loops.push_back(loop);
      return WalkResult::skip();
    });
  SymbolTable symbols(getOperation());
  for (scf::ParallelOp loop : loops)
    lower(loop, symbols);
}

std::unique_ptr<Pass> pare::createThreadLoopsPass(unsigned threads) {
  return std::make_unique<ThreadLoops>(threads);
}
