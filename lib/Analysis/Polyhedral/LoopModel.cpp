//===- LoopModel.cpp - Statements and accesses of a loop nest -------------===//

#include "Analysis/Polyhedral/LoopModel.h"

#include "pare/Support/Speculation.h"

#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// The most pieces into which pivots split a statement.
static constexpr unsigned kMaxPieces = 9;

bool poly::isLoad(Operation *op) {
  return isa<memref::LoadOp, affine::AffineLoadOp>(op);
}

bool poly::isStore(Operation *op) {
  return isa<memref::StoreOp, affine::AffineStoreOp>(op);
}

bool poly::isStructuredControlFlow(Operation *op) {
  return isCountedLoop(op) || isa<scf::IfOp, affine::AffineIfOp>(op);
}

OpOperand &poly::getBufferOperand(Operation *access) {
  return access->getOpOperand(isStore(access) ? 1 : 0);
}

std::pair<AffineMap, ValueRange> poly::getSubscriptMap(Operation *access) {
  ValueRange operands = access->getOperands().drop_front(
      getBufferOperand(access).getOperandNumber() + 1);
  if (auto load = dyn_cast<affine::AffineLoadOp>(access))
    return {load.getAffineMap(), operands};
  if (auto store = dyn_cast<affine::AffineStoreOp>(access))
    return {store.getAffineMap(), operands};
  return {
      AffineMap::getMultiDimIdentityMap(operands.size(), access->getContext()),
      operands};
}

SmallVector<std::optional<Integer>, 0> poly::getSubscripts(AffineNest &nest,
                                                           Operation *access) {
  auto [map, operands] = getSubscriptMap(access);
  return llvm::map_to_vector<0>(map.getResults(), [&](AffineExpr expr) {
    return nest.getAffine(expr, map.getNumDims(), operands);
  });
}

bool Access::isAffine() const {
  return llvm::none_of(subscripts,
                       [](const isl::pw_aff &it) { return it.is_null(); });
}

std::optional<Obstacle> poly::findUnmodelledOp(Operation *root,
                                               OpaqueTest isOpaque) {
  Operation *found = nullptr;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == root || isLoad(op) || isStore(op) ||
        isStructuredControlFlow(op) || isFunctionOfOperands(op) ||
        isa<scf::YieldOp, affine::AffineYieldOp>(op))
      return WalkResult::advance();
    if (isOpaque && isOpaque(op))
      return WalkResult::skip();
    found = op;
    return WalkResult::interrupt();
  });
  if (!found)
    return std::nullopt;
  if (isa<cf::AssertOp>(found))
    return Obstacle{found, "a check remains in the loop"};
  return Obstacle{found, ("the effects of '" + found->getName().getStringRef() +
                          "' cannot be modelled")
                             .str()};
}

LoopModel::LoopModel(IslContext &context, Operation *root,
                     const BufferNotes &notes)
    : notes(notes), nest(context, root), assumptions(nest) {}

std::optional<Obstacle> LoopModel::findBuffers() {
  std::optional<Obstacle> obstacle;
  auto refuse = [&](Operation *op, const Twine &reason) {
    obstacle = Obstacle{op, reason.str()};
    return WalkResult::interrupt();
  };
  nest.getRoot().getOp()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isLoad(op) && !isStore(op))
      return WalkResult::advance();
    auto memref = cast<TypedValue<MemRefType>>(getBufferOperand(op).get());
    MemRefType type = memref.getType();
    if (nest.getRoot().defines(memref))
      return refuse(op, "the buffer changes from one iteration to the next");
    if (!type.isStrided() || type.getMemorySpace() ||
        !type.getElementType().isIntOrIndexOrFloat())
      return refuse(op, "the buffer is not a strided array of scalars in the "
                        "default memory space");
    auto [entry, isNew] = buffers.try_emplace(memref);
    if (isNew)
      entry->second = {memref, getContext().createId("B"), /*isWritten=*/false,
                       notes.scratch.contains(memref)};
    entry->second.isWritten |= isStore(op);
    if (buffers.size() > kMaxBuffers)
      return refuse(op, "the nest uses too many buffers");
    return WalkResult::advance();
  });
  return obstacle;
}

/// Whether `op` is slow, and so had better keep its users in one statement,
/// which it can unless that would swallow a loop.
static bool holdsUsersTogether(Operation *op) {
  if (!isa<arith::DivFOp, arith::RemFOp>(op) &&
      !isa_and_present<math::MathDialect>(op->getDialect()))
    return false;
  return llvm::none_of(
      llvm::make_range(op->getIterator(), op->getBlock()->end()),
      [](Operation &later) { return hasCountedLoop(&later); });
}

