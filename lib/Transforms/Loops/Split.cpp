//===- Split.cpp - A check-free part of an open loop ----------------------===//
//
//   while (a[i] != b[j]) { ++i; --j; }
//
// has no end that a guard could test. It becomes up to three loops, each of
// which hands its carried values to the next:
//
//   at most `ahead` iterations of the loop as it was
//   at most `main` iterations without the checks, and without affine exits
//   the loop as it was, to its end
//
// Any of them may still leave by an exit that depends on data.
//
//===----------------------------------------------------------------------===//

#include "Split.h"

#include "Guard.h"
#include "Nests.h"
#include "Peel.h"
#include "Versions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// The main loop ends by then, so that what it steps cannot wrap in 64 bits.
static constexpr int64_t kLastStop = int64_t(1) << Assumptions::kModestBits;

namespace {
/// Counts iterations in an `i64`, with ops of the dialect of a loop.
class Tally {
public:
  Tally(OpBuilder &builder, const Loop &loop)
      : builder(builder), loc(loop.getAnchor()->getLoc()),
        isLLVM(isInLLVM(loop)) {}

  Value createConstant(int64_t value) {
    IntegerAttr attr = builder.getI64IntegerAttr(value);
    if (isLLVM)
      return LLVM::ConstantOp::create(builder, loc, attr.getType(), attr);
    return arith::ConstantOp::create(builder, loc, attr);
  }
  Value increment(Value count) {
    if (isLLVM)
      return LLVM::AddOp::create(builder, loc, count, createConstant(1));
    return arith::AddIOp::create(builder, loc, count, createConstant(1));
  }
  Value isBelow(Value count, Value limit) {
    if (isLLVM)
      return LLVM::ICmpOp::create(builder, loc, LLVM::ICmpPredicate::slt, count,
                                  limit);
    return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt, count,
                                 limit);
  }

private:
  OpBuilder &builder;
  Location loc;
  bool isLLVM;
};
} // namespace

/// The lengths of the main loop and, if there is one, of the loop ahead of it.
static SmallVector<Value, 2> emitLengths(IslEmitter &emitter, AffineNest &nest,
                                         const Assumptions &passes,
                                         const Assumptions &stays,
                                         Value isTrusted) {
  IslContext &context = nest.getContext();
  OpBuilder &builder = emitter.getBuilder();
  Location loc = emitter.getLoc();
  const Scope &scope = nest.getScope(nest.getRoot().getHeader());
  const Counter &counter = scope.counters.front();
  isl::multi_id tuple = makeTuple(context.createId("Iteration"), counter.id);
  isl::pw_aff count = context.getParameter(counter.id);
  isl::set started = count.ge_set(context.getConstant(0));
  auto emit = [&](const isl::pw_aff &partial, int64_t elsewhere) {
    isl::pw_aff total = partial.union_add(
        context.getConstant(elsewhere).subtract_domain(partial.domain()));
    return emitter.emitIndex(total.coalesce(), context.getUniverse()).value;
  };

  Value zero = emitter.createIndex(0);
  Value start = zero, stop = emitter.createIndex(kLastStop);
  auto stopBefore = [&](const isl::set &piece) {
    isl::pw_aff first =
        piece.intersect(started).unbind_params(tuple).dim_min(0);
    stop = arith::MinSIOp::create(builder, loc, stop, emit(first, kLastStop));
  };
  auto startAfter = [&](const isl::set &piece) {
    isl::set iterations = piece.unbind_params(tuple);
    if (!iterations.is_bounded().is_true())
      return stopBefore(piece);
    start = arith::MaxSIOp::create(
        builder, loc, start, emit(iterations.dim_max(0).add_constant(1), 0));
  };
  auto forEachPiece = [](const Assumptions &assumptions, auto visit) {
    isl::basic_set_list pieces = assumptions.getViolation().basic_set_list();
    for (unsigned number : llvm::seq(toUnsigned(pieces.size())))
      visit(pieces.at(static_cast<int>(number)));
  };
  forEachPiece(stays, stopBefore);
  forEachPiece(passes, [&](const isl::set &piece) {
    isl::set failing = piece.intersect(scope.domain);
    if (failing.is_empty().is_true())
      return;
    if (belongsToStart(failing, scope.domain, counter, context))
      startAfter(failing);
    else
      stopBefore(failing);
  });

  SmallVector<Value, 2> lengths = {
      builder.createOrFold<arith::SubIOp>(loc, stop, start)};
  if (start != zero)
    lengths.push_back(start);
  for (Value &length : lengths)
    length = emitter.convert(
        builder.createOrFold<arith::SelectOp>(loc, isTrusted, length, zero),
        builder.getI64Type());
  return lengths;
}

