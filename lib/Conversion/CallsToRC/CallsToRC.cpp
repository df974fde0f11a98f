//===- CallsToRC.cpp - From a runtime's calls to rc -----------------------===//
//
// An op keeps the attributes of its call as discardable ones, so that lowering
// can put them back.
//
//===----------------------------------------------------------------------===//

#include "pare/Conversion/CallsToRC/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Dialect/RC/IR/Presets.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Remarks.h"

namespace mlir::pare {
#define GEN_PASS_DEF_CONVERTCALLSTORCPASS
#include "pare/Conversion/CallsToRC/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

static constexpr Remarks remarks("convert-calls-to-rc");

namespace {
class Raiser {
public:
  explicit Raiser(const RuntimeDescription &description)
      : description(description) {}

  /// Returns the number of calls that became ops.
  FailureOr<uint64_t> run(ModuleOp module);

private:
  LogicalResult visit(Operation *call, StringRef symbol, StringRef kind);
  void raise(Operation *call, StringRef symbol,
             const RuntimeFunction &function);

  const RuntimeDescription &description;
  RuntimeAttr runtime;
  uint64_t numRaised = 0;
};

struct ConvertCallsToRC
    : pare::impl::ConvertCallsToRCPassBase<ConvertCallsToRC> {
  using Base::Base;
  FailureOr<RuntimeDescription> describe();
  void runOnOperation() override;
};
} // namespace

/// Empty unless `op` is a direct call.
static StringRef getCalledSymbol(Operation *op) {
  if (auto intrinsic = dyn_cast<LLVM::CallIntrinsicOp>(op))
    return intrinsic.getIntrin();
  auto call = dyn_cast<CallOpInterface>(op);
  auto symbol =
      call ? dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee())
           : SymbolRefAttr();
  return isa_and_present<FlatSymbolRefAttr>(symbol)
             ? symbol.getRootReference().getValue()
             : StringRef();
}

static bool isPointer(Type type) { return isa<LLVM::LLVMPointerType>(type); }

/// Whether the result of `call` is what that of the op would be.
static bool hasFittingResult(Operation *call, const RuntimeFunction &function) {
  if (call->getNumResults() != 1)
    return false;
  Type type = call->getResult(0).getType();
  if (function.result == RuntimeFunction::Result::Optional)
    return type == call->getOperands().back().getType();
  return function.result == RuntimeFunction::Result::Required &&
         isPointer(type);
}

/// Says what an op could not give back, if anything.
static StringRef findObstacle(Operation *call,
                              const RuntimeFunction &function) {
  if (!isa<func::CallOp, LLVM::CallOp, LLVM::CallIntrinsicOp>(call))
    return "only plain calls are raised";
  if (hasOperandBundles(call))
    return "it has operand bundles";
  auto plain = dyn_cast<LLVM::CallOp>(call);
  if ((plain && plain.getTailCallKind() == LLVM::TailCallKind::MustTail) ||
      call->getAttr(carried::tail) ==
          StringAttr::get(call->getContext(), "musttail"))
    return "it must stay a tail call";
  if (call->getNumOperands() != function.numOperands)
    return "it has more arguments than the op";
  if (!hasFittingResult(call, function) &&
      (!call->use_empty() ||
       function.result == RuntimeFunction::Result::Required))
    return "its result is not the op's";
  return {};
}

/// Whether the callee and the op's operands do not already imply `attribute`.
static bool isWorthKeeping(NamedAttribute attribute) {
  if (auto tail = dyn_cast<LLVM::TailCallKindAttr>(attribute.getValue()))
    return tail.getTailCallKind() != LLVM::TailCallKind::None;
  return !llvm::is_contained({"CConv", "callee", "fastmathFlags", "intrin",
                              "op_bundle_sizes", "op_bundle_tags",
                              "operandSegmentSizes"},
                             attribute.getName().getValue());
}

void Raiser::raise(Operation *call, StringRef symbol,
                   const RuntimeFunction &function) {
  OpBuilder builder(call);
  OperationState state(call->getLoc(), function.opName);
  state.addOperands(call->getOperands());
  if (hasFittingResult(call, function))
    state.addTypes(call->getResultTypes());
  Operation *op = builder.create(state);

  for (NamedAttribute attribute : call->getAttrDictionary())
    if (isWorthKeeping(attribute))
      op->setAttr(attribute.getName(), attribute.getValue());
  for (StringRef flag : function.flags)
    if (!flag.empty())
      op->setAttr(flag, builder.getUnitAttr());
  op->setAttr("runtime", runtime);
  auto callee = FlatSymbolRefAttr::get(call->getContext(), symbol);
  if (runtime.getFunctions().get(function.name) != callee)
    op->setAttr("callee", callee);
  if (auto release = dyn_cast<ReleaseOp>(op))
    release.setPrecise(description.isPrecise &&
                       !hasLLVMMetadata(op, kImpreciseMetadata));

  if (op->getNumResults() != 0)
    call->replaceAllUsesWith(op);
  call->erase();
  ++numRaised;
}

