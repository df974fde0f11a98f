//===- Jam.cpp - Running iterations side by side through inner loops ------===//
//
//   for i { for k { body(i, k) } }
//
// becomes, with a factor of two,
//
//   for first step 2 {
//     if both rows exist, and their inner loops have the same bounds
//       for k { body(first, k); body(first + 1, k) }
//     else
//       for i in these rows { for k { body(i, k) } }
//   }
//
// The second branch serves the last rows and the diagonal of a triangle alike.
// What the rows have in common, loads above all, is emitted once. The bounds of
// a sum may differ: each row runs alone up to the range that all have, and on
// from there.
//
//===----------------------------------------------------------------------===//

#include "LoopRewrites.h"

#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pare;

namespace {
class Jammer {
public:
  Jammer(scf::ForOp loop, unsigned factor, bool onlySums)
      : loop(loop), onlySums(onlySums), rows(factor) {}

  /// Finds the control values, and whether they can be computed up front.
  bool findControl();
  /// Emits the test that the rows from `first` on go the same way.
  Value emitAgreement(OpBuilder &builder, Value first);
  void emitBlock(OpBuilder &builder, Block &block);

private:
  void emitRun(OpBuilder &builder, ArrayRef<Operation *> ops);
  void emitControlFlow(OpBuilder &builder, Operation *op,
                       ValueRange operands = {});
  void emitRaggedSum(OpBuilder &builder, scf::ForOp sum);

  /// LLVM may still vectorize a loop that is not jammed.
  bool staysWhole(Operation *op) const {
    auto inner = dyn_cast<scf::ForOp>(op);
    return onlySums && inner && inner.getNumResults() == 0 &&
           !hasInnerLoop(inner);
  }

  scf::ForOp loop;
  bool onlySums;
  SmallVector<IRMapping, 0> rows;
  /// The bounds and conditions that depend on the row.
  SetVector<Value> control;
  DenseSet<Operation *> controlOps;
  DenseSet<Operation *> raggedSums;
};
} // namespace

static bool isInnermostSum(Operation *op) {
  auto loop = dyn_cast<scf::ForOp>(op);
  return loop && loop.getNumResults() > 0 && !loop.getUnsignedCmp() &&
         getConstantIntValue(loop.getStep()) == 1 &&
         llvm::none_of(*loop.getBody(),
                       [](Operation &op) { return op.getNumRegions() > 0; });
}

bool Jammer::findControl() {
  DenseSet<Value> varying = findVaryingValues(loop);
  loop.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (staysWhole(op))
      return WalkResult::skip();
    for (Value value : getControlOperands(op)) {
      if (!varying.contains(value))
        continue;
      if (isInnermostSum(op))
        raggedSums.insert(op);
      else
        control.insert(value);
    }
    return WalkResult::advance();
  });

  SmallVector<Value> pending(control.getArrayRef());
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    if (value == loop.getInductionVar() || loop.isDefinedOutsideOfLoop(value))
      continue;
    Operation *op = value.getDefiningOp();
    if (!op || !isSafeToHoist(op))
      return false;
    if (controlOps.insert(op).second)
      llvm::append_range(pending, op->getOperands());
  }
  return true;
}

Value Jammer::emitAgreement(OpBuilder &builder, Value first) {
  Location loc = loop.getLoc();
  Value row;
  for (auto [number, mapping] : llvm::enumerate(rows)) {
    row = builder.createOrFold<arith::AddIOp>(
        loc, first,
        arith::ConstantIndexOp::create(builder, loc,
                                       static_cast<int64_t>(number)));
    mapping.map(loop.getInductionVar(), row);
    loop.getBody()->walk([&](Operation *op) {
      if (controlOps.contains(op))
        builder.clone(*op, mapping);
    });
  }

  Value agree = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt,
                                      row, loop.getUpperBound());
  for (Value value : control) {
    Value common = rows.front().lookup(value);
    for (IRMapping &mapping : llvm::drop_begin(rows)) {
      Value same = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq,
                                         common, mapping.lookup(value));
      agree = arith::AndIOp::create(builder, loc, agree, same);
      mapping.map(value, common);
    }
  }
  return agree;
}

/// Emits ops whole, row after row, which keeps few values alive.
void Jammer::emitRun(OpBuilder &builder, ArrayRef<Operation *> ops) {
  IRMapping &first = rows.front();
  for (IRMapping &mapping : rows) {
    for (Operation *op : ops) {
      // No row writes what another reads, so equal loads give equal values.
      bool isShared = &mapping != &first && op->getNumRegions() == 0 &&
                      (isMemoryEffectFree(op) ||
                       hasSingleEffect<MemoryEffects::Read>(op)) &&
                      llvm::all_of(op->getOperands(), [&](Value operand) {
                        return mapping.lookupOrDefault(operand) ==
                               first.lookupOrDefault(operand);
                      });
      if (!isShared) {
        builder.clone(*op, mapping);
        continue;
      }
      for (Value result : op->getResults())
        mapping.map(result, first.lookup(result));
    }
  }
}