bool LoopModel::isRecomputable(Operation *op) const {
  if (holdsUsersTogether(op))
    return false;
  if (isLoad(op) ? buffers.lookup(getBufferOperand(op).get()).isWritten
                 : !isFunctionOfOperands(op))
    return false;
  return llvm::all_of(op->getOperands(), [&](Value operand) {
    // The only block arguments in reach are induction variables.
    return isa<BlockArgument>(operand) || !nest.getRoot().defines(operand) ||
           recomputable.contains(operand.getDefiningOp());
  });
}

void LoopModel::addBlock(Block &block, SmallVector<isl::pw_aff> timestamp) {
  const Scope &scope = nest.getScope(&block);
  if (isCountedLoop(block.getParentOp()))
    timestamp.push_back(getContext().getParameter(scope.counters.back().id));
  timestamp.emplace_back();

  SmallVector<Operation *> run;
  Operation *lastUser = nullptr;
  int64_t position = 0;
  for (Operation &op : block.without_terminator()) {
    if (statements.size() > kMaxStatements)
      return;
    if (isRecomputable(&op)) {
      recomputable.insert(&op);
      continue;
    }
    run.push_back(&op);
    for (Operation *user : op.getUsers()) {
      user = block.findAncestorOpInBlock(*user);
      if (!lastUser || lastUser->isBeforeInBlock(user))
        lastUser = user;
    }
    if (lastUser && op.isBeforeInBlock(lastUser))
      continue;

    bool isTransparent = run.size() == 1 && isStructuredControlFlow(&op) &&
                         op.getNumResults() == 0 &&
                         nest.getScope(&op.getRegion(0).front()).isExact;
    if (isTransparent) {
      for (Region &region : op.getRegions()) {
        timestamp.back() = getContext().getConstant(position++);
        for (Block &inner : region)
          addBlock(inner, timestamp);
      }
    } else {
      timestamp.back() = getContext().getConstant(position++);
      addStatement(run, timestamp);
    }
    run.clear();
  }
}

/// Where `read` stays in one place while a loop moves `write` past it, as with
/// a pivot, the distance from the one to the other.
static std::optional<isl::pw_aff> getPivotDistance(const isl::pw_aff &write,
                                                   const isl::pw_aff &read,
                                                   const Scope &scope) {
  for (const Counter &counter : llvm::reverse(scope.counters)) {
    if (!read.involves_param(counter.id).is_false())
      break;
    if (write.involves_param(counter.id).is_true())
      return write.sub(read);
  }
  return std::nullopt;
}

/// Whether `statement` only sets scratch buffers that the nest never reads.
bool LoopModel::isOnlyLastNeeded(const Statement &statement) const {
  auto isRead = [&](Operation *user) {
    return isLoad(user) && nest.getRoot().contains(user->getBlock());
  };
  return llvm::all_of(statement.accesses, [&](const Access &access) {
    return !access.isWrite ||
           (access.buffer->isScratch && access.scope == statement.scope &&
            llvm::none_of(access.buffer->memref.getUsers(), isRead));
  });
}

/// Splits the iterations of a loop where `subscript` changes its formula, as
/// one that is clamped to an edge does.
static SmallVector<isl::set> getCases(const isl::pw_aff &subscript,
                                      const Scope &scope) {
  isl::set universe = isl::set::universe(scope.domain.space());
  SmallVector<isl::set> cases;
  if (toUnsigned(subscript.n_piece()) == 2 && !scope.counters.empty())
    subscript.foreach_piece([&](const isl::set &where, const isl::aff &) {
      isl::set side = where.gist(scope.domain);
      if (cases.empty() && involves(side, scope.counters.back().id))
        cases = {side, side.complement()};
      return isl::stat::ok();
    });
  return cases.empty() ? SmallVector<isl::set>{universe} : cases;
}

