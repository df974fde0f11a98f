//===- Attributes.cpp - LLVM attributes of any kind -----------------------===//
//
// An attribute is encoded by its form alone, so kinds that are new to LLVM
// need no code here:
//
//   cold                      cold
//   captures(address)         captures = 51 : i64
//   "target-cpu"="x86-64"     "target-cpu" = "x86-64"
//   elementtype(i32)          elementtype = i32
//   range(i8 0, 2)            range = #llvm.constant_range<i8, 0, 2>
//   initializes((0, 8))       initializes = [#llvm.constant_range<i64, 0, 8>]
//
//===----------------------------------------------------------------------===//

#include "Attributes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Builders.h"
#include "llvm/IR/ConstantRangeList.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace mlir;
using Kind = llvm::Attribute;

/// The attributes that upstream keeps on an integer or a pointer.
constexpr Kind::AttrKind nativeOnValues[] = {Kind::Alignment,
                                             Kind::ByRef,
                                             Kind::ByVal,
                                             Kind::InAlloca,
                                             Kind::Dereferenceable,
                                             Kind::DereferenceableOrNull,
                                             Kind::InReg,
                                             Kind::NoAlias,
                                             Kind::NoFree,
                                             Kind::NonNull,
                                             Kind::NoUndef,
                                             Kind::Preallocated,
                                             Kind::Range,
                                             Kind::ReadNone,
                                             Kind::ReadOnly,
                                             Kind::Returned,
                                             Kind::SExt,
                                             Kind::StructRet,
                                             Kind::WriteOnly,
                                             Kind::ZExt};

/// The attributes that upstream keeps on an llvm.call.
constexpr Kind::AttrKind nativeOnCalls[] = {Kind::AlwaysInline,
                                            Kind::Convergent, Kind::NoInline,
                                            Kind::NoUnwind, Kind::WillReturn};

static bool isAnyOf(llvm::Attribute attribute, ArrayRef<Kind::AttrKind> kinds) {
  return !attribute.isStringAttribute() &&
         llvm::is_contained(kinds, attribute.getKindAsEnum());
}

static bool isNativeOn(llvm::Type *type, llvm::Attribute attribute) {
  return type->isIntOrPtrTy() && isAnyOf(attribute, nativeOnValues);
}

/// Leaves in `owner` the attributes for which `isNative` holds, and returns the
/// others. `isNative` gets the type of the value that an attribute describes,
/// or null.
template <typename Owner>
static llvm::AttributeList
take(Owner &owner, llvm::Type *result, ArrayRef<llvm::Type *> parameters,
     function_ref<bool(llvm::Type *, llvm::Attribute)> isNative) {
  llvm::LLVMContext &context = owner.getContext();
  llvm::AttributeList all = owner.getAttributes(), native, taken;
  auto split = [&](unsigned index, llvm::Type *type) {
    llvm::AttrBuilder stays(context), goes(context);
    for (llvm::Attribute attribute : all.getAttributes(index))
      (isNative(type, attribute) ? stays : goes).addAttribute(attribute);
    native = native.addAttributesAtIndex(context, index, stays);
    taken = taken.addAttributesAtIndex(context, index, goes);
  };
  split(llvm::AttributeList::FunctionIndex, nullptr);
  split(llvm::AttributeList::ReturnIndex, result);
  for (auto [index, type] : llvm::enumerate(parameters))
    split(llvm::AttributeList::FirstArgIndex + index, type);
  owner.setAttributes(native);
  return taken;
}

static Attribute encodeRange(const llvm::ConstantRange &range,
                             MLIRContext *context) {
  return LLVM::ConstantRangeAttr::get(context, range.getLower(),
                                      range.getUpper());
}

static std::optional<llvm::ConstantRange> decodeRange(Attribute encoded) {
  auto range = dyn_cast<LLVM::ConstantRangeAttr>(encoded);
  if (!range)
    return std::nullopt;
  return llvm::ConstantRange(range.getLower(), range.getUpper());
}

static std::optional<llvm::ConstantRangeList>
decodeRangeList(Attribute encoded) {
  auto list = dyn_cast<ArrayAttr>(encoded);
  if (!list)
    return std::nullopt;
  SmallVector<llvm::ConstantRange> ranges;
  for (Attribute element : list) {
    std::optional<llvm::ConstantRange> range = decodeRange(element);
    if (!range || range->getBitWidth() != 64)
      return std::nullopt;
    ranges.push_back(*range);
  }
  return llvm::ConstantRangeList::getConstantRangeList(ranges);
}

