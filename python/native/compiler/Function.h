//===- Function.h - A compiled function for Python --------------*- C++ -*-===//

#ifndef PARE_PYTHON_NATIVE_COMPILER_FUNCTION_H
#define PARE_PYTHON_NATIVE_COMPILER_FUNCTION_H

#include "Compilation.h"

namespace pare::python {

/// Returns a built-in function, since Python calls nothing else as fast.
nb::object createFunction(const std::shared_ptr<Compilation> &owner,
                          Signature signature);

} // namespace pare::python

#endif // PARE_PYTHON_NATIVE_COMPILER_FUNCTION_H