/// The instances before, at and after a pivot depend on each other, but seldom
/// among themselves. As statements of their own they can run in parallel.
void LoopModel::splitAtPivots(const Statement &statement) {
  const Scope &scope = *statement.scope;
  isl::pw_aff zero = getContext().getConstant(0);
  SmallVector<isl::set> pieces = {scope.domain};
  auto split = [&](ArrayRef<isl::set> sides) {
    SmallVector<isl::set> finer;
    for (const isl::set &piece : pieces)
      for (const isl::set &side : sides)
        if (!piece.is_disjoint(side).is_true())
          finer.push_back(piece.intersect(side));
    if (finer.size() <= kMaxPieces)
      pieces = finer;
  };
  for (const Access &write : statement.accesses)
    for (const Access &read : statement.accesses)
      if (write.isWrite && !read.isWrite && write.buffer == read.buffer &&
          write.scope == &scope && read.scope == &scope && write.isAffine() &&
          read.isAffine())
        for (auto [written, pivot] :
             llvm::zip_equal(write.subscripts, read.subscripts))
          if (auto distance = getPivotDistance(written, pivot, scope))
            split({distance->lt_set(zero), distance->eq_set(zero),
                   distance->gt_set(zero)});
  for (const Access &access : statement.accesses)
    if (access.scope == &scope && access.isAffine() &&
        !access.subscripts.empty())
      split(getCases(access.subscripts.back(), scope));

  for (const isl::set &piece : pieces) {
    Statement &part = statements.emplace_back(statement);
    part.id = getContext().createId("S");
    part.domain =
        piece.unbind_params(makeTuple(part.id, scope.getCounterIds()));
    if (isOnlyLastNeeded(statement))
      part.domain = part.domain.lexmax();
    for (Access &access : part.accesses) {
      for (isl::map *map : {&access.relation, &access.element})
        *map = map->set_domain_tuple(part.id).intersect_domain(part.domain);
      for (isl::pw_aff &subscript : access.subscripts)
        if (!subscript.is_null() && toUnsigned(subscript.n_piece()) > 1)
          subscript = subscript.gist(piece);
    }
  }
}

void LoopModel::addStatement(ArrayRef<Operation *> ops,
                             ArrayRef<isl::pw_aff> timestamp) {
  const Scope &scope = nest.getScope(ops.front()->getBlock());
  // Even a block that never runs is only known not to under its provisos.
  assumptions.trust(scope);
  if (scope.domain.is_empty().is_true())
    return;

  SetVector<Operation *> needed(ops.begin(), ops.end());
  for (unsigned next = 0; next < needed.size(); ++next)
    needed[next]->walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (recomputable.contains(operand.getDefiningOp()))
          needed.insert(operand.getDefiningOp());
    });

  Statement statement;
  statement.id = getContext().createId("S");
  statement.scope = &scope;
  statement.ops = topologicalSort(needed).takeVector();
  statement.timestamp.assign(timestamp.begin(), timestamp.end());
  for (Operation *top : statement.ops)
    addAccesses(top, statement);
  // An opaque op may be left over from a value that is no longer needed.
  if (!statement.hasOpaqueOp ||
      llvm::any_of(statement.accesses, std::mem_fn(&Access::isWrite)))
    splitAtPivots(statement);
}

void LoopModel::addAccesses(Operation *top, Statement &statement) {
  auto isOpaque = [](Operation *op) {
    return isa<CallOpInterface>(op) ||
           (op->getNumRegions() > 0 && !isStructuredControlFlow(op));
  };
  top->walk([&](Operation *op) {
    statement.hasLoop |= isCountedLoop(op);
    statement.hasOpaqueOp |= isOpaque(op);
    if (!isLoad(op) && !isStore(op))
      return;
    Operation *opaque = nullptr;
    for (Operation *inner = op; inner != top; inner = inner->getParentOp())
      if (isOpaque(inner->getParentOp()))
        opaque = inner->getParentOp();
    Operation *place = opaque ? opaque : op;
    statement.accesses.push_back(modelAccess(
        op, statement,
        place == top ? *statement.scope : nest.getScope(place->getBlock()),
        opaque));
  });
}

/// Those of an access in `opaque` are known only if they come from outside it.
static SmallVector<std::optional<Integer>, 0>
getOuterSubscripts(AffineNest &nest, Operation *access, Operation *opaque) {
  if (!opaque)
    return getSubscripts(nest, access);
  auto [map, operands] = getSubscriptMap(access);
  SmallVector<std::optional<Integer>, 0> subscripts(map.getNumResults());
  if (map.isIdentity())
    for (auto [subscript, operand] : llvm::zip(subscripts, operands))
      if (!Loop(opaque).defines(operand))
        subscript = nest.getSigned(operand);
  return subscripts;
}

