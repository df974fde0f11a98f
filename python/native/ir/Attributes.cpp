//===- Attributes.cpp - Making and reading attributes and locations -------===//
//
// Python makes most attributes through the parser, which checks them.
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "pare-c/Dialects.h"

#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>

using namespace pare::python;
using namespace pare::python::ir;

std::vector<MlirNamedAttribute>
ir::getNamed(const Lock &lock, const NamedAttributes &attributes) {
  std::vector<MlirNamedAttribute> named;
  for (const auto &[name, attribute] : attributes) {
    if (name.empty())
      throw nb::value_error("an attribute needs a name");
    named.push_back({mlirIdentifierGet(lock.getContext(), toStringRef(name)),
                     lock.get(attribute)});
  }
  return named;
}

static void bindConstructors(nb::class_<Attribute> &attribute) {
  attribute.def_static("string", [](Context &context, const nb::bytes &text) {
    Lock lock(context);
    return lock.wrap(
        mlirStringAttrGet(lock.getContext(), {text.c_str(), text.size()}));
  });
  attribute.def_static("of_type",
                       reading<Type>([](const Lock &lock, MlirType type) {
                         return lock.wrap(mlirTypeAttrGet(type));
                       }));
  attribute.def_static("real", [](const Type &type, double value) {
    Lock lock(type);
    if (!mlirTypeIsAFloat(type.raw))
      throw nb::type_error("expected a float type");
    return lock.wrap(
        mlirFloatAttrDoubleGet(lock.getContext(), type.raw, value));
  });
  attribute.def_static(
      "array", [](Context &context, const std::vector<Attribute *> &elements) {
        Lock lock(context);
        return lock.wrap(mlirArrayAttrGet(lock.getContext(), elements.size(),
                                          lock.get(elements).data()));
      });
  attribute.def_static(
      "dictionary",
      [](Context &context, const std::map<std::string, Attribute> &entries) {
        Lock lock(context);
        return lock.wrap(mlirDictionaryAttrGet(
            lock.getContext(), entries.size(),
            getNamed(lock, {entries.begin(), entries.end()}).data()));
      });
}

static NamedAttributes getEntries(const Lock &lock, MlirAttribute dictionary) {
  NamedAttributes entries;
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(dictionary); ++i) {
    auto [name, value] = mlirDictionaryAttrGetElement(dictionary, i);
    entries.emplace_back(toString(mlirIdentifierStr(name)), lock.wrap(value));
  }
  return entries;
}

static size_t getByteWidth(MlirType type) {
  if (mlirTypeIsAComplex(type))
    return 2 * getByteWidth(mlirComplexTypeGetElementType(type));
  if (mlirTypeIsAIndex(type))
    return sizeof(int64_t);
  if (mlirTypeIsAFloat(type))
    return (mlirFloatTypeGetWidth(type) + 7) / 8;
  if (mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) > 1)
    return (mlirIntegerTypeGetWidth(type) + 7) / 8;
  throw nb::type_error("the elements are not stored as whole bytes");
}

/// A splat has one element, and an `i1` takes a byte.
static nb::bytes getDenseBytes(const Lock &, MlirAttribute dense) {
  MlirType type = mlirShapedTypeGetElementType(mlirAttributeGetType(dense));
  size_t count = mlirElementsAttrGetNumElements(dense);
  if (count > 1 && mlirDenseElementsAttrIsSplat(dense))
    count = 1;
  if (!mlirTypeIsAInteger(type) || mlirIntegerTypeGetWidth(type) != 1) {
    size_t size = count * getByteWidth(type);
    return nb::bytes(mlirDenseElementsAttrGetRawData(dense), size);
  }
  std::string flags(count, 0);
  for (size_t i = 0; i < count; ++i)
    flags[i] = mlirDenseElementsAttrGetBoolValue(dense, i) ? 1 : 0;
  return toBytes(toStringRef(flags));
}

