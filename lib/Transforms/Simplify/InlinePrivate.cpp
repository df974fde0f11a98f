//===- InlinePrivate.cpp - The inlining that --pare-optimize does ---------===//
//
// Upstream's inliner, with a policy that keeps recursion in sight:
//
//   func @step(%x) { return %x + 1 }
//   func @f(%x) { call @f(call @step(%x)) }   ->   ... { call @f(%x + 1) }
//
// A recursive function is never inlined. A call that follows a recursive one is
// "later": tail recursion may be able to move it as a whole, but not its body.
// So the pipeline inlines in stages, and later calls wait for the last.
//
//===----------------------------------------------------------------------===//

#include "Simplify.h"

#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/AddressTakers.h"
#include "pare/Support/Speculation.h"
#include "pare/Support/TailCalls.h"

#include "mlir/Analysis/CallGraph.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Transforms/Inliner.h"
#include "pare/Support/Actions.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Remarks.h"
#include "pare/Support/UndefinedOperands.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using pare::Inlining;

/// The most ops in a callee that is copied, and in one that is only moved.
static constexpr unsigned kMaxCopiedOps = 200;
static constexpr unsigned kMaxMovedOps = 2000;
/// How often a run moves one op. Along a chain of calls, each inlining would
/// otherwise move all that came before.
static constexpr unsigned kMaxDepth = 8;

