//===- Bindings.h - The parts of the module `pare._ir` ----------*- C++ -*-===//

#ifndef PARE_PYTHON_NATIVE_IR_BINDINGS_H
#define PARE_PYTHON_NATIVE_IR_BINDINGS_H

#include "../Reports.h"
#include "Handles.h"
#include "pare-c/Compiler.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace pare::python::ir {

/// They are all declared first, so that signatures can name any of them.
struct Classes {
  nb::class_<Context> context;
  nb::class_<Type> type;
  nb::class_<Attribute> attribute;
  nb::class_<Operation> operation;
  nb::class_<Block> block;
  nb::class_<Value> value;
};

void bindAttributes(Classes &classes);
void bindBlocks(Classes &classes);
void bindCreation(Classes &classes);
void bindOperations(Classes &classes);
void bindPasses(Classes &classes);
void bindPrinting(Classes &classes);
void bindTypes(Classes &classes);

using NamedAttributes = std::vector<std::pair<std::string, Attribute>>;

std::vector<MlirNamedAttribute> getNamed(const Lock &lock,
                                         const NamedAttributes &attributes);

/// Raises `MLIRError` unless `op` verifies.
void verify(MlirOperation op);

/// Whether MLIR's verifier can run on `op` without a crash.
bool isVerifiable(MlirOperation op);

/// Throws if MLIR dropped `attribute`, as it does one of the wrong kind.
void checkStored(MlirOperation op, MlirNamedAttribute attribute);

MlirRegion getRegion(MlirOperation op, intptr_t index);

inline intptr_t checkIndex(intptr_t index, intptr_t size) {
  if (index < 0 || index >= size)
    throw nb::index_error("index out of range");
  return index;
}

inline std::string getName(MlirOperation op) {
  return toString(mlirIdentifierStr(mlirOperationGetName(op)));
}

inline nb::bytes toBytes(MlirStringRef text) {
  return nb::bytes(text.data, text.length);
}

/// Makes a method of `read`, which takes the lock and the checked IR of `self`.
template <typename Handle, typename Read>
auto reading(const Read &read) {
  return [read](const Handle &self) {
    Lock lock(self);
    return read(lock, lock.get(self));
  };
}

/// The same for what only a type or an attribute that passes `isA` has.
template <typename Raw, typename Read>
auto reading(bool (*isA)(Raw), Read read) {
  return reading<Uniqued<Raw>>([=](const Lock &lock, Raw raw) {
    if (!isA(raw))
      throw nb::type_error("this kind of type or attribute has no such part");
    return read(lock, raw);
  });
}

/// The same for an accessor of the C API.
template <typename Raw, typename Part>
auto part(bool (*isA)(Raw), Part (*get)(Raw)) {
  return reading(isA, [get](const Lock &lock, Raw raw) {
    Part part = get(raw);
    if constexpr (std::is_arithmetic_v<Part>)
      return part;
    else if constexpr (std::is_same_v<Part, MlirStringRef>)
      return toBytes(part);
    else if constexpr (std::is_same_v<Part, MlirAttribute>)
      return part.ptr ? std::optional(lock.wrap(part)) : std::nullopt;
    else
      return lock.wrap(part);
  });
}

template <typename Raw, typename Part>
auto parts(bool (*isA)(Raw), intptr_t (*count)(Raw),
           Part (*get)(Raw, intptr_t)) {
  return reading(isA, [=](const Lock &lock, Raw raw) {
    if constexpr (std::is_arithmetic_v<Part>) {
      std::vector<Part> numbers(count(raw));
      for (size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = get(raw, i);
      return numbers;
    } else {
      return lock.wrapAll(raw, count(raw), get);
    }
  });
}

/// A test, and the name of the Python class of what passes it.
template <typename Raw>
using Kind = std::pair<bool (*)(Raw), const char *>;

/// Binds what types and attributes have in common.
template <typename Raw>
void bindUniqued(nb::class_<Uniqued<Raw>> &handle, const char *noun,
                 std::vector<Kind<Raw>> kinds,
                 Raw (*parse)(MlirContext, MlirStringRef),
                 void (*print)(Raw, MlirStringCallback, void *)) {
  using Self = Uniqued<Raw>;
  handle.def_static("parse", [=](Context &context, const std::string &text) {
    Lock lock(context);
    Diagnostics diagnostics(lock.getContext());
    Raw raw = {};
    if (mlirLogicalResultIsSuccess(pareSourceCheckLimits(
            lock.getContext(), toStringRef("-"), toStringRef(text))))
      raw = parse(lock.getContext(), toStringRef(text));
    if (!raw.ptr)
      diagnostics.raise("MLIRError", std::string("invalid ") + noun + " '" +
                                         text.substr(0, 200) + "'");
    return lock.wrap(raw);
  });
  handle.def("text", reading<Self>([print](const Lock &, Raw raw) {
               std::string text;
               print(raw, appendTo, &text);
               return decode(text);
             }));
  handle.def("address", [](const Self &self) {
    return reinterpret_cast<uintptr_t>(self.raw.ptr);
  });
  handle.def("kind",
             reading<Self>([kinds = std::move(kinds)](const Lock &, Raw raw) {
               for (auto [isA, name] : kinds)
                 if (isA(raw))
                   return name;
               return "";
             }));
}

} // namespace pare::python::ir

#endif // PARE_PYTHON_NATIVE_IR_BINDINGS_H