void LoopModel::assumeWithinRows(Access &access) {
  isl::pw_aff zero = getContext().getConstant(0);
  SmallVector<Value> sizes = notes.splitSizes.lookup(access.buffer->memref);
  for (auto [subscript, size] :
       llvm::zip(llvm::reverse(access.subscripts), llvm::reverse(sizes))) {
    std::optional<Integer> end = nest.getSigned(size);
    if (&subscript == &access.subscripts.back() && !subscript.is_null() && end)
      access.mayLeaveRow = !subscript.ge_set(end->function)
                                .is_disjoint(access.scope->domain)
                                .is_true();
    assumptions.ruleOut(
        subscript.is_null() || !end
            ? getContext().getUniverse()
            : subscript.lt_set(zero).unite(subscript.ge_set(end->function)),
        *access.scope);
  }
}

Operation *LoopModel::findWalkAcrossRows() const {
  auto isSplit = [&](const Access &access) {
    return notes.delinearized.contains(access.buffer->memref);
  };
  auto staysInFirstRow = [&](const Access &access) {
    return !isSplit(access) ||
           (access.isAffine() &&
            areEqual(access.subscripts.end()[-2], getContext().getConstant(0)));
  };
  for (const Statement &statement : statements)
    if (llvm::all_of(statement.accesses, staysInFirstRow))
      for (const Access &access : statement.accesses)
        if (isSplit(access) && access.mayLeaveRow &&
            !access.subscripts.back().is_cst().is_true())
          return access.op;
  return nullptr;
}

Access LoopModel::modelAccess(Operation *op, const Statement &statement,
                              const Scope &scope, Operation *opaque) {
  IslContext &context = getContext();
  const Buffer &buffer = buffers.find(getBufferOperand(op).get())->second;
  Access access{op, &buffer, isStore(op), &scope,
                {}, {},      {},          opaque != nullptr};
  assumptions.trust(scope);
  isl::set touched = scope.domain;
  SmallVector<isl::id> coordinates;
  for (const std::optional<Integer> &integer :
       getOuterSubscripts(nest, op, opaque)) {
    coordinates.push_back(context.createId("e"));
    isl::pw_aff &subscript = access.subscripts.emplace_back();
    if (integer) {
      assumptions.ruleOut(integer->provisos, scope);
      subscript = integer->function;
      touched = touched.intersect(subscript.bind(coordinates.back()));
    }
  }

  assumeWithinRows(access);

  auto toRelation = [&](const isl::set &set) {
    return set.unbind_params(makeTuple(buffer.id, coordinates))
        .unbind_params_insert_domain(
            makeTuple(statement.id, statement.scope->getCounterIds()));
  };
  SmallVector<isl::id> counters = scope.getCounterIds();
  access.element = toRelation(touched);
  access.relation =
      toRelation(projectOut(touched, ArrayRef(counters).drop_front(
                                         statement.scope->counters.size())));
  return access;
}

std::optional<Obstacle> LoopModel::findObstacleToLoop(Operation *loop) {
  if (!nest.getScope(&loop->getRegion(0).front()).isExact)
    return Obstacle{loop, "the bounds or the step are not affine"};
  if (loop->getNumResults() > 0)
    return Obstacle{loop, "it carries a value that is not a scalar"};
  return std::nullopt;
}

std::optional<Obstacle> LoopModel::build(OpaqueTest isOpaque) {
  Operation *root = nest.getRoot().getOp();
  if (!isCountedLoop(root) && !isa<scf::ExecuteRegionOp>(root))
    return Obstacle{root, "its number of iterations is not known ahead"};
  if (std::optional<Obstacle> obstacle = findUnmodelledOp(root, isOpaque))
    return obstacle;
  if (std::optional<Obstacle> obstacle = findBuffers())
    return obstacle;
  Block &body = root->getRegion(0).front();
  for (Operation *loop : isCountedLoop(root)
                             ? SmallVector<Operation *>{root}
                             : llvm::to_vector(llvm::make_pointer_range(body)))
    if (isCountedLoop(loop))
      if (std::optional<Obstacle> obstacle = findObstacleToLoop(loop))
        return obstacle;

  addBlock(body, {});
  if (statements.size() > kMaxStatements)
    return Obstacle{root, "the nest has too many statements"};
  if (llvm::none_of(getBuffers(), [](auto &it) { return it.isWritten; }) ||
      statements.empty())
    return Obstacle{root, "the nest writes nothing"};

  // Generated code does arithmetic on the parameters that the original did not.
  for (const auto &[parameter, id] : nest.getParameters())
    assumptions.assumeModest(parameter);
  return std::nullopt;
}
