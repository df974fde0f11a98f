//===- Reproducer.cpp - The slice of the IR that a claim needs ------------===//

#include "Reproducer.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/RegionUtils.h"
#include "pare/Interfaces/Interfaces.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::proofs;

static void forEachSymbolUse(Operation *scope,
                             function_ref<void(Operation *, StringAttr)> use) {
  scope->walk([&](Operation *op) {
    op->getAttrDictionary().walk(
        [&](SymbolRefAttr symbol) { use(op, symbol.getRootReference()); });
  });
}

SmallVector<Operation *> proofs::getUsers(Operation *function,
                                          Operation *root) {
  SmallVector<Operation *> users;
  if (auto symbol = dyn_cast<SymbolOpInterface>(function);
      symbol && function != root)
    forEachSymbolUse(
        function->getParentOp(), [&](Operation *op, StringAttr name) {
          if (name == symbol.getNameAttr() &&
              SymbolTable::lookupNearestSymbolFrom(op, name) == function)
            users.push_back(op);
        });
  return users;
}

static SmallVector<Value *> getValues(Claim &claim) {
  SmallVector<Value *> values;
  std::visit(
      [&](auto &statement) {
        if constexpr (requires { statement.value; })
          values = {&statement.value};
        else
          values = {&statement.lhs, &statement.rhs};
      },
      claim.statement);
  if (claim.given)
    values.push_back(&claim.given->value);
  return values;
}

//===----------------------------------------------------------------------===//
// Slicing
//===----------------------------------------------------------------------===//

/// Ends each block of `body` from which none of `points` can be reached.
static void cutDeadEnds(Region &body, ArrayRef<Operation *> points) {
  llvm::SetVector<Block *> leading;
  for (Operation *point : points)
    if (Operation *outer = body.findAncestorOpInRegion(*point))
      leading.insert(outer->getBlock());
  for (size_t i = 0; i < leading.size(); ++i)
    leading.insert_range(leading[i]->getPredecessors());

  IRRewriter rewriter(body.getContext());
  for (Block &block : body) {
    Operation *last = block.getTerminator();
    if (llvm::is_contained(points, last) || !last->use_empty() ||
        llvm::any_of(last->getSuccessors(),
                     [&](Block *next) { return leading.contains(next); }))
      continue;
    rewriter.setInsertionPoint(last);
    if (isa<LLVM::LLVMFuncOp>(body.getParentOp()))
      LLVM::UnreachableOp::create(rewriter, last->getLoc());
    else
      ub::UnreachableOp::create(rewriter, last->getLoc());
    last->erase();
  }
  (void)eraseUnreachableBlocks(rewriter, body);
}

static bool isFact(Operation *op) {
  return isa<cf::AssertOp, LLVM::AssumeOp, LLVM::Trap, LLVM::UBSanTrap>(op) ||
         getDeclaredAssertion(op) || hasEffect<MemoryEffects::Allocate>(op);
}

/// Puts ops in one class if a value other than a constant links them.
static llvm::EquivalenceClasses<const void *> relate(Operation *function) {
  llvm::EquivalenceClasses<const void *> classes;
  function->walk([&](Operation *op) {
    classes.insert(op);
    if (op == function || op->hasTrait<OpTrait::ConstantLike>())
      return;
    auto link = [&](ValueRange values) {
      for (Value value : values)
        if (!matchPattern(value, m_Constant()))
          classes.unionSets(op, value.getAsOpaquePointer());
    };
    link(op->getOperands());
    link(op->getResults());
    for (Region &region : op->getRegions())
      if (!region.empty())
        link(region.getArguments());
    for (Block *successor : op->getSuccessors())
      link(successor->getArguments());
    if (op->hasTrait<OpTrait::IsTerminator>() && op->getParentOp() != function)
      classes.unionSets(op, op->getParentOp());
  });
  return classes;
}

/// Keeps `points`, `values`, the related checks that come before a point, and
/// the control flow and the operands that those need.
static void slice(Operation *function, ArrayRef<Operation *> points,
                  ArrayRef<Value *> values) {
  if (isa<func::FuncOp, LLVM::LLVMFuncOp>(function))
    cutDeadEnds(function->getRegion(0), points);
  llvm::SetVector<Operation *> kept(llvm::from_range, points);
  for (Value *value : values)
    if (Operation *source = value->getDefiningOp())
      kept.insert(source);
  auto classes = relate(function);
  DominanceInfo dominance;
  function->walk([&](Operation *op) {
    auto bearsOn = [&](Operation *point) {
      return classes.isEquivalent(op, point) &&
             !dominance.properlyDominates(point, op);
    };
    if (isa<LLVM::LandingpadOp>(op) ||
        (isFact(op) && llvm::any_of(points, bearsOn)))
      kept.insert(op);
  });

  for (size_t i = 0; i < kept.size(); ++i) {
    Operation *op = kept[i];
    if (op != function)
      kept.insert(op->getParentOp());
    for (Value operand : op->getOperands())
      if (Operation *source = operand.getDefiningOp())
        kept.insert(source);
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (block.mightHaveTerminator())
          kept.insert(block.getTerminator());
  }
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (kept.contains(op))
      return WalkResult::advance();
    op->dropAllDefinedValueUses();
    op->erase();
    return WalkResult::skip();
  });
}

