//===- Printing.cpp - Text and bytecode -----------------------------------===//

#include "Bindings.h"
#include "Trees.h"

using namespace pare::python;
using namespace pare::python::ir;

/// The printer verifies the IR around `op`, to fall back to the generic form.
static bool canVerifyAround(MlirOperation op) {
  return isVerifiable(getRoot(op));
}

namespace {
struct Flags {
  explicit Flags(MlirOperation op) {
    if (!canVerifyAround(op))
      mlirOpPrintingFlagsPrintGenericOpForm(raw);
  }
  Flags(const Flags &) = delete;
  ~Flags() { mlirOpPrintingFlagsDestroy(raw); }

  MlirOpPrintingFlags raw = mlirOpPrintingFlagsCreate();
};
} // namespace

static nb::str printOperation(const Operation &self,
                              std::optional<uint32_t> elementLimit,
                              bool hasLocations, bool isPretty, bool isGeneric,
                              bool isLocal, bool usesNames, bool skipsRegions) {
  Lock lock(self);
  Flags flags(lock.get(self));
  if (elementLimit)
    mlirOpPrintingFlagsElideLargeElementsAttrs(flags.raw, *elementLimit);
  mlirOpPrintingFlagsEnableDebugInfo(flags.raw, hasLocations, isPretty);
  if (isGeneric)
    mlirOpPrintingFlagsPrintGenericOpForm(flags.raw);
  if (isLocal)
    mlirOpPrintingFlagsUseLocalScope(flags.raw);
  if (usesNames)
    mlirOpPrintingFlagsPrintNameLocAsPrefix(flags.raw);
  if (skipsRegions)
    mlirOpPrintingFlagsSkipRegions(flags.raw);
  std::string text;
  mlirOperationPrintWithFlags(lock.get(self), flags.raw, appendTo, &text);
  return decode(text);
}

static nb::str printBlock(const Lock &, MlirBlock block) {
  std::string text;
  MlirOperation parent = mlirBlockGetParentOperation(block);
  if (canVerifyAround(parent)) {
    mlirBlockPrint(block, appendTo, &text);
    return decode(text);
  }
  Flags flags(parent);
  for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr;
       op = mlirOperationGetNextInBlock(op)) {
    mlirOperationPrintWithFlags(op, flags.raw, appendTo, &text);
    text += '\n';
  }
  return decode(text);
}

static nb::str printName(const Lock &, MlirValue value) {
  Flags flags(
      mlirValueIsAOpResult(value)
          ? mlirOpResultGetOwner(value)
          : mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(value)));
  MlirAsmState state = mlirAsmStateCreateForValue(value, flags.raw);
  std::string text;
  mlirValuePrintAsOperand(value, state, appendTo, &text);
  mlirAsmStateDestroy(state);
  return decode(text);
}

static nb::bytes writeBytecode(const Operation &self,
                               std::optional<int64_t> version) {
  Lock lock(self);
  MlirOperation op = lock.get(self);
  verify(op);
  if (usesOutside(op))
    throw nb::value_error("cannot write an operation that uses outside IR");
  // The writer orders the uses of each value, and knows only those inside.
  lock.collectGarbage();
  MlirOperation copy = {nullptr};
  if (isUsedOutside(op))
    copy = mlirOperationClone(op);

  Diagnostics diagnostics(lock.getContext());
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  if (version)
    mlirBytecodeWriterConfigDesiredEmitVersion(config, *version);
  std::string bytes;
  MlirLogicalResult result = mlirOperationWriteBytecodeWithConfig(
      copy.ptr ? copy : op, config, appendTo, &bytes);
  mlirBytecodeWriterConfigDestroy(config);
  if (copy.ptr)
    destroy({&copy, 1});
  if (mlirLogicalResultIsFailure(result))
    diagnostics.raise("MLIRError", "cannot write the bytecode");
  return toBytes(toStringRef(bytes));
}

void ir::bindPrinting(Classes &classes) {
  classes.operation.def("text", printOperation, nb::arg("element_limit").none(),
                        nb::arg("locations"), nb::arg("pretty"),
                        nb::arg("generic"), nb::arg("local"), nb::arg("names"),
                        nb::arg("skip_regions"));
  classes.operation.def("bytecode", writeBytecode, nb::arg("version").none());
  classes.block.def("text", reading<Block>(printBlock));
  classes.value.def("name", reading<Value>(printName));
}
