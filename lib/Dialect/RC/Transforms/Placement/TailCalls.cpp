//===- TailCalls.cpp - Calls that hand over all they have -----------------===//
//
// A marked call leaves no frame to release anything, so its callee must own all
// its parameters. Callers outside keep the declared signature:
//
//   func @f(%x) { return call @f.tail(%x) }
//   func @f.tail(%x {rc.owned}) { ...; return call @g.tail(%y) {musttail} }
//
// A callee that is only declared, or is a closure, may have no such entry. The
// call then goes to a declaration `@g.jump`, which the lowering defines.
//
//===----------------------------------------------------------------------===//

#include "TailCalls.h"

#include "Usage.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Support/Forks.h"
#include "pare/Support/TailCalls.h"
#include "pare/Support/Walks.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

/// Whether control runs from `call` straight to a return of its results.
static bool isInTailPosition(Operation *call) {
  SmallVector<Value> results(call->getResults());
  auto passOn = [&](ValueRange from, ValueRange to) {
    for (Value &result : results)
      if (auto found = llvm::find(from, result); found != from.end())
        result = to[found - from.begin()];
  };
  DenseSet<Operation *> seen;
  for (Operation *op = call->getNextNode(); op && seen.insert(op).second;) {
    if (isa<func::ReturnOp>(op))
      return llvm::equal(op->getOperands(), results);
    if (auto branch = dyn_cast<cf::BranchOp>(op)) {
      passOn(op->getOperands(), branch.getDest()->getArguments());
      op = &branch.getDest()->front();
    } else if (isYield(op)) {
      passOn(op->getOperands(), op->getParentOp()->getResults());
      op = op->getParentOp()->getNextNode();
    } else {
      break;
    }
  }
  return false;
}

static const char *findObstacle(Operation *call) {
  auto function = dyn_cast_if_present<func::FuncOp>(
      call->getParentOfType<FunctionOpInterface>().getOperation());
  if (!function || !isa<func::CallOp, ApplyOp>(call))
    return "it is no 'func.call' or 'rc.apply' in a 'func.func'";
  if (!isInTailPosition(call))
    return "control does not run from it straight to a return of its results";
  for (Value operand : llvm::make_filter_range(call->getOperands(), isView))
    if (!llvm::is_contained(function.getArguments(), operand))
      return "it passes a memref that is no parameter of its function";
  if (llvm::any_of(call->getResultTypes(), llvm::IsaPred<UnrankedMemRefType>))
    return "its caller has to copy the unranked memref that it returns";
  return nullptr;
}

static const char *findObstacleIn(func::FuncOp function) {
  if (!isImplicit(function) && touchesReferences(function))
    return "its function has references, and is not marked 'rc.implicit'";
  if (holds<LLVM::AllocaOp>(function))
    return "its function has an 'llvm.alloca'";
  return nullptr;
}

namespace {
class Preparer {
public:
  explicit Preparer(SymbolTableCollection &symbols) : symbols(symbols) {}

  /// Moves the body of `function` to its tail entry, and returns that.
  FailureOr<func::FuncOp> split(func::FuncOp function);
  void redirect(Operation *call);
  void giveTailEntry(ClosureOp closure);

private:
  func::FuncOp declare(const Twine &name, FunctionType type,
                       Operation *neighbour);
  func::FuncOp getJump(Operation *user, FunctionType type, Attribute target);
  bool readsResource(Operation *function);

  SymbolTableCollection &symbols;
  DenseMap<Operation *, bool> readers;
  DenseMap<std::tuple<Operation *, Type, Attribute>, func::FuncOp> jumps;
};
} // namespace

func::FuncOp Preparer::declare(const Twine &name, FunctionType type,
                               Operation *neighbour) {
  auto function = func::FuncOp::create(neighbour->getLoc(), name.str(), type);
  function.setPrivate();
  auto unit = UnitAttr::get(type.getContext());
  function->setAttr(kTailConventionAttrName, unit);
  for (auto [position, input] : llvm::enumerate(type.getInputs()))
    if (isNative(input))
      function.setArgAttr(position, RCDialect::kOwnedAttrName, unit);
  symbols.getSymbolTable(neighbour->getParentOp())
      .insert(function, std::next(neighbour->getIterator()));
  return function;
}

FailureOr<func::FuncOp> Preparer::split(func::FuncOp function) {
  std::string name = (function.getName() + kTailEntrySuffix).str();
  func::FuncOp entry = declare(name, function.getFunctionType(), function);
  if (function.isPublic() && entry.getName() != name)
    return function.emitOpError("has marked tail calls, and needs the name @")
           << name << " for them";
  entry.setVisibility(function.getVisibility());
  entry.setNoInline(true);
  if (Attribute mark = function->getAttr(RCDialect::kImplicitAttrName))
    entry->setAttr(RCDialect::kImplicitAttrName, mark);
  entry.getBody().takeBody(function.getBody());
  function->setAttr(kTailEntryAttrName, FlatSymbolRefAttr::get(entry));

  auto builder = OpBuilder::atBlockEnd(function.addEntryBlock());
  auto call = func::CallOp::create(builder, function.getLoc(), entry,
                                   function.getArguments());
  func::ReturnOp::create(builder, function.getLoc(), call.getResults());
  return entry;
}

