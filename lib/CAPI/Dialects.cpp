//===- Dialects.cpp - The C API of dialects, types and attributes ---------===//

#include "pare-c/Dialects.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Registration.h"
#include "pare/Dialect/Offload/IR/OffloadOps.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Pipelines/Registration.h"

using namespace mlir;
using namespace mlir::pare::rc;

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(RC, rc, RCDialect)
MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(Offload, offload,
                                      pare::offload::OffloadDialect)

void pareRegisterDialects(MlirDialectRegistry registry) {
  pare::registerDialects(*unwrap(registry));
}

static MLIRContext *withDialect(MLIRContext *context) {
  context->loadDialect<RCDialect>();
  return context;
}

/// `expected` describes a `Parameter`.
template <typename T, typename Parameter = Type>
static MlirType getChecked(MlirLocation location, auto given,
                           StringRef expected = "a type") {
  Location loc = unwrap(location);
  auto parameter = dyn_cast_if_present<Parameter>(unwrap(given));
  if (!parameter || parameter.getContext() != loc.getContext()) {
    emitError(loc) << "expected " << expected << " of this context";
    return {nullptr};
  }
  if constexpr (requires { &T::verify; })
    if (failed(T::verify([&] { return emitError(loc); }, parameter)))
      return {nullptr};
  return wrap(T::get(withDialect(loc.getContext()), parameter));
}

template <typename T>
static MlirType getVariant(MlirContext context, MlirStringRef declaration) {
  MLIRContext *own = withDialect(unwrap(context));
  return wrap(T::get(own, FlatSymbolRefAttr::get(own, unwrap(declaration))));
}

bool pareTypeIsAArray(MlirType type) { return isa<ArrayType>(unwrap(type)); }

MlirType pareArrayTypeGet(MlirLocation location, MlirType elementType) {
  return getChecked<ArrayType>(location, elementType);
}

MlirType pareArrayTypeGetElementType(MlirType type) {
  return wrap(cast<ArrayType>(unwrap(type)).getElementType());
}

bool pareTypeIsACell(MlirType type) { return isa<CellType>(unwrap(type)); }

MlirType pareCellTypeGet(MlirLocation location, MlirType elementType) {
  return getChecked<CellType>(location, elementType);
}

MlirType pareCellTypeGetElementType(MlirType type) {
  return wrap(cast<CellType>(unwrap(type)).getElementType());
}

bool pareTypeIsAClosure(MlirType type) {
  return isa<ClosureType>(unwrap(type));
}

MlirType pareClosureTypeGet(MlirLocation location, MlirType signature) {
  return getChecked<ClosureType, FunctionType>(location, signature,
                                               "a function type");
}

MlirType pareClosureTypeGetSignature(MlirType type) {
  return wrap(cast<ClosureType>(unwrap(type)).getSignature());
}

bool pareTypeIsARef(MlirType type) { return isa<RefType>(unwrap(type)); }

MlirType pareRefTypeGet(MlirContext context, MlirStringRef declaration) {
  return getVariant<RefType>(context, declaration);
}

MlirStringRef pareRefTypeGetDeclaration(MlirType type) {
  return wrap(cast<RefType>(unwrap(type)).getDeclaration().getValue());
}

bool pareTypeIsAValue(MlirType type) { return isa<ValueType>(unwrap(type)); }

MlirType pareValueTypeGet(MlirContext context, MlirStringRef declaration) {
  return getVariant<ValueType>(context, declaration);
}

MlirStringRef pareValueTypeGetDeclaration(MlirType type) {
  return wrap(cast<ValueType>(unwrap(type)).getDeclaration().getValue());
}

bool pareTypeIsAAny(MlirType type) { return isa<AnyType>(unwrap(type)); }

MlirType pareAnyTypeGet(MlirContext context) {
  return wrap(AnyType::get(withDialect(unwrap(context))));
}

bool pareTypeIsAForeign(MlirType type) {
  return isa<ForeignType>(unwrap(type));
}

MlirType pareForeignTypeGet(MlirLocation location, MlirAttribute runtime) {
  return getChecked<ForeignType, RuntimeAttr>(location, runtime,
                                              "a '#rc.runtime'");
}

MlirAttribute pareForeignTypeGetRuntime(MlirType type) {
  return wrap(cast<ForeignType>(unwrap(type)).getRuntime());
}

bool pareAttributeIsARuntime(MlirAttribute attribute) {
  return isa<RuntimeAttr>(unwrap(attribute));
}