static void bindAccessors(nb::class_<Attribute> &attribute) {
  attribute.def("type",
                reading<Attribute>([](const Lock &lock, MlirAttribute raw) {
                  return lock.wrap(mlirAttributeGetType(raw));
                }));
  attribute.def("string_value",
                part(mlirAttributeIsAString, mlirStringAttrGetValue));
  attribute.def("real_value",
                part(mlirAttributeIsAFloat, mlirFloatAttrGetValueDouble));
  attribute.def("type_value", part(mlirAttributeIsAType, mlirTypeAttrGetValue));
  attribute.def("root_symbol", part(mlirAttributeIsASymbolRef,
                                    mlirSymbolRefAttrGetRootReference));
  attribute.def("nested_symbols", parts(mlirAttributeIsASymbolRef,
                                        mlirSymbolRefAttrGetNumNestedReferences,
                                        mlirSymbolRefAttrGetNestedReference));
  attribute.def("elements",
                parts(mlirAttributeIsAArray, mlirArrayAttrGetNumElements,
                      mlirArrayAttrGetElement));
  attribute.def("entries", reading(mlirAttributeIsADictionary, getEntries));
  attribute.def("f32_elements", parts(mlirAttributeIsADenseF32Array,
                                      mlirDenseArrayGetNumElements,
                                      mlirDenseF32ArrayGetElement));
  attribute.def("f64_elements", parts(mlirAttributeIsADenseF64Array,
                                      mlirDenseArrayGetNumElements,
                                      mlirDenseF64ArrayGetElement));
  attribute.def("is_splat", part(mlirAttributeIsADenseElements,
                                 mlirDenseElementsAttrIsSplat));
  attribute.def("splat_value", [](const Attribute &self) {
    Lock lock(self);
    bool isNumeric = mlirAttributeIsADenseIntElements(self.raw) ||
                     mlirAttributeIsADenseFPElements(self.raw);
    if (!isNumeric || !mlirDenseElementsAttrIsSplat(self.raw))
      throw nb::value_error("the attribute is no splat of a number");
    return lock.wrap(mlirDenseElementsAttrGetSplatValue(self.raw));
  });
  attribute.def("dense_bytes",
                reading(mlirAttributeIsADenseElements, getDenseBytes));
  attribute.def("offset", part(mlirAttributeIsAStridedLayout,
                               mlirStridedLayoutAttrGetOffset));
  attribute.def("strides", parts(mlirAttributeIsAStridedLayout,
                                 mlirStridedLayoutAttrGetNumStrides,
                                 mlirStridedLayoutAttrGetStride));
}

static void bindLocations(nb::class_<Attribute> &attribute) {
  attribute.def_static("file_location", [](Context &context,
                                           const std::string &file,
                                           std::array<unsigned, 2> start) {
    Lock lock(context);
    return lock.wrap(mlirLocationFileLineColGet(
        lock.getContext(), toStringRef(file), start[0], start[1]));
  });
  attribute.def_static("range_location",
                       [](Context &context, const std::string &file,
                          std::array<unsigned, 4> range) {
                         Lock lock(context);
                         return lock.wrap(mlirLocationFileLineColRangeGet(
                             lock.getContext(), toStringRef(file), range[0],
                             range[1], range[2], range[3]));
                       });
  attribute.def("position", [](const Attribute &self) {
    Position position = Position::of(Lock(self).getLocation(self));
    return position.toPython();
  });
  attribute.def("range", [](const Attribute &self) {
    Lock lock(self);
    MlirLocation location = lock.getLocation(self);
    if (!mlirLocationIsAFileLineColRange(location))
      return std::vector<int>();
    return std::vector{mlirLocationFileLineColRangeGetStartLine(location),
                       mlirLocationFileLineColRangeGetStartColumn(location),
                       mlirLocationFileLineColRangeGetEndLine(location),
                       mlirLocationFileLineColRangeGetEndColumn(location)};
  });
}

void ir::bindAttributes(Classes &classes) {
  bindUniqued<MlirAttribute>(
      classes.attribute, "attribute",
      {{mlirAttributeIsAString, "StringAttr"},
       {mlirAttributeIsABool, "BoolAttr"},
       {mlirAttributeIsAInteger, "IntegerAttr"},
       {mlirAttributeIsAFloat, "FloatAttr"},
       {mlirAttributeIsAUnit, "UnitAttr"},
       {mlirAttributeIsAType, "TypeAttr"},
       {mlirAttributeIsAArray, "ArrayAttr"},
       {mlirAttributeIsADictionary, "DictAttr"},
       {mlirAttributeIsAFlatSymbolRef, "FlatSymbolRefAttr"},
       {mlirAttributeIsASymbolRef, "SymbolRefAttr"},
       {mlirAttributeIsADenseBoolArray, "DenseBoolArrayAttr"},
       {mlirAttributeIsADenseI8Array, "DenseI8ArrayAttr"},
       {mlirAttributeIsADenseI16Array, "DenseI16ArrayAttr"},
       {mlirAttributeIsADenseI32Array, "DenseI32ArrayAttr"},
       {mlirAttributeIsADenseI64Array, "DenseI64ArrayAttr"},
       {mlirAttributeIsADenseF32Array, "DenseF32ArrayAttr"},
       {mlirAttributeIsADenseF64Array, "DenseF64ArrayAttr"},
       {mlirAttributeIsADenseIntElements, "DenseIntElementsAttr"},
       {mlirAttributeIsADenseFPElements, "DenseFPElementsAttr"},
       {mlirAttributeIsADenseElements, "DenseElementsAttr"},
       {mlirAttributeIsAStridedLayout, "StridedLayoutAttr"},
       {mlirAttributeIsAAffineMap, "AffineMapAttr"},
       {pareAttributeIsARuntime, "rc.RuntimeAttr"}},
      mlirAttributeParseGet, mlirAttributePrint);
  bindConstructors(classes.attribute);
  bindAccessors(classes.attribute);
  bindLocations(classes.attribute);
}