//===----------------------------------------------------------------------===//
// Copying
//===----------------------------------------------------------------------===//

static Operation *copyDeclaration(Operation *symbol) {
  if (!isa<func::FuncOp, LLVM::LLVMFuncOp>(symbol))
    return symbol->clone();
  Operation *copy = symbol->cloneWithoutRegions();
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(copy)) {
    function.setLinkage(LLVM::Linkage::External);
    function.removeComdatAttr();
  } else {
    cast<func::FuncOp>(copy).setPrivate();
  }
  return copy;
}

/// Copies into `body` the symbols of `table` that it uses and lacks.
static void addSymbols(Operation *table, Block &body) {
  DenseSet<StringAttr> names;
  for (auto symbol : body.getOps<SymbolOpInterface>())
    names.insert(symbol.getNameAttr());
  for (Operation &op : body)
    forEachSymbolUse(&op, [&](Operation *, StringAttr name) {
      if (names.insert(name).second)
        if (Operation *symbol = SymbolTable::lookupSymbolIn(table, name))
          body.push_back(copyDeclaration(symbol));
    });
}

static Operation *copyEmptyTable(Operation *table) {
  Operation *copy = table->cloneWithoutRegions();
  copy->getRegion(0).emplaceBlock();
  return copy;
}

/// The child of the nearest symbol table that holds `op`.
static Operation *getTopLevelOp(Operation *op) {
  while (op->getParentOp() &&
         !op->getParentOp()->hasTrait<OpTrait::SymbolTable>())
    op = op->getParentOp();
  return op;
}

/// Returns the copy, to which `claim` then refers.
static OwningOpRef<Operation *> copy(Operation *root, Claim &claim,
                                     bool withCallers, bool isSliced) {
  Operation *first = getTopLevelOp(claim.point), *table = first->getParentOp();
  IRMapping mapping;
  auto remap = [&] {
    claim.point = mapping.lookup(claim.point);
    for (Value *value : getValues(claim))
      *value = mapping.lookup(*value);
  };
  if (!table || !isa<FunctionOpInterface>(first) || !root->isAncestor(first)) {
    Operation *whole = root->clone(mapping);
    remap();
    return whole;
  }

  llvm::MapVector<Operation *, SmallVector<Operation *>> points;
  points[first] = {claim.point};
  for (size_t i = 0; withCallers && i < points.size(); ++i) {
    Operation *callee = points.begin()[i].first;
    if (callee->getParentOp() == table && mayBeClosed(callee))
      for (Operation *user : getUsers(callee, root))
        points[getTopLevelOp(user)].push_back(user);
  }
  Operation *result = copyEmptyTable(table);
  Block &body = result->getRegion(0).front();
  for (Operation *function : llvm::make_first_range(points))
    body.push_back(function->clone(mapping));
  remap();
  for (auto [function, own] :
       llvm::zip(body, llvm::make_second_range(points))) {
    for (Operation *&point : own)
      point = mapping.lookup(point);
    if (isSliced)
      slice(&function, own,
            &function == &body.front() ? getValues(claim)
                                       : SmallVector<Value *>());
  }
  addSymbols(table, body);

  while ((table = table->getParentOp()) &&
         table->hasTrait<OpTrait::SymbolTable>()) {
    Operation *outer = copyEmptyTable(table);
    outer->getRegion(0).front().push_back(result);
    result = outer;
  }
  return result;
}

bool proofs::mayBeClosed(Operation *op) {
  if (op->hasAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName()))
    return false;
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(op))
    return function.getLinkage() == LLVM::Linkage::Internal ||
           function.getLinkage() == LLVM::Linkage::Private;
  auto symbol = dyn_cast<SymbolOpInterface>(op);
  return symbol && symbol.isPrivate();
}

OwningOpRef<Operation *> proofs::makeReproducer(Operation *root,
                                                const Claim &claim,
                                                StringRef label,
                                                Prover prover) {
  OwningOpRef<Operation *> result;
  Claim copied = claim;
  auto attempt = [&](bool withCallers, bool isSliced) {
    copied = claim;
    result = copy(root, copied, withCallers, isSliced);
    return !isSliced || prover(result.get(), copied);
  };
  if (!attempt(/*withCallers=*/false, /*isSliced=*/true) &&
      !(mayBeClosed(getTopLevelOp(claim.point)) &&
        attempt(/*withCallers=*/true, /*isSliced=*/true)))
    attempt(/*withCallers=*/true, /*isSliced=*/false);
  copied.point->setLoc(NameLoc::get(StringAttr::get(root->getContext(), label),
                                    copied.point->getLoc()));
  return result;
}