/// The attribute that `entry` stands for, or an invalid one.
static llvm::Attribute decode(NamedAttribute entry, llvm::LLVMContext &context,
                              function_ref<llvm::Type *(Type)> convertType) {
  Attribute value = entry.getValue();
  if (auto text = dyn_cast<StringAttr>(value))
    return llvm::Attribute::get(context, entry.getName(), text);
  Kind::AttrKind kind = Kind::getAttrKindFromName(entry.getName());
  if (Kind::isEnumAttrKind(kind) && isa<UnitAttr>(value))
    return llvm::Attribute::get(context, kind);
  if (auto integer = dyn_cast<IntegerAttr>(value);
      integer && Kind::isIntAttrKind(kind))
    return llvm::Attribute::get(context, kind,
                                integer.getValue().getLimitedValue());
  if (auto type = dyn_cast<TypeAttr>(value);
      type && Kind::isTypeAttrKind(kind) &&
      LLVM::isCompatibleType(type.getValue()))
    return llvm::Attribute::get(context, kind, convertType(type.getValue()));
  if (auto range = decodeRange(value);
      range && Kind::isConstantRangeAttrKind(kind))
    return llvm::Attribute::get(context, kind, *range);
  if (auto list = decodeRangeList(value);
      list && Kind::isConstantRangeListAttrKind(kind))
    return llvm::Attribute::get(context, kind, list->rangesRef());
  return {};
}

llvm::AttributeList pare::takeAttributes(llvm::Function &function) {
  auto isNative = [](llvm::Type *type, llvm::Attribute attribute) {
    if (type)
      return isNativeOn(type, attribute);
    return attribute.isEnumAttribute() || isAnyOf(attribute, Kind::Memory);
  };
  return take(function, function.getReturnType(),
              function.getFunctionType()->params(), isNative);
}

llvm::AttributeList pare::takeAttributes(llvm::CallBase &call) {
  bool isOrdinary = !call.isInlineAsm() && !isa<llvm::IntrinsicInst>(call);
  auto isNative = [&](llvm::Type *type, llvm::Attribute attribute) {
    if (!isOrdinary)
      return false;
    if (type)
      return isNativeOn(type, attribute);
    return isa<llvm::CallInst>(call) && isAnyOf(attribute, nativeOnCalls);
  };
  auto parameters = llvm::map_to_vector(
      call.args(), [](llvm::Value *argument) { return argument->getType(); });
  return take(call, call.getType(), parameters, isNative);
}

DictionaryAttr
pare::encodeAttributes(llvm::AttributeSet set, MLIRContext *context,
                       function_ref<Type(llvm::Type *)> convertType) {
  Builder builder(context);
  auto encode = [&](llvm::Attribute attribute) -> Attribute {
    if (attribute.isStringAttribute())
      return builder.getStringAttr(attribute.getValueAsString());
    if (attribute.isEnumAttribute())
      return builder.getUnitAttr();
    if (attribute.isIntAttribute())
      return builder.getIntegerAttr(builder.getI64Type(),
                                    APInt(64, attribute.getValueAsInt()));
    if (attribute.isTypeAttribute())
      return TypeAttr::get(convertType(attribute.getValueAsType()));
    if (attribute.isConstantRangeAttribute())
      return encodeRange(attribute.getValueAsConstantRange(), context);
    return builder.getArrayAttr(llvm::map_to_vector(
        attribute.getValueAsConstantRangeList(),
        [&](const auto &range) { return encodeRange(range, context); }));
  };
  NamedAttrList entries;
  for (llvm::Attribute attribute : set)
    entries.set(attribute.isStringAttribute()
                    ? attribute.getKindAsString()
                    : Kind::getNameFromAttrKind(attribute.getKindAsEnum()),
                encode(attribute));
  return entries.getDictionary(context);
}

FailureOr<llvm::AttrBuilder>
pare::decodeAttributes(Attribute encoded, Location loc,
                       llvm::LLVMContext &context,
                       function_ref<llvm::Type *(Type)> convertType) {
  auto entries = dyn_cast<DictionaryAttr>(encoded);
  if (!entries)
    return emitError(loc) << "expected a dictionary of LLVM attributes, not "
                          << encoded;
  llvm::AttrBuilder attributes(context);
  for (NamedAttribute entry : entries) {
    llvm::Attribute attribute = decode(entry, context, convertType);
    if (!attribute.isValid())
      return emitError(loc) << "LLVM has no attribute " << entry.getName()
                            << " with the value " << entry.getValue();
    attributes.addAttribute(attribute);
  }
  return attributes;
}
