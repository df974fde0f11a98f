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
// What the rows have in common, loads above all, is emitted once.
//
//===----------------------------------------------------------------------===//

#include "LoopRewrites.h"

#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pare;

namespace {
class Jammer {
public:
  Jammer(scf::ForOp loop, unsigned factor) : loop(loop), rows(factor) {}

  /// Finds the control values, and whether they can be computed up front.
  bool findControl();
  /// Emits the test that the rows from `first` on go the same way.
  Value emitAgreement(OpBuilder &builder, Value first);
  void emitBlock(OpBuilder &builder, Block &block);

private:
  void emitRun(OpBuilder &builder, ArrayRef<Operation *> ops);
  void emitControlFlow(OpBuilder &builder, Operation *op);

  scf::ForOp loop;
  SmallVector<IRMapping, 0> rows;
  /// The bounds and conditions that depend on the row.
  SetVector<Value> control;
  DenseSet<Operation *> controlOps;
};
} // namespace

bool Jammer::findControl() {
  DenseSet<Value> varying = findVaryingValues(loop);
  loop.getBody()->walk([&](Operation *op) {
    for (Value value : getControlOperands(op))
      if (varying.contains(value))
        control.insert(value);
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

/// Emits ops without regions, row after row, which keeps few values alive.
void Jammer::emitRun(OpBuilder &builder, ArrayRef<Operation *> ops) {
  IRMapping &first = rows.front();
  for (IRMapping &mapping : rows) {
    for (Operation *op : ops) {
      // No row writes what another reads, so equal loads give equal values.
      bool isShared = &mapping != &first &&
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
void Jammer::emitControlFlow(OpBuilder &builder, Operation *op) {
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

void Jammer::emitBlock(OpBuilder &builder, Block &block) {
  SmallVector<Operation *> run;
  for (Operation &op : block.without_terminator()) {
    if (op.getNumRegions() > 0) {
      emitRun(builder, std::exchange(run, {}));
      emitControlFlow(builder, &op);
    } else if (!controlOps.contains(&op)) {
      run.push_back(&op);
    }
  }
  emitRun(builder, run);
}

bool pare::unrollAndJam(scf::ForOp loop, unsigned factor) {
  Jammer jammer(loop, factor);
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
  return true;
}
