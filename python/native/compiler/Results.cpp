//===- Results.cpp - From results to Python's values ----------------------===//

#include "Call.h"

#include "pare/Runtime.h"

#include <algorithm>
#include <cstring>

using namespace pare::python;

static double loadFloat(const char *source, unsigned size) {
  float narrow = 0;
  double wide = 0;
  if (size == 2)
    return PyFloat_Unpack2(source, /*le=*/1);
  std::memcpy(size == 4 ? static_cast<void *>(&narrow) : &wide, source, size);
  return size == 4 ? narrow : wide;
}

static PyObject *receiveNumber(Scalar type, const Word *words) {
  const auto *source = reinterpret_cast<const char *>(words);
  if (type.kind == Scalar::Float)
    return PyFloat_FromDouble(loadFloat(source, type.size));
  if (type.kind == Scalar::Complex)
    return PyComplex_FromDoubles(
        loadFloat(source, type.size / 2),
        loadFloat(source + (type.size / 2), type.size / 2));
  unsigned spare = 64 - type.width;
  uint64_t bits = static_cast<uint64_t>(words->integer) << spare;
  if (type.kind == Scalar::Bool)
    return PyBool_FromLong(bits != 0);
  return type.kind == Scalar::Unsigned
             ? PyLong_FromUnsignedLongLong(bits >> spare)
             : PyLong_FromLongLong(static_cast<int64_t>(bits) >> spare);
}

/// The addresses of the first and the last element in memory.
static std::pair<intptr_t, intptr_t> getExtent(PyArrayObject *array) {
  auto first = reinterpret_cast<intptr_t>(PyArray_DATA(array)), last = first;
  for (int dim = 0; dim < PyArray_NDIM(array); ++dim) {
    intptr_t reach = (PyArray_DIM(array, dim) - 1) * PyArray_STRIDE(array, dim);
    (reach < 0 ? first : last) += reach;
  }
  return {first, last};
}

static bool isWithin(PyArrayObject *inner, PyArrayObject *outer) {
  auto [first, last] = getExtent(inner);
  auto [outerFirst, outerLast] = getExtent(outer);
  return PyArray_SIZE(outer) != 0 && outerFirst <= first &&
         last + PyArray_ITEMSIZE(inner) <= outerLast + PyArray_ITEMSIZE(outer);
}

nb::object Call::receiveMemRef(const Parameter &result, const Word *words) {
  nb::object base;
  if (void *allocated = words[0].pointer) {
    auto found = std::ranges::find(buffers, allocated,
                                   &decltype(buffers)::value_type::first);
    base = found != buffers.end()
               ? found->second
               : buffers
                     .emplace_back(allocated,
                                   nb::capsule(allocated,
                                               [](void *memory) noexcept {
                                                 pare_free_buffer(memory);
                                               }))
                     .second;
  }

  int rank = static_cast<int>(result.shape.size());
  npy_intp sizes[NPY_MAXDIMS], strides[NPY_MAXDIMS],
      elementSize = result.scalar.size;
  for (int dim = 0; dim < rank; ++dim) {
    sizes[dim] = words[3 + dim].integer;
    strides[dim] = words[3 + rank + dim].integer * elementSize;
  }
  nb::object view = check(PyArray_New(
      &PyArray_Type, rank, sizes, result.scalar.getTypeNumber(), strides,
      static_cast<char *>(words[1].pointer) + (words[2].integer * elementSize),
      /*itemsize=*/0, NPY_ARRAY_WRITEABLE, nullptr));
  auto *array = reinterpret_cast<PyArrayObject *>(view.ptr());
  for (PyArrayObject *argument : arrays) {
    if (base || !argument || !isWithin(array, argument))
      continue;
    base = nb::borrow(reinterpret_cast<PyObject *>(argument));
    if (!PyArray_ISWRITEABLE(argument))
      PyArray_CLEARFLAGS(array, NPY_ARRAY_WRITEABLE);
  }
  // It is a global, or something else that the program keeps.
  if (!base || PyArray_SIZE(array) == 0)
    return check(PyArray_NewCopy(array, NPY_CORDER));
  if (PyArray_SetBaseObject(array, base.release().ptr()) < 0)
    throw nb::python_error();
  return view;
}

nb::object Call::receive(const Parameter &result, const Word *words) {
  if (result.kind == Parameter::Number)
    return check(receiveNumber(result.scalar, words));
  return result.kind == Parameter::MemRef
             ? receiveMemRef(result, words)
             : Handle::create(owner, result, words);
}
