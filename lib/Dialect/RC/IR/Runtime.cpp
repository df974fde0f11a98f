//===- Runtime.cpp - How rc ops map to a foreign runtime ------------------===//

#include "pare/Dialect/RC/IR/Runtime.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::pare::rc;

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

ArrayRef<RuntimeFunction> pare::rc::getRuntimeFunctions() {
  using enum RuntimeFunction::Result;
  // Of the forms of one op, those with more flags come first.
  // clang-format off
  static constexpr RuntimeFunction functions[] = {
    {"retain_returned",             "rc.retain",       {"returned"},              1, Optional},
    {"retain",                      "rc.retain",       {},                        1, Optional},
    {"release",                     "rc.release",      {},                        1, None},
    {"retain_autorelease_returned", "rc.autorelease",  {"retaining", "returned"}, 1, Optional},
    {"retain_autorelease",          "rc.autorelease",  {"retaining"},             1, Optional},
    {"autorelease_returned",        "rc.autorelease",  {"returned"},              1, Optional},
    {"autorelease",                 "rc.autorelease",  {},                        1, Optional},
    {"claim",                       "rc.claim",        {},                        1, Optional},
    {"retain_block",                "rc.retain_block", {},                        1, Required},
    {"pool_push",                   "rc.pool.push",    {},                        0, Required},
    {"pool_pop",                    "rc.pool.pop",     {},                        1, None},
    {"weak_init",                   "rc.weak.store",   {"first"},                 2, Optional},
    {"weak_store",                  "rc.weak.store",   {},                        2, Optional},
    {"weak_load_retained",          "rc.weak.load",    {"retained"},              1, Required},
    {"weak_load",                   "rc.weak.load",    {},                        1, Required},
    {"weak_destroy",                "rc.weak.destroy", {},                        1, None},
    {"store_strong",                "",                {},                        2, None},
  };
  // clang-format on
  return functions;
}

const RuntimeFunction *pare::rc::findRuntimeFunction(StringRef name) {
  for (const RuntimeFunction &function : getRuntimeFunctions())
    if (function.name == name)
      return &function;
  return nullptr;
}

bool pare::rc::isForeign(Operation *op) {
  if (isa<RetainOp, ReleaseOp>(op))
    return isa<LLVM::LLVMPointerType>(op->getOperand(0).getType());
  return isa<AutoreleaseOp, ClaimOp, RetainBlockOp, PoolPushOp, PoolPopOp,
             WeakStoreOp, WeakLoadOp, WeakDestroyOp>(op);
}

const RuntimeFunction &pare::rc::getRuntimeFunction(Operation *op) {
  assert(isForeign(op) && "only a foreign op stands for a call");
  return *llvm::find_if(getRuntimeFunctions(), [&](const auto &function) {
    return function.opName == op->getName().getStringRef() &&
           llvm::all_of(function.flags, [&](StringRef flag) {
             return flag.empty() || op->getAttr(flag);
           });
  });
}

RuntimeAttr pare::rc::getRuntime(Operation *op) {
  return op->getAttrOfType<RuntimeAttr>("runtime");
}

Value pare::rc::stripForwarding(Value pointer) {
  // In unreachable code, a value may be defined by itself.
  constexpr unsigned kMaxDepth = 64;
  for (unsigned depth = 0; depth < kMaxDepth; ++depth) {
    Operation *op = pointer.getDefiningOp();
    if (!isa_and_present<RetainOp, AutoreleaseOp, ClaimOp>(op))
      break;
    pointer = op->getOperand(0);
  }
  return pointer;
}

void pare::rc::eraseForwarding(Operation *op) {
  if (op->getNumResults() != 0)
    op->getResult(0).replaceAllUsesWith(op->getOperands().back());
  op->erase();
}

LogicalResult RuntimeAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                  DictionaryAttr functions, bool, bool, bool,
                                  bool) {
  for (NamedAttribute function : functions) {
    if (!findRuntimeFunction(function.getName()))
      return emitError() << function.getName()
                         << " is no function of a runtime";
    if (!isa<FlatSymbolRefAttr>(function.getValue()))
      return emitError() << "expected a symbol for " << function.getName();
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

static LogicalResult verifyCountOp(Operation *op) {
  Type type = op->getOperand(0).getType();
  if (isNative(type) &&
      (getRuntime(op) || op->getAttr("callee") || op->getAttr("returned")))
    return op->emitOpError("stands for no call of a runtime, since ")
           << type << " is native";
  if (op->getNumResults() != 0 && op->getResult(0).getType() != type)
    return op->emitOpError("must yield the type of its operand, ") << type;
  return success();
}

LogicalResult RetainOp::verify() { return verifyCountOp(*this); }
LogicalResult ReleaseOp::verify() { return verifyCountOp(*this); }
LogicalResult AutoreleaseOp::verify() { return verifyCountOp(*this); }
LogicalResult ClaimOp::verify() { return verifyCountOp(*this); }

LogicalResult WeakStoreOp::verify() {
  if (getStored() && getStored().getType() != getObject().getType())
    return emitOpError("must yield the type of its object, ")
           << getObject().getType();
  return success();
}

//===----------------------------------------------------------------------===//
// rc.role
//===----------------------------------------------------------------------===//

static constexpr StringRef kRoleNames[] = {
    "ignores", "casts", "borrows", "forwards", "creates", "tests", "counts"};

StringRef pare::rc::getRoleName(Role role) {
  return kRoleNames[static_cast<unsigned>(role)];
}

std::optional<Role> pare::rc::findRole(StringRef name) {
  const StringRef *found = llvm::find(kRoleNames, name);
  if (found == std::end(kRoleNames))
    return std::nullopt;
  return static_cast<Role>(found - kRoleNames);
}

std::optional<Role> pare::rc::getRole(Operation *op) {
  auto name = dyn_cast_if_present<StringAttr>(
      op->getDiscardableAttr(RCDialect::kRoleAttrName));
  return name ? findRole(name) : std::nullopt;
}

LogicalResult pare::rc::verifyRole(Operation *op) {
  if (!isa<CallOpInterface, FunctionOpInterface, LLVM::CallIntrinsicOp>(op))
    return op->emitOpError("may have 'rc.role' only if it is a call or a "
                           "function");
  if (!getRole(op))
    return op->emitOpError("expects 'rc.role' to be one of: ")
           << llvm::join(ArrayRef(kRoleNames), ", ");
  return success();
}
