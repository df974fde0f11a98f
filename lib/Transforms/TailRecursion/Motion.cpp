//===- Motion.cpp - Which ops may run ahead of a call ---------------------===//
//
// An op that moves ahead of a recursive call overtakes all that the deeper
// levels do. That cannot be seen if it has no effect, reads nothing that they
// write, and either cannot fault or was sure to run anyway.
//
//===----------------------------------------------------------------------===//

#include "Motion.h"

#include "Forks.h"
#include "Releases.h"
#include "Sources.h"

#include "pare/Support/Speculation.h"
#include "pare/Support/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

std::optional<std::string> Motion::admit(Operation *op) {
  if (const char *obstacle = findObstacle(op))
    return llvm::formatv("'{0}' follows it and {1}", op->getName(), obstacle);
  tail.independentOps.push_back(op);
  return std::nullopt;
}

static bool isHarmless(Operation *op) {
  WalkResult search = op->walk([](Operation *inner) {
    return WalkResult(
        success((isSafeToHoist(inner) && !makesStackDescriptor(inner)) ||
                isFork(inner) || isYield(inner)));
  });
  return !search.wasInterrupted();
}

/// Whether a field of the same constructor is read just ahead of the call.
static bool wasMatched(rc::FieldOp field, const TailCall &tail) {
  Operation *call = tail.call;
  return llvm::any_of(
      tail.resolve(field.getObject()).getUsers(), [&](Operation *user) {
        auto earlier = dyn_cast<rc::FieldOp>(user);
        return earlier && earlier.getConstructor() == field.getConstructor() &&
               user->getBlock() == call->getBlock() &&
               user->isBeforeInBlock(call);
      });
}

const char *Motion::findObstacle(Operation *op) {
  if (isHarmless(op) || onlyHolds(op))
    return nullptr;
  if (isa<rc::ReleaseOp, rc::UnpackOp>(op))
    return findObstacleToRelease(op, tail);

  Behaviours &behaviours = program.behaviours;
  Behaviour recursion = behaviours.describe(tail.call);
  auto findFault = [&]() -> const char * {
    return (recursion.mayLeave || recursion.onlyFailure) && !cannotFault(op)
               ? "might fault in a run where the call does not return"
               : nullptr;
  };
  // Nothing changes a field.
  if (isa<rc::FieldOp, rc::UnboxOp>(op))
    return findFault();
  // Whichever level fails first, it fails alike.
  if (isa<cf::AssertOp>(op))
    return recursion.isObservable || recursion.mayLeave
               ? "would fail ahead of the call's effects or other checks"
               : nullptr;

  WalkResult search = op->walk([&](Operation *inner) {
    return WalkResult(failure(
        allocatesOnStack(inner) || makesStackDescriptor(inner) ||
        hasEffect<MemoryEffects::Write>(inner) ||
        hasEffect<MemoryEffects::Free>(inner) || mayChangeCounts(inner) ||
        behaviours.areInOneCycle(tail.caller, program.calls.getCallee(inner))));
  });
  Behaviour own = behaviours.describe(op);
  if (search.wasInterrupted() || own.isObservable || own.mayLeave ||
      own.onlyFailure)
    return "cannot run ahead of it";
  if (const char *obstacle =
          own.reads ? findObstacleToRead(op, recursion) : nullptr)
    return obstacle;
  return findFault();
}

const char *Motion::findObstacleToRead(Operation *op,
                                       const Behaviour &recursion) {
  if (!recursion.writesAnywhere && recursion.writtenGlobals.empty())
    return nullptr;
  // A call that can reach a slot of its caller stays anyway.
  auto isUnchanged = [&](Value base) {
    Operation *source = base.getDefiningOp();
    if (source && allocatesOnStack(source))
      return true;
    Operation *global = findGlobal(base, program.calls.symbols);
    return global && (global->hasAttr("constant") ||
                      (!recursion.writesAnywhere &&
                       !recursion.writtenGlobals.contains(global)));
  };
  return isa<memref::LoadOp, LLVM::LoadOp>(op) &&
                 llvm::all_of(findBases(tail.resolve(op->getOperand(0))),
                              isUnchanged)
             ? nullptr
             : "reads what the call may write";
}