/// Emits one loop, branch or terminator that carries the values of all rows.
/// Any `operands` replace what it would have from the rows.
void Jammer::emitControlFlow(OpBuilder &builder, Operation *op,
                             ValueRange operands) {
  OperationState state(op->getLoc(), op->getName());
  state.propertiesAttr = op->getPropertiesAsAttribute();
  ValueRange shared = getControlOperands(op);
  for (Value value : shared)
    state.addOperands(rows.front().lookupOrDefault(value));
  for (IRMapping &mapping : rows) {
    for (Value value : op->getOperands().drop_front(shared.size()))
      state.addOperands(mapping.lookupOrDefault(value));
    state.addTypes(op->getResultTypes());
  }
  if (!operands.empty())
    state.operands.assign(operands.begin(), operands.end());

  for (Region &region : op->getRegions()) {
    Region *copy = state.addRegion();
    for (Block &block : region) {
      OpBuilder::InsertionGuard guard(builder);
      Block *target = builder.createBlock(copy);
      for (IRMapping &mapping : rows) {
        for (BlockArgument argument : block.getArguments()) {
          bool isCounter =
              argument.getArgNumber() == 0 && &mapping != &rows.front();
          mapping.map(argument, isCounter
                                    ? target->getArgument(0)
                                    : target->addArgument(argument.getType(),
                                                          argument.getLoc()));
        }
      }
      emitBlock(builder, block);
      emitControlFlow(builder, block.getTerminator());
    }
  }

  ResultRange results = builder.create(state)->getResults();
  for (IRMapping &mapping : rows) {
    mapping.map(op->getResults(), results.take_front(op->getNumResults()));
    results = results.drop_front(op->getNumResults());
  }
}

void Jammer::emitRaggedSum(OpBuilder &builder, scf::ForOp sum) {
  Location loc = sum.getLoc();
  SetVector<Value> lowers, uppers;
  for (IRMapping &mapping : rows) {
    lowers.insert(mapping.lookupOrDefault(sum.getLowerBound()));
    uppers.insert(mapping.lookupOrDefault(sum.getUpperBound()));
  }
  Value lower = lowers.front(), upper = uppers.front();
  for (Value other : llvm::drop_begin(lowers))
    lower = arith::MaxSIOp::create(builder, loc, lower, other);
  for (Value other : llvm::drop_begin(uppers))
    upper = arith::MinSIOp::create(builder, loc, upper, other);
  upper = arith::MaxSIOp::create(builder, loc, lower, upper);
  auto copyFor = [&](IRMapping row) {
    auto alone = cast<scf::ForOp>(builder.clone(*sum, row));
    keepRolled(alone);
    return alone;
  };

  SmallVector<Value> operands = {lower, upper,
                                 rows.front().lookupOrDefault(sum.getStep())};
  // A copy would take the counter of an earlier one from the mapping.
  SmallVector<IRMapping, 0> before = rows;
  for (IRMapping &mapping : before) {
    if (lowers.size() == 1) {
      for (Value initial : sum.getInitArgs())
        operands.push_back(mapping.lookupOrDefault(initial));
      continue;
    }
    Value end = arith::MinSIOp::create(
        builder, loc, lower, mapping.lookupOrDefault(sum.getUpperBound()));
    scf::ForOp head = copyFor(mapping);
    head.setUpperBound(end);
    llvm::append_range(operands, head.getResults());
  }
  emitControlFlow(builder, sum, operands);
  if (uppers.size() == 1)
    return;
  for (auto [mapping, original] : llvm::zip_equal(rows, before)) {
    scf::ForOp tail = copyFor(original);
    tail.setLowerBound(upper);
    tail.getInitArgsMutable().assign(
        llvm::map_to_vector(sum.getResults(), [&](Value result) {
          return mapping.lookup(result);
        }));
    mapping.map(sum.getResults(), tail.getResults());
  }
}

void Jammer::emitBlock(OpBuilder &builder, Block &block) {
  SmallVector<Operation *> run;
  for (Operation &op : block.without_terminator()) {
    if (op.getNumRegions() > 0 && !staysWhole(&op)) {
      emitRun(builder, std::exchange(run, {}));
      if (raggedSums.contains(&op))
        emitRaggedSum(builder, cast<scf::ForOp>(op));
      else
        emitControlFlow(builder, &op);
    } else if (!controlOps.contains(&op)) {
      run.push_back(&op);
    }
  }
  emitRun(builder, run);
}

void pare::keepRolled(scf::ForOp loop) {
  MLIRContext *context = loop.getContext();
  BoolAttr yes = BoolAttr::get(context, true);
  loop->setAttr("loop_annotation",
                LLVM::LoopAnnotationAttr::get(
                    context, /*disableNonforced=*/yes,
                    LLVM::LoopVectorizeAttr::get(context, /*disable=*/yes, {},
                                                 {}, {}, {}, {}, {}),
                    {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}));
}

bool pare::unrollAndJam(scf::ForOp loop, unsigned factor, bool onlySums) {
  Jammer jammer(loop, factor, onlySums);
  if (getConstantIntValue(loop.getStep()) != 1 || !jammer.findControl())
    return false;

  Location loc = loop.getLoc();
  OpBuilder builder(loop);
  Value step = arith::ConstantIndexOp::create(builder, loc, factor);
  auto groups = scf::ForOp::create(builder, loc, loop.getLowerBound(),
                                   loop.getUpperBound(), step);
  Value first = groups.getInductionVar();
  builder.setInsertionPointToStart(groups.getBody());
  auto choice =
      scf::IfOp::create(builder, loc, jammer.emitAgreement(builder, first),
                        /*withElseRegion=*/true);
  builder.setInsertionPointToStart(choice.thenBlock());
  jammer.emitBlock(builder, *loop.getBody());

  builder.setInsertionPointToStart(choice.elseBlock());
  loop.setLowerBound(first);
  loop.setUpperBound(arith::MinSIOp::create(
      builder, loc, arith::AddIOp::create(builder, loc, first, step),
      loop.getUpperBound()));
  loop->moveBefore(choice.elseYield());
  loop.walk(keepRolled);
  return true;
}
