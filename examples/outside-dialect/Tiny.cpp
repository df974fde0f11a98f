//===- Tiny.cpp - A language of integers and arrays -----------------------===//

#include "Tiny.h"

#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tiny;

#include "TinyDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "TinyTypes.cpp.inc"

#define GET_OP_CLASSES
#include "TinyOps.cpp.inc"

void TinyDialect::initialize() {
  addTypes<ArrayType>();
  addOperations<
#define GET_OP_LIST
#include "TinyOps.cpp.inc"
      >();
}

Operation *TinyDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                            Type type, Location loc) {
  auto number = dyn_cast<IntegerAttr>(value);
  if (!number || !type.isSignlessInteger(64))
    return nullptr;
  return ConstantOp::create(builder, loc, type, number);
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValueAttr(); }

std::optional<pare::ArithmeticKind> AddOp::getArithmeticKind() {
  if (getSaturating())
    return std::nullopt;
  return pare::ArithmeticKind::Add;
}

ParseResult FuncOp::parse(OpAsmParser &parser, OperationState &state) {
  auto makeType = [](Builder &builder, ArrayRef<Type> parameters,
                     ArrayRef<Type> results, auto, auto &) {
    return builder.getFunctionType(parameters, results);
  };
  return function_interface_impl::parseFunctionOp(
      parser, state, /*allowVariadic=*/false,
      getFunctionTypeAttrName(state.name), makeType,
      getArgAttrsAttrName(state.name), getResAttrsAttrName(state.name));
}

void FuncOp::print(OpAsmPrinter &printer) {
  function_interface_impl::printFunctionOp(
      printer, *this, /*isVariadic=*/false, getFunctionTypeAttrName(),
      getArgAttrsAttrName(), getResAttrsAttrName());
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto callee = symbols.lookupNearestSymbolFrom<FuncOp>(*this, getCalleeAttr());
  if (!callee || !llvm::equal(getOperandTypes(), callee.getArgumentTypes()) ||
      !llvm::equal(getResultTypes(), callee.getResultTypes()))
    return emitOpError("names no function of its type");
  return success();
}

LogicalResult ReturnOp::verify() {
  if (!llvm::equal(getOperandTypes(), getParentOp().getResultTypes()))
    return emitOpError("does not match the results of its function");
  return success();
}

void IfOp::getSuccessorRegions(RegionBranchPoint from,
                               SmallVectorImpl<RegionSuccessor> &next) {
  if (from.isParent())
    return getEntrySuccessorRegions(Attribute(), next);
  next.emplace_back(getOperation(), getValues());
}

/// Pare learns from this which arm goes with which value of the condition.
void IfOp::getEntrySuccessorRegions(ArrayRef<Attribute> operands,
                                    SmallVectorImpl<RegionSuccessor> &next) {
  auto known = dyn_cast_if_present<BoolAttr>(operands.front());
  for (Region *arm : getRegions())
    if (!known || known.getValue() == (arm == &getThenRegion()))
      next.emplace_back(arm);
}