LogicalResult Raiser::visit(Operation *call, StringRef symbol, StringRef kind) {
  auto setRole = [&](StringRef role) {
    call->setAttr(RCDialect::kRoleAttrName,
                  StringAttr::get(call->getContext(), role));
    return success();
  };
  const RuntimeFunction *function = findRuntimeFunction(kind);
  if (!function)
    return setRole(kind);

  if (call->getNumOperands() < function->numOperands ||
      !llvm::all_of(
          call->getOperands().take_front(function->numOperands).getTypes(),
          isPointer))
    return call->emitError() << "'" << symbol << "' is named as the runtime's "
                             << kind << ", so it must take "
                             << function->numOperands << " of '!llvm.ptr'";
  if (function->opName.empty())
    return success();
  if (StringRef obstacle = findObstacle(call, *function); !obstacle.empty()) {
    remarks.missed(call, "NotRaised", "this call stays, since " + obstacle);
    return setRole(getRoleName(Role::Counts));
  }
  raise(call, symbol, *function);
  return success();
}

FailureOr<uint64_t> Raiser::run(ModuleOp module) {
  llvm::StringMap<StringRef> kinds;
  for (const auto &[kind, symbol] : description.entries)
    if (StringRef known = kinds.try_emplace(symbol, kind).first->second;
        known != kind)
      return emitError(module.getLoc())
             << "'" << symbol << "' is named as both " << known << " and "
             << kind;

  SmallVector<Operation *> calls, inertGlobals;
  module.walk([&](Operation *op) {
    if (isa<LLVM::GlobalOp>(op) && description.isArc &&
        hasLLVMAttribute(op, "objc_arc_inert"))
      inertGlobals.push_back(op);
    if (StringRef symbol = getCalledSymbol(op);
        !symbol.empty() && kinds.contains(symbol))
      calls.push_back(op);
  });
  if (calls.empty())
    return 0;

  MLIRContext *context = module.getContext();
  context->loadDialect<RCDialect>();
  runtime = description.getAttr(context);
  for (Operation *global : inertGlobals)
    global->setAttr(RCDialect::kInertAttrName, UnitAttr::get(context));
  for (Operation *call : calls) {
    StringRef symbol = getCalledSymbol(call);
    if (failed(visit(call, symbol, kinds.at(symbol))))
      return failure();
  }
  return numRaised;
}

LogicalResult pare::raiseObjCIntrinsics(ModuleOp module) {
  return Raiser(describeObjCIntrinsics()).run(module);
}

FailureOr<RuntimeDescription> ConvertCallsToRC::describe() {
  Location loc = getOperation().getLoc();
  if (runtime.empty() && (retain.empty() || release.empty()))
    return emitError(loc, "--convert-calls-to-rc needs a 'runtime', or both "
                          "'retain' and 'release'");
  FailureOr<RuntimeDescription> description =
      runtime.empty() ? RuntimeDescription() : getPreset(runtime, loc);
  if (failed(description))
    return failure();

  auto add = [&](StringRef kind, const ListOption<std::string> &symbols) {
    for (const std::string &symbol : symbols)
      if (!symbol.empty())
        description->add(kind, symbol);
  };
  add("retain", retain);
  add("release", release);
  add(getRoleName(Role::Borrows), borrow);
  add(getRoleName(Role::Forwards), forward);
  add(getRoleName(Role::Casts), cast);
  add(getRoleName(Role::Creates), create);
  add(getRoleName(Role::Tests), test);
  if (precise.hasValue())
    description->isPrecise = precise;
  if (borrowedParameters.hasValue())
    description->borrowsParameters = borrowedParameters;
  if (arc.hasValue())
    description->isArc = arc;
  return description;
}

void ConvertCallsToRC::runOnOperation() {
  FailureOr<RuntimeDescription> description = describe();
  if (failed(description))
    return signalPassFailure();
  FailureOr<uint64_t> count = Raiser(*description).run(getOperation());
  if (failed(count))
    return signalPassFailure();
  numRaised += *count;
}