func::FuncOp Preparer::getJump(Operation *user, FunctionType type,
                               Attribute target) {
  Operation *caller =
      isa<func::FuncOp>(user) ? user : user->getParentOfType<func::FuncOp>();
  func::FuncOp &jump = jumps[{caller->getParentOp(), type, target}];
  if (!jump) {
    auto name = dyn_cast<FlatSymbolRefAttr>(target);
    jump =
        declare((name ? name.getValue() : "closure") + ".jump", type, caller);
    jump->setAttr(kJumpAttrName, target);
  }
  return jump;
}

/// The module that defines the function may have marked calls in it.
void Preparer::giveTailEntry(ClosureOp closure) {
  auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(
      closure, closure.getFunctionAttr());
  if (callee.isExternal() && !callee->hasAttr(kTailEntryAttrName) &&
      llvm::none_of(callee.getResultTypes(), llvm::IsaPred<UnrankedMemRefType>))
    callee->setAttr(kTailEntryAttrName, FlatSymbolRefAttr::get(getJump(
                                            callee, callee.getFunctionType(),
                                            closure.getFunctionAttr())));
}

/// A call that is given a resource's field keeps its release waiting.
bool Preparer::readsResource(Operation *function) {
  auto [entry, isNew] = readers.try_emplace(function, false);
  Layouts layouts(&symbols);
  if (isNew)
    function->walk([&](Operation *op) {
      entry->second |= isa<FieldOp, MatchOp>(op) &&
                       layouts.isResource(op->getOperand(0).getType(), op);
    });
  return entry->second;
}

void Preparer::redirect(Operation *call) {
  OpBuilder builder(call);
  bool isMarked = call->removeAttr(kMustTailAttrName) != nullptr;
  FunctionType type =
      builder.getFunctionType(call->getOperandTypes(), call->getResultTypes());
  FlatSymbolRefAttr target;
  if (auto direct = dyn_cast<func::CallOp>(call)) {
    auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(
        call, direct.getCalleeAttr());
    if (isMarked && callee.isExternal())
      target =
          FlatSymbolRefAttr::get(getJump(call, type, direct.getCalleeAttr()));
    else if (isMarked ||
             (!callee.isExternal() && !findObstacle(call) &&
              !readsResource(call->getParentOfType<func::FuncOp>())))
      target = callee->getAttrOfType<FlatSymbolRefAttr>(kTailEntryAttrName);
  } else if (isMarked) {
    target = FlatSymbolRefAttr::get(getJump(call, type, builder.getUnitAttr()));
  }
  if (!target)
    return;
  auto jump = func::CallOp::create(builder, call->getLoc(), target,
                                   type.getResults(), call->getOperands());
  jump->setAttr(kMustTailAttrName, builder.getUnitAttr());
  call->replaceAllUsesWith(jump);
  call->erase();
}

LogicalResult rc::prepareTailCalls(Operation *root,
                                   SymbolTableCollection &symbols) {
  if (!root->hasTrait<OpTrait::SymbolTable>())
    return success();
  SetVector<func::FuncOp> functions;
  bool hasFailed = false;
  root->walk([&](Operation *call) {
    if (!call->hasAttr(kMustTailAttrName))
      return;
    auto function = call->getParentOfType<FunctionOpInterface>();
    if (function && function->hasAttr(kTailConventionAttrName))
      return;
    const char *obstacle = findObstacle(call);
    if (!obstacle && functions.insert(cast<func::FuncOp>(*function)))
      obstacle = findObstacleIn(functions.back());
    if (obstacle)
      emitError(call->getLoc(), "this call is marked '")
          << kMustTailAttrName << "', but " << obstacle;
    hasFailed |= obstacle != nullptr;
  });
  if (hasFailed)
    return failure();

  Preparer preparer(symbols);
  SmallVector<Operation *> calls;
  for (func::FuncOp function : functions) {
    FailureOr<func::FuncOp> entry = preparer.split(function);
    if (failed(entry))
      return failure();
    entry->walk([&](Operation *op) {
      if (isa<func::CallOp, ApplyOp>(op))
        calls.push_back(op);
    });
  }
  for (Operation *call : calls)
    preparer.redirect(call);
  SmallVector<ClosureOp> closures;
  root->walk([&](ClosureOp closure) { closures.push_back(closure); });
  for (ClosureOp closure : closures)
    preparer.giveTailEntry(closure);
  return success();
}
