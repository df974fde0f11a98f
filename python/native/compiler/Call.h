//===- Call.h - The arguments and results of one call -----------*- C++ -*-===//

#ifndef PARE_PYTHON_NATIVE_COMPILER_CALL_H
#define PARE_PYTHON_NATIVE_COMPILER_CALL_H

#include "Handles.h"
#include "NumPy.h"

#include <span>

namespace pare::python {

/// With NumPy arrays and numbers for arguments, it allocates nothing.
struct Call {
  /// Fills `words`, or raises. It changes no count.
  void pass(unsigned position, const Parameter &parameter, PyObject *argument,
            Word *words);
  /// Takes over what `words` own.
  nb::object receive(const Parameter &result, const Word *words);

  const std::shared_ptr<Compilation> &owner;
  /// One entry for each argument: its array, or null.
  std::span<PyArrayObject *> arrays;

  /// The arguments whose strides are not those of their parameters.
  std::vector<unsigned> strided = {};
  /// The references that the function is to consume.
  std::vector<PareObject *> consumed = {};
  /// Arrays made for the function to consume, which it then has to itself.
  std::vector<Handle *> gifts = {};
  bool sharesObjects = false;
  std::vector<nb::object> temporaries = {};
  /// The owners of the buffers that the function has returned.
  std::vector<std::pair<void *, nb::object>> buffers = {};

private:
  PyArrayObject *getArray(const Parameter &parameter, PyObject *argument);
  bool passMemRef(const Parameter &parameter, PyArrayObject *array,
                  Word *words);
  nb::object copyToObject(const Parameter &parameter, PyObject *argument);
  void passObject(const Parameter &parameter, PyObject *argument, Word *words);
  nb::object receiveMemRef(const Parameter &result, const Word *words);
};

/// Raises an error about `parameter`.
[[noreturn]] void refuse(PyObject *kind, const Parameter &parameter,
                         const std::string &complaint);

inline nb::object check(PyObject *result) {
  if (!result)
    throw nb::python_error();
  return nb::steal(result);
}

} // namespace pare::python

#endif // PARE_PYTHON_NATIVE_COMPILER_CALL_H