static bool isWorthInlining(Operation *site, CallGraphNode *callee,
                            unsigned numCalls) {
  Region *body = callee->getCallableRegion();
  auto symbol = dyn_cast<SymbolOpInterface>(body->getParentOp());
  // A public function stays anyway, so it is copied only to clear a loop of
  // calls.
  bool isPublic = symbol && !symbol.isPrivate();
  if (!symbol || (isPublic && !(isa<func::FuncOp>(*symbol) &&
                                site->getParentOfType<LoopLikeOpInterface>())))
    return false;
  if (pare::mayBeReplaced(symbol))
    return false;
  // A call that never returns runs at most once, and upstream takes the end of
  // a single block for a return.
  if (llvm::none_of(*body, [](Block &block) {
        return block.back().hasTrait<OpTrait::ReturnLike>();
      }))
    return false;
  unsigned opsLeft = numCalls == 1 && !isPublic ? kMaxMovedOps : kMaxCopiedOps;
  auto visit = [&](Operation *op) {
    auto call = dyn_cast<CallOpInterface>(op);
    auto plain = dyn_cast<LLVM::CallOp>(op);
    if (plain && plain.getTailCallKind() == LLVM::TailCallKind::MustTail)
      return WalkResult::interrupt();
    // In a loop, an allocation would grow the stack in each iteration.
    return opsLeft-- == 0 || (isPublic && call) || pare::allocatesOnStack(op) ||
                   pare::makesStackDescriptor(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return !body->walk(visit).wasInterrupted();
}

/// A mark says that a call reaches no stack slot of its function. Upstream
/// keeps it in the caller, which has slots of its own.
static void dropTailMarks(Region &callee) {
  callee.walk([](Operation *op) {
    op->removeAttr(pare::carried::tail);
    if (auto call = dyn_cast<LLVM::CallOp>(op);
        call && call.getTailCallKind() == LLVM::TailCallKind::Tail)
      call.setTailCallKind(LLVM::TailCallKind::None);
  });
}

/// Whether upstream inlines `callee` only into a region that is no loop's body.
static bool needsOwnRegion(Operation *call, Region &callee) {
  auto isAffine = [](Operation &op) {
    return isa_and_present<affine::AffineDialect>(op.getDialect());
  };
  // An affine body takes only affine accesses, which no other region takes.
  return !callee.hasOneBlock() || (isAffine(*call->getParentOp()) &&
                                   llvm::none_of(callee.front(), isAffine));
}

/// Gives `call` a region of its own, which may have several blocks.
static void makeRoomForBlocks(Operation *call) {
  OpBuilder builder(call);
  auto holder = scf::ExecuteRegionOp::create(builder, call->getLoc(),
                                             call->getResultTypes());
  call->replaceAllUsesWith(holder);
  Block *block = builder.createBlock(&holder.getRegion());
  call->moveBefore(block, block->end());
  scf::YieldOp::create(builder, call->getLoc(), call->getResults());
}

static bool isPlainArithmetic(Region &body) {
  return body.hasOneBlock() &&
         llvm::all_of(body.front().without_terminator(),
                      [](Operation &op) { return pare::isSafeToHoist(&op); });
}

/// The guarantee rests on marks and on LLVM's attributes, and an array stays
/// alive throughout a call that takes its address.
static bool mayInlineBeforeCounting(Operation *callee,
                                    const pare::AddressTakers &takers) {
  return isa<func::FuncOp>(callee) &&
         !callee->hasAttr(pare::kTailRecAttrName) && !takers.occurIn(callee);
}

/// Adds the calls in `body` that are recursive, or may follow one that is.
static void findLaterCalls(Region &body,
                           function_ref<bool(CallOpInterface)> isRecursive,
                           DenseSet<Operation *> &found) {
  llvm::df_iterator_default_set<Block *> later;
  for (Block &block : body) {
    bool hasRecurred = false;
    block.walk([&](CallOpInterface call) {
      hasRecurred |= isRecursive(call);
      if (hasRecurred)
        found.insert(call);
    });
    for (Block *successor : block.getSuccessors())
      if (hasRecurred)
        for (Block *next : llvm::depth_first_ext(successor, later))
          next->walk([&](CallOpInterface call) { found.insert(call); });
  }
}

namespace {
struct Recursions {
  Recursions(const CallGraph &graph, SymbolTableCollection &symbols);

  /// Upstream would unfold these along every path that repeats no function.
  DenseSet<const CallGraphNode *> functions;
  DenseSet<Operation *> laterCalls;
};
} // namespace

Recursions::Recursions(const CallGraph &graph, SymbolTableCollection &symbols) {
  for (auto nodes = llvm::scc_begin(&graph); !nodes.isAtEnd(); ++nodes) {
    if (!nodes.hasCycle())
      continue;
    DenseSet<const CallGraphNode *> cycle(nodes->begin(), nodes->end());
    auto isRecursive = [&](CallOpInterface call) {
      return cycle.contains(graph.resolveCallable(call, symbols));
    };
    functions.insert_range(*nodes);
    for (const CallGraphNode *node : *nodes)
      findLaterCalls(*node->getCallableRegion(), isRecursive, laterCalls);
  }
}

namespace {
struct InlinePrivate : PassWrapper<InlinePrivate, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(InlinePrivate)

  explicit InlinePrivate(Inlining stage) : stage(stage) {}

  StringRef getArgument() const override { return "pare-inline-private"; }
  StringRef getName() const override { return "InlinePrivate"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<scf::SCFDialect>();
  }

  void runOnOperation() override {
    // It might be a symbol table, and upstream's inliner does not survive that.
    auto findUnknown = [](Operation *op) {
      if (op->getDialect() || op->getNumRegions() != 1)
        return WalkResult::advance();
      pare::Remarks("pare-optimize")
          .missed(op, "UnknownOp",
                  "nothing is inlined, since this op may hide calls");
      return WalkResult::interrupt();
    };
    if (getOperation().walk(findUnknown).wasInterrupted())
      return;
    auto &graph = getAnalysis<CallGraph>();
    SymbolTableCollection symbols;
    DenseMap<CallGraphNode *, unsigned> numCalls, depths;
    Recursions recursions(graph, symbols);
    std::optional<pare::AddressTakers> takers;
    if (stage == Inlining::BeforeCounting)
      takers.emplace(getOperation());
    auto mayInline = [&](Operation *call, CallGraphNode *callee) {
      if (callee->isExternal() || recursions.functions.contains(callee) ||
          !isWorthInlining(call, callee, numCalls.lookup(callee)) ||
          !pare::rc::countAlike(call, *callee->getCallableRegion()))
        return false;
      Region &body = *callee->getCallableRegion();
      bool isEarlier = !recursions.laterCalls.contains(call);
      switch (stage) {
      case Inlining::BeforeCounting:
        return pare::rc::isImplicit(call) &&
               mayInlineBeforeCounting(body.getParentOp(), *takers) &&
               (isEarlier || pare::rc::passesReferences(call));
      case Inlining::BeforeGuarantee:
        return isEarlier && isPlainArithmetic(body);
      case Inlining::BeforeRecursion:
        return isEarlier || isPlainArithmetic(body);
      case Inlining::All:
        return true;
      }
      llvm_unreachable("unknown stage");
    };
    SmallVector<std::pair<Operation *, CallGraphNode *>> callsInLoops;
    getOperation().walk([&](CallOpInterface call) {
      CallGraphNode *callee = graph.resolveCallable(call, symbols);
      ++numCalls[callee];
      if (isa<func::CallOp>(call) &&
          isa<scf::ForOp, scf::WhileOp, scf::IfOp, affine::AffineForOp,
              affine::AffineIfOp>(call->getParentOp()) &&
          call->getParentOfType<LoopLikeOpInterface>())
        callsInLoops.emplace_back(call, callee);
    });
    for (auto [call, callee] : callsInLoops)
      if (!callee->isExternal() &&
          needsOwnRegion(call, *callee->getCallableRegion()) &&
          mayInline(call, callee))
        makeRoomForBlocks(call);

    InlinerConfig config(/*defaultPipeline=*/nullptr,
                         /*maxInliningIterations=*/4);
    Inliner inliner(
        getOperation(), graph, *this, getAnalysisManager(),
        [](Pass &, OpPassManager &, Operation *) { return success(); }, config,
        [&](const Inliner::ResolvedCall &call) {
          unsigned depth = depths.lookup(call.targetNode) + 1;
          if (depth > kMaxDepth || !mayInline(call.call, call.targetNode) ||
              !pare::mayRewrite(call.call, "inline a call"))
            return false;
          depths[call.sourceNode] =
              std::max(depths.lookup(call.sourceNode), depth);
          dropTailMarks(*call.targetNode->getCallableRegion());
          return true;
        });
    if (failed(inliner.doInlining()))
      signalPassFailure();
    pare::keepValid(getOperation());
  }

  Inlining stage;
};
} // namespace

std::unique_ptr<Pass> pare::createInlinePrivatePass(Inlining stage) {
  return std::make_unique<InlinePrivate>(stage);
}