/// Makes `entry` start the natural loop at `header`, which nothing else enters,
/// and makes that go on at `rest` after `length` iterations.
static void limitBlocks(const Loop &loop, Block *entry, Block *header,
                        Value length, Block *rest) {
  OpBuilder builder(length.getContext());
  Tally tally(builder, loop);
  Block *latch = createBlockLike(header);
  header->replaceAllUsesWith(latch);
  Value done = header->addArgument(length.getType(), length.getLoc());
  for (Block *block : {entry, latch}) {
    builder.setInsertionPointToEnd(block);
    Value count =
        block == entry ? tally.createConstant(0) : tally.increment(done);
    SmallVector<Value> operands(block->getArguments());
    operands.push_back(count);
    createBranch(loop, block, tally.isBelow(count, length), header, operands,
                 rest, block->getArguments());
  }
}

static Loop splitBlocks(const Loop &loop, Staging &staging,
                        ArrayRef<Value> lengths,
                        function_ref<void()> removeChecks) {
  Block *entry = detachEntries(loop), *mainEntry = entry;
  Block *after = copyBlocks(loop);
  if (lengths.size() > 1) {
    mainEntry = createBlockLike(loop.getHeader());
    limitBlocks(loop, entry, copyBlocks(loop), lengths[1], mainEntry);
  }
  removeChecks();
  limitBlocks(loop, mainEntry, loop.getHeader(), lengths[0], after);
  staging.moveBefore(&entry->front());
  return loop;
}

/// Moves the ops of `source`, but for its terminator, to the end of `target`.
/// Returns the operands of the terminator.
static SmallVector<Value> moveBody(Block *source, Block *target,
                                   ValueRange arguments) {
  for (auto [argument, value] :
       llvm::zip_equal(source->getArguments(), arguments))
    argument.replaceAllUsesWith(value);
  target->getOperations().splice(target->end(), source->getOperations(),
                                 source->begin(), std::prev(source->end()));
  return source->getTerminator()->getOperands();
}

/// Runs the body of `source`, which it empties, at most `length` times. `state`
/// is whether the loop goes on, the values that it carries if so, and its
/// results if not. Returns the new loop.
static scf::WhileOp limitWhile(OpBuilder &builder, scf::WhileOp source,
                               Value length, SmallVector<Value> &state) {
  OpBuilder::InsertionGuard restore(builder);
  Location loc = source.getLoc();
  Tally tally(builder, source.getOperation());
  size_t numCarried = source.getInits().size();
  Value goesOn = state.front();
  SmallVector<Value> initial(ArrayRef(state).slice(1, numCarried));
  initial.push_back(tally.createConstant(0));
  SmallVector<Value> idle = {
      arith::ConstantIntOp::create(builder, loc, 0, /*width=*/1)};
  llvm::append_range(idle, ArrayRef(state).drop_front(1 + numCarried));
  SmallVector<Type> types(ValueRange(state).getTypes());
  types.push_back(length.getType());
  auto loop =
      scf::WhileOp::create(builder, loc, types, initial, nullptr, nullptr);

  // The count is tested first, so that the next loop starts an iteration.
  builder.setInsertionPointToEnd(loop.getBeforeBody());
  ValueRange carried = ValueRange(loop.getBeforeArguments()).drop_back();
  Value count = loop.getBeforeArguments().back();
  Value runs = builder.createOrFold<arith::AndIOp>(
      loc, tally.isBelow(count, length), goesOn);
  auto test = scf::IfOp::create(builder, loc, ValueRange(idle).getTypes(), runs,
                                /*addThenBlock=*/true, /*addElseBlock=*/true);
  SmallVector<Value> passed = {
      arith::XOrIOp::create(builder, loc, runs, goesOn)};
  llvm::append_range(passed, carried);
  llvm::append_range(passed, test.getResults().drop_front());
  passed.push_back(count);
  scf::ConditionOp::create(builder, loc, test.getResult(0), passed);

  builder.setInsertionPointToEnd(test.thenBlock());
  scf::YieldOp::create(
      builder, loc,
      moveBody(source.getBeforeBody(), test.thenBlock(), carried));
  builder.setInsertionPointToEnd(test.elseBlock());
  scf::YieldOp::create(builder, loc, idle);

  ValueRange forwarded = loop.getAfterArguments();
  SmallVector<Value> next =
      moveBody(source.getAfterBody(), loop.getAfterBody(),
               forwarded.slice(1 + numCarried, source.getNumResults()));
  builder.setInsertionPointToEnd(loop.getAfterBody());
  next.push_back(tally.increment(forwarded.back()));
  scf::YieldOp::create(builder, loc, next);
  state.assign(loop.result_begin(), std::prev(loop.result_end()));
  return loop;
}

