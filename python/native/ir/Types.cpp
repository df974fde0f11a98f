//===- Types.cpp - Making and reading types -------------------------------===//
//
// Python makes most types through the parser, which checks their parameters.
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "mlir-c/BuiltinTypes.h"
#include "pare-c/Dialects.h"

using namespace pare::python;
using namespace pare::python::ir;

static bool isRanked(MlirType type) {
  return mlirTypeIsAShaped(type) && mlirShapedTypeHasRank(type);
}

static intptr_t getRank(MlirType type) { return mlirShapedTypeGetRank(type); }

static void bindBuiltin(nb::class_<Type> &type) {
  type.def_static("function", [](Context &context,
                                 const std::vector<Type *> &inputs,
                                 const std::vector<Type *> &results) {
    Lock lock(context);
    return lock.wrap(mlirFunctionTypeGet(
        lock.getContext(), inputs.size(), lock.get(inputs).data(),
        results.size(), lock.get(results).data()));
  });
  type.def("inputs", parts(mlirTypeIsAFunction, mlirFunctionTypeGetNumInputs,
                           mlirFunctionTypeGetInput));
  type.def("results", parts(mlirTypeIsAFunction, mlirFunctionTypeGetNumResults,
                            mlirFunctionTypeGetResult));
  type.def("members", parts(mlirTypeIsATuple, mlirTupleTypeGetNumTypes,
                            mlirTupleTypeGetType));
  type.def("integer_width", part(mlirTypeIsAInteger, mlirIntegerTypeGetWidth));
  type.def("is_signed", part(mlirTypeIsAInteger, mlirIntegerTypeIsSigned));
  type.def("is_unsigned", part(mlirTypeIsAInteger, mlirIntegerTypeIsUnsigned));
  type.def("float_width", part(mlirTypeIsAFloat, mlirFloatTypeGetWidth));
  type.def("complex_element",
           part(mlirTypeIsAComplex, mlirComplexTypeGetElementType));
}

static void bindShaped(nb::class_<Type> &type) {
  type.def("shaped_element",
           part(mlirTypeIsAShaped, mlirShapedTypeGetElementType));
  type.def("has_rank", part(mlirTypeIsAShaped, mlirShapedTypeHasRank));
  type.def("shape", parts(isRanked, getRank, mlirShapedTypeGetDimSize));
  type.def("scalable_dims",
           parts(mlirTypeIsAVector, getRank, mlirVectorTypeIsDimScalable));
  type.def("encoding",
           part(mlirTypeIsARankedTensor, mlirRankedTensorTypeGetEncoding));
  type.def("layout",
           reading(mlirTypeIsAMemRef, [](const Lock &lock, MlirType raw) {
             return lock.wrap(mlirMemRefTypeGetLayout(raw));
           }));
  type.def("memory_space",
           part(mlirTypeIsAMemRef, mlirMemRefTypeGetMemorySpace));
  type.def("unranked_memory_space",
           part(mlirTypeIsAUnrankedMemRef, mlirUnrankedMemrefGetMemorySpace));
  type.def("strides_and_offset",
           reading(mlirTypeIsAMemRef, [](const Lock &, MlirType raw) {
             std::vector<int64_t> strides(getRank(raw));
             int64_t offset = 0;
             if (mlirLogicalResultIsFailure(mlirMemRefTypeGetStridesAndOffset(
                     raw, strides.data(), &offset)))
               throw nb::value_error("the layout has no strides");
             return std::pair(strides, offset);
           }));
}

static auto checked(MlirType (*get)(MlirLocation, MlirType)) {
  return [get](const Type &parameter) {
    Lock lock(parameter);
    Diagnostics diagnostics(lock.getContext());
    MlirType type =
        get(mlirLocationUnknownGet(lock.getContext()), lock.get(parameter));
    if (!type.ptr)
      diagnostics.raise("MLIRError", "invalid type");
    return lock.wrap(type);
  };
}

static auto named(MlirType (*get)(MlirContext, MlirStringRef)) {
  return [get](Context &context, const std::string &declaration) {
    Lock lock(context);
    return lock.wrap(get(lock.getContext(), toStringRef(declaration)));
  };
}

static void bindRC(nb::class_<Type> &type) {
  type.def_static("array", checked(pareArrayTypeGet));
  type.def_static("cell", checked(pareCellTypeGet));
  type.def_static("closure", checked(pareClosureTypeGet));
  type.def_static("ref", named(pareRefTypeGet));
  type.def_static("value", named(pareValueTypeGet));
  type.def("array_element",
           part(pareTypeIsAArray, pareArrayTypeGetElementType));
  type.def("cell_element", part(pareTypeIsACell, pareCellTypeGetElementType));
  type.def("signature", part(pareTypeIsAClosure, pareClosureTypeGetSignature));
  type.def("ref_declaration", part(pareTypeIsARef, pareRefTypeGetDeclaration));
  type.def("value_declaration",
           part(pareTypeIsAValue, pareValueTypeGetDeclaration));
  type.def("runtime",
           reading(pareTypeIsAForeign, [](const Lock &lock, MlirType raw) {
             return lock.wrap(pareForeignTypeGetRuntime(raw));
           }));
}

void ir::bindTypes(Classes &classes) {
  bindUniqued<MlirType>(classes.type, "type",
                        {{mlirTypeIsAInteger, "IntegerType"},
                         {mlirTypeIsAIndex, "IndexType"},
                         {mlirTypeIsAF64, "F64Type"},
                         {mlirTypeIsAF32, "F32Type"},
                         {mlirTypeIsAF16, "F16Type"},
                         {mlirTypeIsABF16, "BF16Type"},
                         {mlirTypeIsAFloat, "FloatType"},
                         {mlirTypeIsAMemRef, "MemRefType"},
                         {mlirTypeIsAUnrankedMemRef, "UnrankedMemRefType"},
                         {mlirTypeIsAVector, "VectorType"},
                         {mlirTypeIsARankedTensor, "RankedTensorType"},
                         {mlirTypeIsAUnrankedTensor, "UnrankedTensorType"},
                         {mlirTypeIsAFunction, "FunctionType"},
                         {mlirTypeIsAComplex, "ComplexType"},
                         {mlirTypeIsATuple, "TupleType"},
                         {mlirTypeIsANone, "NoneType"},
                         {pareTypeIsAArray, "rc.ArrayType"},
                         {pareTypeIsARef, "rc.RefType"},
                         {pareTypeIsAValue, "rc.ValueType"},
                         {pareTypeIsAClosure, "rc.ClosureType"},
                         {pareTypeIsACell, "rc.CellType"},
                         {pareTypeIsAAny, "rc.AnyType"},
                         {pareTypeIsAForeign, "rc.ForeignType"}},
                        mlirTypeParseGet, mlirTypePrint);
  bindBuiltin(classes.type);
  bindShaped(classes.type);
  bindRC(classes.type);
}
