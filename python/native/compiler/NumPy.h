//===- NumPy.h - NumPy's C API, shared by the files -------------*- C++ -*-===//

#ifndef PARE_PYTHON_NATIVE_COMPILER_NUMPY_H
#define PARE_PYTHON_NATIVE_COMPILER_NUMPY_H

#include <nanobind/nanobind.h>

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL pareNumPy
#ifndef PARE_IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#endif // PARE_PYTHON_NATIVE_COMPILER_NUMPY_H
