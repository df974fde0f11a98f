//===- Arguments.cpp - From Python's values to arguments ------------------===//

#include "Call.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

using namespace pare;
using namespace pare::python;

void python::refuse(PyObject *kind, const Parameter &parameter,
                    const std::string &complaint) {
  PyErr_Clear();
  raise(nb::handle(kind)(decode(parameter.label + " " + complaint)));
}

[[noreturn]] static void refuseType(const Parameter &parameter,
                                    const std::string &wanted,
                                    PyObject *argument) {
  refuse(PyExc_TypeError, parameter,
         "must be " + wanted + ", not " + Py_TYPE(argument)->tp_name);
}

//===----------------------------------------------------------------------===//
// Numbers
//===----------------------------------------------------------------------===//

static int64_t getInteger(const Parameter &parameter, PyObject *argument) {
  Scalar type = parameter.scalar;
  if (type.kind == Scalar::Bool && PyArray_IsScalar(argument, Bool))
    return PyObject_IsTrue(argument);
  nb::object number = nb::steal(PyNumber_Index(argument));
  if (!number)
    refuseType(parameter, type.kind == Scalar::Bool ? "a bool" : "an integer",
               argument);
  int overflow = 0;
  __int128 value = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
  if (overflow > 0)
    value = PyLong_AsUnsignedLongLong(number.ptr());
  __int128 half = static_cast<__int128>(1) << (type.width - 1);
  __int128 least =
      type.kind == Scalar::Signless || type.kind == Scalar::Signed ? -half : 0;
  if (overflow < 0 || (overflow > 0 && PyErr_Occurred()) || value < least ||
      value >= (type.kind == Scalar::Signed ? half : 2 * half))
    refuse(PyExc_ValueError, parameter, "does not fit " + parameter.type);
  return static_cast<int64_t>(value);
}

static void storeFloat(double value, unsigned size, char *target) {
  auto narrow = static_cast<float>(value);
  if (size != 2) {
    std::memcpy(target, size == 4 ? static_cast<void *>(&narrow) : &value,
                size);
  } else if (PyFloat_Pack2(value, target, /*le=*/1) < 0) {
    PyErr_Clear();
    PyFloat_Pack2(value * HUGE_VAL, target, /*le=*/1);
  }
}

static void passNumber(const Parameter &parameter, PyObject *argument,
                       Word *words) {
  Scalar type = parameter.scalar;
  auto *target = reinterpret_cast<char *>(words);
  Py_complex value = {};
  if (type.kind == Scalar::Complex) {
    value = PyComplex_AsCComplex(argument);
  } else if (type.kind != Scalar::Float) {
    words->integer = getInteger(parameter, argument);
    return;
  } else if (PyFloat_CheckExact(argument) ||
             !PyArray_IsScalar(argument, ComplexFloating)) {
    value.real = PyFloat_AsDouble(argument);
  } else {
    refuseType(parameter, "a real number", argument);
  }
  if (value.real == -1 && PyErr_Occurred()) {
    if (PyErr_ExceptionMatches(PyExc_OverflowError))
      refuse(PyExc_ValueError, parameter, "does not fit " + parameter.type);
    refuseType(parameter,
               type.kind == Scalar::Float ? "a real number" : "a number",
               argument);
  }
  if (type.kind == Scalar::Float)
    return storeFloat(value.real, type.size, target);
  storeFloat(value.real, type.size / 2, target);
  storeFloat(value.imag, type.size / 2, target + (type.size / 2));
}

//===----------------------------------------------------------------------===//
// Buffers
//===----------------------------------------------------------------------===//

static std::string spell(PyArray_Descr *dtype) {
  return nb::str(nb::handle(reinterpret_cast<PyObject *>(dtype))).c_str();
}

PyArrayObject *Call::getArray(const Parameter &parameter, PyObject *argument) {
  if (!PyArray_Check(argument)) {
    nb::object view = nb::steal(PyMemoryView_FromObject(argument));
    nb::object array =
        nb::steal(view ? PyArray_FromAny(view.ptr(), nullptr, 0, 0,
                                         NPY_ARRAY_ENSURENOCOPY, nullptr)
                       : nullptr);
    if (!array)
      refuseType(parameter, "an array or another buffer", argument);
    argument = temporaries.emplace_back(array).ptr();
  }
  auto *array = reinterpret_cast<PyArrayObject *>(argument);
  Scalar element = parameter.scalar;
  char code = PyArray_DESCR(array)->kind;
  if ((code != element.getCode() &&
       (code != 'u' || element.kind != Scalar::Signless)) ||
      PyArray_ITEMSIZE(array) != element.size || !PyArray_ISNOTSWAPPED(array))
    refuse(PyExc_TypeError, parameter,
           "must have dtype " +
               spell(PyArray_DescrFromType(element.getTypeNumber())) +
               ", not " + spell(PyArray_DESCR(array)));
  return array;
}

static void checkRank(const Parameter &parameter, PyArrayObject *array,
                      size_t rank) {
  if (std::cmp_not_equal(PyArray_NDIM(array), rank))
    refuse(PyExc_TypeError, parameter,
           "must have rank " + std::to_string(rank) + ", not " +
               std::to_string(PyArray_NDIM(array)));
}

