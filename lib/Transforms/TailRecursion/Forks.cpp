//===- Forks.cpp - The forks around recursive calls -----------------------===//

#include "Forks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

static bool isPlainScope(Operation *op) {
  return isa<scf::ExecuteRegionOp, memref::AllocaScopeOp>(op);
}

/// Outer forks come first.
static SetVector<Operation *> findForks(ArrayRef<Operation *> calls) {
  SetVector<Operation *> forks;
  for (Operation *call : calls) {
    SmallVector<Operation *> around;
    for (Operation *op = call->getParentOp();
         !isa<FunctionOpInterface>(op) && !forks.contains(op);
         op = op->getParentOp())
      around.push_back(op);
    forks.insert_range(llvm::reverse(around));
  }
  return forks;
}

/// Compares the integer that the index came from, which may be a counter.
static Value createTestOfOnlyCase(scf::IndexSwitchOp choice) {
  Value tested = choice.getArg();
  APInt wanted(64, choice.getCases().front(), /*isSigned=*/true);
  Operation *cast = tested.getDefiningOp();
  if (isa_and_present<arith::IndexCastOp, arith::IndexCastUIOp>(cast)) {
    unsigned width = cast->getOperand(0).getType().getIntOrFloatBitWidth();
    if (width <= 64 &&
        (isa<arith::IndexCastOp>(cast) ? wanted.isSignedIntN(width)
                                       : wanted.isIntN(width))) {
      tested = cast->getOperand(0);
      wanted = wanted.trunc(width);
    }
  }
  ImplicitLocOpBuilder builder(choice.getLoc(), choice);
  return arith::CmpIOp::create(
      builder, arith::CmpIPredicate::eq, tested,
      arith::ConstantOp::create(
          builder, builder.getIntegerAttr(tested.getType(), wanted)));
}

bool recursion::simplifyForks(ArrayRef<Operation *> calls) {
  bool hasChanged = false;
  for (Operation *fork : findForks(calls)) {
    IRRewriter rewriter(fork);
    auto choice = dyn_cast<scf::IndexSwitchOp>(fork);
    if (choice && choice.getNumCases() == 1) {
      auto test = scf::IfOp::create(
          rewriter, fork->getLoc(), fork->getResultTypes(),
          createTestOfOnlyCase(choice), /*addThenBlock=*/false,
          /*addElseBlock=*/false);
      test.getThenRegion().takeBody(choice.getCaseRegions().front());
      test.getElseRegion().takeBody(choice.getDefaultRegion());
      rewriter.replaceOp(fork, test);
      hasChanged = true;
    } else if (isPlainScope(fork) && fork->getRegion(0).hasOneBlock()) {
      replaceByBlock(rewriter, fork, fork->getRegion(0).front());
      hasChanged = true;
    }
  }
  return hasChanged;
}

/// Leaves `fork`, whose regions are empty, to yield the number of the one that
/// it would run.
static Value createArmNumber(Operation *fork, OperationName yield) {
  ImplicitLocOpBuilder builder(fork->getLoc(), fork->getContext());
  fork = replaceResults(fork, builder.getI64Type());
  for (Region &arm : fork->getRegions()) {
    builder.createBlock(&arm);
    Value number =
        arith::ConstantIntOp::create(builder, arm.getRegionNumber(), 64);
    builder.OpBuilder::create(fork->getLoc(), yield.getIdentifier(), number);
  }
  return fork->getResult(0);
}

/// Ends the block of `fork` with a branch to the one of `arms` that it picks,
/// by `condition` if it is an `if`.
static void createDispatch(Operation *fork, Value condition,
                           ArrayRef<Block *> arms, OperationName yield) {
  ImplicitLocOpBuilder builder(fork->getLoc(), fork->getContext());
  builder.setInsertionPointToEnd(fork->getBlock());
  auto createSwitch = [&](Value flag, ArrayRef<int64_t> cases) {
    auto values = llvm::map_to_vector(cases, [](int64_t value) {
      return APInt(64, value, /*isSigned=*/true);
    });
    cf::SwitchOp::create(builder, flag, arms.front(), ValueRange(), values,
                         arms.drop_front(),
                         SmallVector<ValueRange>(cases.size()));
  };
  if (condition) {
    cf::CondBranchOp::create(builder, condition, arms[0], arms[1]);
  } else if (auto choice = dyn_cast<scf::IndexSwitchOp>(fork)) {
    createSwitch(arith::IndexCastOp::create(builder, builder.getI64Type(),
                                            choice.getArg()),
                 choice.getCases());
  } else if (isPlainScope(fork)) {
    cf::BranchOp::create(builder, arms.front());
  } else {
    return createSwitch(createArmNumber(fork, yield),
                        llvm::to_vector(llvm::seq<int64_t>(1, arms.size())));
  }
  fork->erase();
}

static void flatten(Operation *fork) {
  Value condition = getIfCondition(fork);
  fillEmptyArms(fork);
  IRRewriter rewriter(fork);
  Block *rest = fork->getBlock()->splitBlock(fork->getNextNode());
  for (Value result : fork->getResults())
    result.replaceAllUsesWith(
        rest->addArgument(result.getType(), result.getLoc()));

  OperationName yield = fork->getRegion(0).front().back().getName();
  // Another dialect's op is known for a fork only while its arms are whole.
  SmallVector<Operation *> yields;
  for (Region &arm : fork->getRegions())
    for (Block &block : arm)
      if (isYield(&block.back()))
        yields.push_back(&block.back());
  for (Operation *last : yields) {
    rewriter.setInsertionPoint(last);
    rewriter.replaceOpWithNewOp<cf::BranchOp>(last, rest, last->getOperands());
  }

  SmallVector<Block *> arms;
  for (Region &arm : fork->getRegions()) {
    arms.push_back(&arm.front());
    rewriter.inlineRegionBefore(arm, rest);
  }
  createDispatch(fork, condition, arms, yield);
}

bool recursion::flattenForks(ArrayRef<Operation *> calls) {
  SetVector<Operation *> forks = findForks(calls);
  llvm::for_each(forks, flatten);
  return !forks.empty();
}
