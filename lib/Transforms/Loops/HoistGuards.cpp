//===- HoistGuards.cpp - One guard for a nest of recursions ---------------===//
//
// A counted recursion may be an scf.for only behind a guard that its counter
// does not wrap. Inlining leaves such guards inside a nest, which no loop pass
// takes.
//
//   for i {                              if g { for i { for j } }
//     if g { for j } else { while }  =>  else { the nest as it was }
//   }
//
//===----------------------------------------------------------------------===//

#include "Preparation.h"

#include "pare/Support/Forks.h"
#include "pare/Support/Speculation.h"
#include "pare/Support/Walks.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;

/// The most ops that a guard is computed by, and in a loop that is copied.
static constexpr unsigned kMaxOpsInGuard = 32;
static constexpr unsigned kMaxCopiedOps = 4000;

/// Whether `choice` picks between two forms of one recursion. Any other would
/// be as safe to hoist, but may not be worth a copy.
static bool isGuard(scf::IfOp choice) {
  auto isOwn = [&](Operation *loop) {
    return loop->getLoc() == choice.getLoc();
  };
  return choice.elseBlock() &&
         llvm::any_of(choice.thenBlock()->getOps<scf::ForOp>(), isOwn) &&
         llvm::any_of(choice.elseBlock()->getOps<scf::WhileOp>(), isOwn);
}

/// Adds the ops in `loop` that compute `value`, if they could run ahead of it.
static LogicalResult findSlice(Value value, Operation *loop,
                               SetVector<Operation *> &slice,
                               unsigned &opsLeft) {
  Operation *op = value.getDefiningOp();
  if (!loop->isAncestor(value.getParentRegion()->getParentOp()) ||
      slice.contains(op))
    return success();
  if (!op || !pare::isSafeToHoist(op) || opsLeft-- == 0)
    return failure();
  for (Value operand : op->getOperands())
    if (failed(findSlice(operand, loop, slice, opsLeft)))
      return failure();
  slice.insert(op);
  return success();
}

namespace {
class Versioner {
public:
  explicit Versioner(Operation *loop) : loop(loop) { findGuards(loop); }

  void run();

private:
  void findGuards(Operation *op);
  Value createGuard(OpBuilder &builder);

  Operation *loop;
  SmallVector<scf::IfOp> guards;
  SetVector<Operation *> slice;
};
} // namespace

static void forEachFastChild(Operation *op,
                             function_ref<void(Operation *)> visit) {
  auto choice = dyn_cast<scf::IfOp>(op);
  SmallVector<Operation *> children;
  for (Region &region : op->getRegions().drop_back(choice && isGuard(choice)))
    llvm::append_range(children, llvm::make_pointer_range(region.getOps()));
  llvm::for_each(children, visit);
}

void Versioner::findGuards(Operation *op) {
  if (op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return;
  if (auto choice = dyn_cast<scf::IfOp>(op); choice && isGuard(choice)) {
    SetVector<Operation *> needed;
    unsigned opsLeft = kMaxOpsInGuard;
    if (succeeded(findSlice(choice.getCondition(), loop, needed, opsLeft))) {
      guards.push_back(choice);
      slice.insert_range(needed);
    }
  }
  forEachFastChild(op, [&](Operation *child) { findGuards(child); });
}

Value Versioner::createGuard(OpBuilder &builder) {
  Location loc = loop->getLoc();
  IRMapping copies;
  for (Operation *op : slice)
    builder.clone(*op, copies);
  Value all;
  for (scf::IfOp choice : guards) {
    Value holds = copies.lookupOrDefault(choice.getCondition());
    all = all ? builder.createOrFold<arith::AndIOp>(loc, all, holds) : holds;
  }
  // A guard that the program never reaches may be poison.
  return LLVM::FreezeOp::create(builder, loc, all);
}

void Versioner::run() {
  if (guards.empty() || pare::countOps(loop) > kMaxCopiedOps)
    return;
  IRRewriter rewriter(loop);
  Location loc = loop->getLoc();
  auto versions =
      scf::IfOp::create(rewriter, loc, loop->getResultTypes(),
                        createGuard(rewriter), /*addThenBlock=*/true,
                        /*addElseBlock=*/true);
  loop->replaceAllUsesWith(versions);
  rewriter.setInsertionPointToEnd(versions.elseBlock());
  scf::YieldOp::create(rewriter, loc, rewriter.clone(*loop)->getResults());
  rewriter.setInsertionPointToEnd(versions.thenBlock());
  loop->moveBefore(scf::YieldOp::create(rewriter, loc, loop->getResults()));

  for (scf::IfOp choice : guards)
    pare::replaceByBlock(rewriter, choice, *choice.thenBlock());
}

static void hoistGuards(Operation *op) {
  if (isa<scf::ForOp, affine::AffineForOp>(op))
    Versioner(op).run();
  forEachFastChild(op, hoistGuards);
}

namespace {
struct HoistGuards : PassWrapper<HoistGuards, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HoistGuards)

  StringRef getArgument() const override { return "pare-hoist-guards"; }
  StringRef getName() const override { return "HoistGuards"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, LLVM::LLVMDialect>();
  }

  void runOnOperation() override { hoistGuards(getOperation()); }
};
} // namespace

std::unique_ptr<Pass> pare::createHoistGuardsPass() {
  return std::make_unique<HoistGuards>();
}
