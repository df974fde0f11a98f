//===- Symbols.cpp - Functions, globals, aliases and ifuncs ---------------===//

#include "Symbols.h"

#include "Attributes.h"
#include "Carrier.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/TypeFromLLVM.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::pare;
using llvm::GlobalValue;

namespace {
/// A property of symbols as a number up to `largest`, where 0 is the default.
struct Property {
  StringLiteral name;
  unsigned largest;
  unsigned (*get)(const GlobalValue &);
  void (*set)(GlobalValue &, unsigned);
};
} // namespace

static unsigned getCodeModel(const GlobalValue &value) {
  const auto *global = dyn_cast<llvm::GlobalVariable>(&value);
  auto model = global ? global->getCodeModel() : std::nullopt;
  return model ? *model + 1 : 0;
}

static void setCodeModel(GlobalValue &value, unsigned number) {
  if (auto *global = dyn_cast<llvm::GlobalVariable>(&value))
    global->setCodeModel(static_cast<llvm::CodeModel::Model>(number - 1));
}

static unsigned isExternallyInitialized(const GlobalValue &value) {
  const auto *global = dyn_cast<llvm::GlobalVariable>(&value);
  return global && global->isExternallyInitialized();
}

static void setExternallyInitialized(GlobalValue &value, unsigned) {
  if (auto *global = dyn_cast<llvm::GlobalVariable>(&value))
    global->setExternallyInitialized(true);
}

static unsigned getSanitizerFlags(const GlobalValue &value) {
  if (!value.hasSanitizerMetadata())
    return 0;
  const GlobalValue::SanitizerMetadata &flags = value.getSanitizerMetadata();
  return flags.NoAddress | flags.NoHWAddress << 1 | flags.Memtag << 2 |
         flags.IsDynInit << 3;
}

static void setSanitizerFlags(GlobalValue &value, unsigned number) {
  GlobalValue::SanitizerMetadata flags;
  flags.NoAddress = number & 1;
  flags.NoHWAddress = number >> 1 & 1;
  flags.Memtag = number >> 2 & 1;
  flags.IsDynInit = number >> 3 & 1;
  value.setSanitizerMetadata(flags);
}

constexpr Property numberedProperties[] = {
    {"code_model", llvm::CodeModel::Large + 1, getCodeModel, setCodeModel},
    {"dll_storage", GlobalValue::DLLExportStorageClass,
     [](const GlobalValue &value) -> unsigned {
       return value.getDLLStorageClass();
     },
     [](GlobalValue &value, unsigned number) {
       value.setDLLStorageClass(GlobalValue::DLLStorageClassTypes(number));
     }},
    {"dso_local", 1,
     [](const GlobalValue &value) -> unsigned {
       // Upstream keeps it on functions and variables.
       return isa<llvm::GlobalAlias, llvm::GlobalIFunc>(value) &&
              value.isDSOLocal();
     },
     [](GlobalValue &value, unsigned) { value.setDSOLocal(true); }},
    {"externally_initialized", 1, isExternallyInitialized,
     setExternallyInitialized},
    {"sanitizer", 15, getSanitizerFlags, setSanitizerFlags},
    {"tls_model", GlobalValue::LocalExecTLSModel,
     [](const GlobalValue &value) -> unsigned {
       return value.getThreadLocalMode();
     },
     [](GlobalValue &value, unsigned number) {
       value.setThreadLocalMode(GlobalValue::ThreadLocalMode(number));
     }},
};

/// Upstream names the nameless, takes any function called llvm.* for an
/// intrinsic, and keeps only part of the tables of constructors.
static bool needsPlainName(const GlobalValue &value) {
  if (!value.hasName())
    return true;
  if (const auto *function = dyn_cast<llvm::Function>(&value))
    return function->isIntrinsic() &&
           function->getIntrinsicID() == llvm::Intrinsic::not_intrinsic;
  return value.getName() == "llvm.global_ctors" ||
         value.getName() == "llvm.global_dtors";
}

static DictionaryAttr takeProperties(GlobalValue &value, Builder builder) {
  NamedAttrList entries;
  for (const Property &property : numberedProperties)
    if (unsigned number = property.get(value))
      entries.set(property.name, builder.getI64IntegerAttr(number));
  if (value.hasPartition())
    entries.set("partition", builder.getStringAttr(value.getPartition()));
  if (needsPlainName(value)) {
    entries.set("name", builder.getStringAttr(value.getName()));
    value.setName("pare." + (value.hasName() ? value.getName().str() : "anon"));
  }
  return entries.getDictionary(builder.getContext());
}

static bool restoreProperty(NamedAttribute entry, GlobalValue &value) {
  if (auto text = dyn_cast<StringAttr>(entry.getValue())) {
    if (entry.getName() == "name")
      value.setName(text.getValue());
    else if (entry.getName() == "partition")
      value.setPartition(text);
    else
      return false;
    return true;
  }
  auto integer = dyn_cast<IntegerAttr>(entry.getValue());
  uint64_t number = integer ? integer.getValue().getLimitedValue() : 0;
  for (const Property &property : numberedProperties) {
    if (entry.getName() != property.name || number == 0 ||
        number > property.largest)
      continue;
    property.set(value, number);
    return true;
  }
  return false;
}