/// Returns whether the strides are those of `parameter`.
bool Call::passMemRef(const Parameter &parameter, PyArrayObject *array,
                      Word *words) {
  int rank = PyArray_NDIM(array);
  bool isRanked = parameter.kind == Parameter::MemRef;
  if (isRanked) {
    checkRank(parameter, array, parameter.shape.size());
  } else {
    words[0].integer = rank;
    words[1].pointer = words + 2;
    words += 2;
  }
  if (parameter.isWritten && !PyArray_ISWRITEABLE(array))
    refuse(PyExc_ValueError, parameter,
           "is read-only, and the function may write to it");

  int64_t elementSize = parameter.scalar.size;
  int shift = std::countr_zero(parameter.scalar.size);
  int64_t offset = parameter.offset == kDynamic ? 0 : parameter.offset;
  // A function that frees its parameter then frees nothing.
  words[0].pointer = nullptr;
  words[1].integer =
      reinterpret_cast<intptr_t>(PyArray_DATA(array)) - (offset * elementSize);
  words[2].integer = offset;
  bool isEmpty =
      std::ranges::count(std::span(PyArray_DIMS(array), rank), 0) != 0;
  bool fits = true, isAligned = PyArray_ISALIGNED(array);
  for (int64_t dim = rank, inner = 1; dim-- > 0;) {
    int64_t size = PyArray_DIMS(array)[dim],
            stride = PyArray_STRIDES(array)[dim];
    int64_t wanted = !isRanked                   ? kDynamic
                     : parameter.strides.empty() ? inner
                                                 : parameter.strides[dim];
    if (isRanked && parameter.shape[dim] != kDynamic &&
        parameter.shape[dim] != size)
      refuse(PyExc_ValueError, parameter,
             "must have size " + std::to_string(parameter.shape[dim]) +
                 " along axis " + std::to_string(dim) + ", not " +
                 std::to_string(size));
    if (size == 1 || isEmpty)
      stride = (wanted == kDynamic ? inner : wanted) * elementSize;
    isAligned &= (stride & (elementSize - 1)) == 0;
    fits &= wanted == kDynamic || wanted == stride >> shift;
    words[3 + dim].integer = size;
    words[3 + rank + dim].integer = stride >> shift;
    inner *= size;
  }
  if (!isAligned)
    refuse(PyExc_ValueError, parameter, "has elements that are not aligned");
  return fits;
}

//===----------------------------------------------------------------------===//
// Objects
//===----------------------------------------------------------------------===//

/// The elements of an `!rc.array` follow its header, so they have to be copied.
nb::object Call::copyToObject(const Parameter &parameter, PyObject *argument) {
  if (PyUnicode_Check(argument) && parameter.scalar.width == 8)
    argument =
        temporaries.emplace_back(check(PyUnicode_AsUTF8String(argument))).ptr();
  PyArrayObject *source = getArray(parameter, argument);
  checkRank(parameter, source, 1);
  nb::object packed =
      check(reinterpret_cast<PyObject *>(PyArray_GETCONTIGUOUS(source)));
  PareArray *array = pare_rc_try_new_array(
      PyArray_DIM(source, 0), parameter.scalar.size,
      /*numReferences=*/0, owner->isAtomic ? PareAtomic : 0);
  if (!array)
    refuse(PyExc_MemoryError, parameter, "is too large to copy");
  std::memcpy(pare_rc_data(array),
              PyArray_DATA(reinterpret_cast<PyArrayObject *>(packed.ptr())),
              array->length * parameter.scalar.size);
  Word word = {.pointer = array};
  return Handle::create(owner, parameter, &word);
}

void Call::passObject(const Parameter &parameter, PyObject *argument,
                      Word *words) {
  Handle *handle = nullptr;
  nb::try_cast(nb::handle(argument), handle, /*convert=*/false);
  bool isOwn =
      handle && handle->owner == owner && handle->type == parameter.type;
  if (!isOwn && parameter.kind == Parameter::Array)
    handle = nb::cast<Handle *>(
        temporaries.emplace_back(copyToObject(parameter, argument)));
  else if (!handle)
    refuseType(parameter, "a " + parameter.type, argument);
  else if (handle->type != parameter.type)
    refuse(PyExc_TypeError, parameter,
           "must be a " + parameter.type + ", not a " + handle->type);
  else if (!isOwn)
    refuse(PyExc_TypeError, parameter, "is an object of another program");

  std::ranges::copy(handle->words, words);
  sharesObjects |= isOwn;
  if (parameter.isOwned && !isOwn)
    gifts.push_back(handle);
  for (size_t i = 0; parameter.isOwned && isOwn && i < handle->numReferences;
       ++i)
    consumed.push_back(words[i].object);
}

void Call::pass(unsigned position, const Parameter &parameter,
                PyObject *argument, Word *words) {
  arrays[position] = nullptr;
  if (parameter.kind == Parameter::Number)
    return passNumber(parameter, argument, words);
  if (parameter.kind == Parameter::Array || parameter.kind == Parameter::Object)
    return passObject(parameter, argument, words);
  arrays[position] = getArray(parameter, argument);
  if (!passMemRef(parameter, arrays[position], words))
    strided.push_back(position);
}