bool Motion::isChecked(Value value, arith::CmpIPredicate predicate,
                       function_ref<bool(Value)> isLimit) const {
  return llvm::any_of(tail.independentOps, [&](Operation *op) {
    auto check = dyn_cast<cf::AssertOp>(op);
    auto compare =
        check ? check.getArg().getDefiningOp<arith::CmpIOp>() : nullptr;
    if (!compare)
      return false;
    Value lhs = compare.getLhs(), rhs = compare.getRhs();
    arith::CmpIPredicate found = compare.getPredicate();
    // Canonicalization puts a constant on the right.
    if (found == arith::CmpIPredicate::ugt) {
      found = arith::CmpIPredicate::ult;
      std::swap(lhs, rhs);
    }
    return found == predicate && tail.resolve(lhs) == value && isLimit(rhs);
  });
}

bool Motion::isInBounds(Value buffer, unsigned dimension, Value index) const {
  int64_t size = cast<MemRefType>(buffer.getType()).getDimSize(dimension);
  if (std::optional<int64_t> constant = getConstantIntValue(index);
      constant && *constant >= 0 && *constant < size)
    return true;
  auto isSize = [&](Value limit) {
    if (auto dim = limit.getDefiningOp<memref::DimOp>())
      return tail.resolve(dim.getSource()) == buffer &&
             dim.getConstantIndex() == dimension;
    auto view = buffer.getDefiningOp<rc::ArrayViewOp>();
    if (auto length = limit.getDefiningOp<rc::ArrayLengthOp>())
      return view && view->getOperand(0) == length->getOperand(0);
    return size >= 0 && getConstantIntValue(limit) == size;
  };
  return isChecked(index, arith::CmpIPredicate::ult, isSize);
}

static bool isDereferenceable(Value address, LLVM::LoadOp load,
                              SymbolTableCollection &symbols) {
  Type type = load.getType();
  DataLayout layout = DataLayout::closest(load);
  uint64_t natural = layout.getTypeABIAlignment(type);
  auto isAligned = [&](std::optional<uint64_t> alignment) {
    return alignment.value_or(natural) >= load.getAlignment().value_or(natural);
  };
  if (auto slot = address.getDefiningOp<LLVM::AllocaOp>())
    return slot.getElemType() == type && isAligned(slot.getAlignment()) &&
           getConstantIntValue(slot.getArraySize()) == 1;
  if (auto global =
          dyn_cast_if_present<LLVM::GlobalOp>(findGlobal(address, symbols)))
    return global.getType() == type && isAligned(global.getAlignment()) &&
           global.getLinkage() != LLVM::Linkage::ExternWeak;
  // MLIR and LLVM may lay out an aggregate differently.
  if (!isParameter(address) ||
      isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(type))
    return false;
  auto getNumber = [&](StringRef name) -> uint64_t {
    auto number = load->getParentOfType<FunctionOpInterface>()
                      .getArgAttrOfType<IntegerAttr>(
                          cast<BlockArgument>(address).getArgNumber(), name);
    return number ? number.getInt() : 0;
  };
  llvm::TypeSize size = layout.getTypeSize(type);
  return size.isFixed() &&
         getNumber(LLVM::LLVMDialect::getDereferenceableAttrName()) >= size &&
         isAligned(std::max<uint64_t>(
             getNumber(LLVM::LLVMDialect::getAlignAttrName()), 1));
}

bool Motion::cannotFault(Operation *op) const {
  if (auto field = dyn_cast<rc::FieldOp>(op))
    return wasMatched(field, tail);
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    return isDereferenceable(tail.resolve(load.getAddr()), load,
                             program.calls.symbols);
  if (isa<arith::DivUIOp, arith::RemUIOp>(op))
    return isChecked(tail.resolve(op->getOperand(1)), arith::CmpIPredicate::ne,
                     [](Value limit) { return isZeroInteger(limit); });
  auto load = dyn_cast<memref::LoadOp>(op);
  if (!load)
    return false;
  // A view may have been made larger than its memory.
  Value buffer = tail.resolve(load.getMemRef());
  if (!isParameter(buffer) &&
      !isa_and_present<memref::AllocaOp, memref::GetGlobalOp, rc::ArrayViewOp>(
          buffer.getDefiningOp()))
    return false;
  return llvm::all_of(llvm::enumerate(load.getIndices()), [&](auto index) {
    return isInBounds(buffer, index.index(), tail.resolve(index.value()));
  });
}
