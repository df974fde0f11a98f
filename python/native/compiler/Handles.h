//===- Handles.h - Python's references to objects ---------------*- C++ -*-===//

#ifndef PARE_PYTHON_NATIVE_COMPILER_HANDLES_H
#define PARE_PYTHON_NATIVE_COMPILER_HANDLES_H

#include "Compilation.h"

namespace pare::python {

/// What a function is given, in units of a pointer.
union Word {
  int64_t integer;
  void *pointer;
  PareObject *object;
};

/// Owns one reference, or those of a value.
struct Handle {
  Handle(std::shared_ptr<Compilation> owner, const Parameter &type,
         const Word *words);
  Handle(const Handle &) = delete;
  ~Handle();

  /// Takes over the references in `words`.
  static nb::object create(const std::shared_ptr<Compilation> &owner,
                           const Parameter &type, const Word *words);

  /// Closures and constants point into its code.
  std::shared_ptr<Compilation> owner;
  std::string type;
  std::vector<Word> words;
  size_t numReferences;
};

void bindHandles(nb::module_ &module);

} // namespace pare::python

#endif // PARE_PYTHON_NATIVE_COMPILER_HANDLES_H