/// A value that `loop` starts with and that has `type`, if any.
static Value findInitial(scf::WhileOp loop, Type type) {
  for (Value initial : loop.getInits())
    if (initial.getType() == type)
      return initial;
  return nullptr;
}

static Loop splitWhile(scf::WhileOp loop, Staging &staging,
                       ArrayRef<Value> lengths,
                       function_ref<void()> removeChecks) {
  staging.moveBefore(loop);
  OpBuilder builder(loop);
  Location loc = loop.getLoc();
  SmallVector<Value> state = {
      arith::ConstantIntOp::create(builder, loc, 1, /*width=*/1)};
  llvm::append_range(state, loop.getInits());
  // These results are not used, since the loop goes on.
  for (Type type : loop.getResultTypes()) {
    Value any = findInitial(loop, type);
    state.push_back(any ? any
                        : arith::ConstantOp::create(builder, loc,
                                                    builder.getZeroAttr(type)));
  }

  scf::WhileOp after = loop.clone();
  if (lengths.size() > 1) {
    OwningOpRef<scf::WhileOp> ahead = loop.clone();
    markFinal(limitWhile(builder, *ahead, lengths[1], state).getOperation());
  }
  removeChecks();
  scf::WhileOp main = limitWhile(builder, loop, lengths[0], state);

  scf::IfOp choice = createChoice(builder, loop, state.front());
  choice.thenBlock()->push_front(after);
  after->setOperands(ArrayRef(state).slice(1, loop.getInits().size()));
  markFinal(after.getOperation());
  choice.thenYield()->setOperands(after.getResults());
  choice.elseYield()->setOperands(
      ArrayRef(state).take_back(loop.getNumResults()));
  loop.replaceAllUsesWith(choice);
  loop.erase();
  return main.getOperation();
}

bool pare::canSplit(const Loop &loop) {
  auto op = dyn_cast_if_present<scf::WhileOp>(loop.getOp());
  if (!op)
    return !loop.getOp();
  // Values are passed on twice, which the owner of a reference may not do.
  auto isPlain = [&](Type type) {
    return type.isSignlessIntOrIndexOrFloat() ||
           (isa<VectorType, MemRefType, LLVM::LLVMPointerType>(type) &&
            findInitial(op, type));
  };
  return llvm::all_of(op.getOperandTypes(), isPlain) &&
         llvm::all_of(op.getResultTypes(), isPlain);
}

std::optional<Loop> pare::splitIterations(AffineNest &nest,
                                          const Assumptions &passes,
                                          Assumptions stays,
                                          function_ref<void()> removeChecks) {
  const Loop &loop = nest.getRoot();
  // The domain is right only as far as its provisos have held from the start.
  stays.trust(nest.getScope(loop.getHeader()));
  Assumptions modest(nest);
  for (const auto &[parameter, id] : nest.getParameters())
    modest.assumeModest(parameter);

  Staging staging(loop.getAnchor()->getLoc());
  IslEmitter emitter(staging.getBuilder(), nest, modest);
  SmallVector<Value, 2> lengths = emitLengths(
      emitter, nest, passes, stays, emitAssumptionTest(emitter, nest, modest));
  if (emitter.failed() ||
      (isInLLVM(loop) && failed(staging.convertToLLVM(lengths))))
    return std::nullopt;
  return loop.getOp() ? splitWhile(cast<scf::WhileOp>(loop.getOp()), staging,
                                   lengths, removeChecks)
                      : splitBlocks(loop, staging, lengths, removeChecks);
}
