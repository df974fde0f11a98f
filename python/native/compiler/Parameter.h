//===- Parameter.h - How Python passes a type -------------------*- C++ -*-===//

#ifndef PARE_PYTHON_NATIVE_COMPILER_PARAMETER_H
#define PARE_PYTHON_NATIVE_COMPILER_PARAMETER_H

#include "../Reports.h"
#include "pare-c/Compiler.h"

#include <optional>

namespace pare::python {

struct Scalar {
  enum Kind : uint8_t { Bool, Signless, Signed, Unsigned, Float, Complex };

  static std::optional<Scalar> of(MlirType type);
  /// NumPy's `dtype.kind`.
  char getCode() const { return "biiufc"[kind]; }
  /// NumPy's number of the type.
  int getTypeNumber() const;

  Kind kind = Bool;
  unsigned width = 0;
  /// In bytes, and a power of two.
  unsigned size = 0;
};

/// A size, stride or offset that the type leaves open.
inline constexpr int64_t kDynamic = INT64_MIN;

/// A parameter or a result. It outlives the context of its type.
struct Parameter {
  enum Kind : uint8_t {
    Number,
    MemRef,
    UnrankedMemRef,
    Array,
    Object,
    Unsupported
  };

  explicit Parameter(PareParameter own);

  Kind kind = Unsupported;
  /// The number, or an element.
  Scalar scalar;
  bool isOwned, isWritten;
  /// The size of what the function is given.
  size_t numWords = 2;
  /// The words of an object that are references.
  size_t numReferences = 1;
  /// Without strides, the elements are contiguous.
  std::vector<int64_t> shape, strides;
  int64_t offset = 0;
  std::string type;
  /// What an error calls it.
  std::string label;

private:
  void describeMemRef(MlirType memref);
};

} // namespace pare::python

#endif // PARE_PYTHON_NATIVE_COMPILER_PARAMETER_H
