//===- Parameter.cpp - How Python passes a type ---------------------------===//

#include "Parameter.h"

#include "NumPy.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "pare-c/Dialects.h"

#include <bit>

using namespace pare::python;

std::optional<Scalar> Scalar::of(MlirType type) {
  auto make = [](Kind kind, unsigned width) {
    return Scalar{kind, width, std::bit_ceil((width + 7) / 8)};
  };
  if (mlirTypeIsAIndex(type))
    return make(Signless, 64);
  if (mlirTypeIsAF16(type) || mlirTypeIsAF32(type) || mlirTypeIsAF64(type))
    return make(Float, mlirFloatTypeGetWidth(type));
  if (mlirTypeIsAComplex(type)) {
    std::optional<Scalar> part = of(mlirComplexTypeGetElementType(type));
    if (part && part->kind == Float && part->width != 16)
      return make(Complex, 2 * part->width);
  }
  unsigned width = mlirTypeIsAInteger(type) ? mlirIntegerTypeGetWidth(type) : 0;
  if (width == 0 || width > 64)
    return std::nullopt;
  if (mlirIntegerTypeIsSignless(type))
    return make(width == 1 ? Bool : Signless, width);
  return make(mlirIntegerTypeIsSigned(type) ? Signed : Unsigned, width);
}

int Scalar::getTypeNumber() const {
  static constexpr int numbers[][5] = {
      {NPY_BOOL},
      {NPY_INT8, NPY_INT16, NPY_INT32, NPY_INT64},
      {NPY_INT8, NPY_INT16, NPY_INT32, NPY_INT64},
      {NPY_UINT8, NPY_UINT16, NPY_UINT32, NPY_UINT64},
      {0, NPY_FLOAT16, NPY_FLOAT32, NPY_FLOAT64},
      {0, 0, 0, NPY_COMPLEX64, NPY_COMPLEX128}};
  return numbers[kind][std::countr_zero(size)];
}

/// NumPy has no integers of odd widths.
static std::optional<Scalar> getElement(MlirType type) {
  std::optional<Scalar> scalar = Scalar::of(type);
  if (scalar && scalar->kind != Scalar::Bool &&
      scalar->width != 8 * scalar->size)
    return std::nullopt;
  return scalar;
}

void Parameter::describeMemRef(MlirType memref) {
  std::optional<Scalar> element =
      getElement(mlirShapedTypeGetElementType(memref));
  if (!element)
    return;
  scalar = *element;
  if (mlirTypeIsAUnrankedMemRef(memref)) {
    kind = UnrankedMemRef;
    numWords = 2 + 3 + (2 * NPY_MAXDIMS);
    return;
  }
  for (intptr_t dim = 0; dim < mlirShapedTypeGetRank(memref); ++dim)
    shape.push_back(mlirShapedTypeGetDimSize(memref, dim));
  numWords = 3 + (2 * shape.size());
  MlirAttribute layout = mlirMemRefTypeGetLayout(memref);
  if (!mlirAttributeIsAAffineMap(layout) ||
      !mlirAffineMapIsIdentity(mlirAffineMapAttrGetValue(layout))) {
    strides.resize(shape.size());
    if (mlirLogicalResultIsFailure(
            mlirMemRefTypeGetStridesAndOffset(memref, strides.data(), &offset)))
      return;
  }
  if (shape.size() <= NPY_MAXDIMS)
    kind = MemRef;
}

Parameter::Parameter(PareParameter own)
    : isOwned(pareParameterIsOwned(own)),
      isWritten(pareParameterIsWritten(own)) {
  MlirType its = pareParameterGetType(own);
  mlirTypePrint(its, appendTo, &type);
  std::optional<Scalar> number =
      type == "!llvm.ptr" ? Scalar{Scalar::Unsigned, 64, 8} : Scalar::of(its);
  if (number) {
    kind = Number;
    scalar = *number;
  } else if (mlirTypeIsAMemRef(its) || mlirTypeIsAUnrankedMemRef(its)) {
    describeMemRef(its);
  } else if (pareTypeIsAValue(its)) {
    kind = Object;
    numWords = (pareParameterGetValueSize(own) + 7) / 8;
    numReferences = pareParameterGetValueNumReferences(own);
  } else if (pareTypeIsAArray(its) || pareTypeIsARef(its) ||
             pareTypeIsAClosure(its) || pareTypeIsACell(its) ||
             pareTypeIsAAny(its)) {
    if (pareTypeIsAArray(its))
      number = getElement(pareArrayTypeGetElementType(its));
    kind = number ? Array : Object;
    scalar = number.value_or(scalar);
    numWords = 1;
  }
}