static LogicalResult restoreProperties(Attribute encoded, Location loc,
                                       GlobalValue &value) {
  auto entries = dyn_cast<DictionaryAttr>(encoded);
  if (entries && llvm::all_of(entries, [&](NamedAttribute entry) {
        return restoreProperty(entry, value);
      }))
    return success();
  return emitError(loc) << "malformed " << carried::symbol << ": " << encoded;
}

static LogicalResult restoreAttributes(Operation *op, GlobalValue &value,
                                       LLVM::TypeToLLVMIRTranslator &types) {
  llvm::LLVMContext &context = value.getContext();
  llvm::AttributeList list;
  auto *function = dyn_cast<llvm::Function>(&value);
  if (function)
    list = function->getAttributes();
  auto add = [&](unsigned index, Attribute encoded) {
    if (!encoded)
      return true;
    auto attributes =
        decodeAttributes(encoded, op->getLoc(), context,
                         [&](Type type) { return types.translateType(type); });
    if (succeeded(attributes))
      list = list.addAttributesAtIndex(context, index, *attributes);
    return succeeded(attributes);
  };
  if (!add(llvm::AttributeList::FunctionIndex, op->getAttr(carried::attrs)))
    return failure();
  if (auto *global = dyn_cast<llvm::GlobalVariable>(&value))
    global->addAttributes(llvm::AttrBuilder(context, list.getFnAttrs()));

  auto functionOp = dyn_cast<LLVM::LLVMFuncOp>(op);
  if (!function || !functionOp)
    return success();
  if (functionOp.getNumResults() == 1 &&
      !add(llvm::AttributeList::ReturnIndex,
           functionOp.getResultAttr(0, carried::attrs)))
    return failure();
  for (unsigned index : llvm::seq(functionOp.getNumArguments()))
    if (!add(llvm::AttributeList::FirstArgIndex + index,
             functionOp.getArgAttr(index, carried::attrs)))
      return failure();
  function->setAttributes(list);
  return success();
}

CarriedSymbol::CarriedSymbol(GlobalValue &value, Location loc,
                             MetadataEncoder &metadata)
    : loc(loc) {
  Builder builder(loc.getContext());
  properties = takeProperties(value, builder);
  name = builder.getStringAttr(value.getName());
  auto *object = dyn_cast<llvm::GlobalObject>(&value);
  attachments = object ? metadata.take(*object) : builder.getDictionaryAttr({});
  if (auto *function = dyn_cast<llvm::Function>(&value))
    attributes = takeAttributes(*function);
  if (auto *global = dyn_cast<llvm::GlobalVariable>(&value)) {
    attributes =
        global->getAttributesAsList(llvm::AttributeList::FunctionIndex);
    global->setAttributes({});
  }
}

void CarriedSymbol::annotate(Operation *op,
                             LLVM::TypeFromLLVMIRTranslator &types) const {
  auto encode = [&](llvm::AttributeSet set) {
    return encodeAttributes(set, op->getContext(), [&](llvm::Type *type) {
      return types.translateType(type);
    });
  };
  op->setLoc(loc);
  if (!properties.empty())
    op->setAttr(carried::symbol, properties);
  if (!attachments.empty())
    op->setAttr(carried::attachments, attachments);
  if (attributes.hasFnAttrs())
    op->setAttr(carried::attrs, encode(attributes.getFnAttrs()));

  auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
  if (!function)
    return;
  if (attributes.hasRetAttrs())
    function.setResultAttr(0, carried::attrs, encode(attributes.getRetAttrs()));
  for (unsigned index : llvm::seq(function.getNumArguments()))
    if (attributes.hasParamAttrs(index))
      function.setArgAttr(index, carried::attrs,
                          encode(attributes.getParamAttrs(index)));
}

LogicalResult pare::restoreSymbols(Operation *module, llvm::Module &exported,
                                   MetadataDecoder &metadata) {
  LLVM::TypeToLLVMIRTranslator types(exported.getContext());
  for (Operation &op : module->getRegion(0).getOps()) {
    auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    GlobalValue *value = name ? exported.getNamedValue(name) : nullptr;
    if (!value)
      continue;
    if (failed(restoreAttributes(&op, *value, types)))
      return failure();
    auto *object = dyn_cast<llvm::GlobalObject>(value);
    if (Attribute encoded = op.getAttr(carried::attachments);
        encoded && object &&
        failed(metadata.attach(encoded, op.getLoc(), *object)))
      return failure();
    if (Attribute encoded = op.getAttr(carried::symbol);
        encoded && failed(restoreProperties(encoded, op.getLoc(), *value)))
      return failure();
  }
  return success();
}
