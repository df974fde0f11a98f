//===- Handles.cpp - Python's references to objects -----------------------===//

#include "Handles.h"

#include <nanobind/stl/string.h>

#include <bit>

using namespace pare;
using namespace pare::python;

namespace {
/// No function changes an array in place while its handle holds a reference.
struct ArrayHandle : Handle {
  ArrayHandle(const std::shared_ptr<Compilation> &owner, const Parameter &type,
              const Word *words)
      : Handle(owner, type, words), element(type.scalar),
        elementSize(element.size) {}

  PareArray *getArray() const {
    return static_cast<PareArray *>(words[0].pointer);
  }

  Scalar element;
  Py_ssize_t elementSize;
};
} // namespace

Handle::Handle(std::shared_ptr<Compilation> owner, const Parameter &type,
               const Word *words)
    : owner(std::move(owner)), type(type.type),
      words(words, words + type.numWords), numReferences(type.numReferences) {}

Handle::~Handle() {
  for (size_t i = numReferences; i-- > 0;)
    owner->release(words[i].object);
}

nb::object Handle::create(const std::shared_ptr<Compilation> &owner,
                          const Parameter &type, const Word *words) {
  if (type.kind == Parameter::Array)
    return nb::cast(new ArrayHandle(owner, type, words),
                    nb::rv_policy::take_ownership);
  return nb::cast(new Handle(owner, type, words),
                  nb::rv_policy::take_ownership);
}

/// As the module `struct` spells it.
static const char *getFormat(Scalar scalar) {
  static constexpr const char *formats[][5] = {{"?"},
                                               {"b", "h", "i", "q"},
                                               {"b", "h", "i", "q"},
                                               {"B", "H", "I", "Q"},
                                               {"", "e", "f", "d"},
                                               {"", "", "", "Zf", "Zd"}};
  return formats[scalar.kind][std::countr_zero(scalar.size)];
}

static int getBuffer(PyObject *self, Py_buffer *view, int flags) {
  if (!nb::inst_ready(self)) {
    PyErr_SetString(PyExc_BufferError, "no function has made this array");
    return -1;
  }
  auto *handle = nb::inst_ptr<ArrayHandle>(self);
  PareArray *array = handle->getArray();
  if (PyBuffer_FillInfo(view, self, pare_rc_data(array),
                        array->length * handle->elementSize, /*readonly=*/1,
                        flags) < 0)
    return -1;
  // Its strides point to its `itemsize`.
  if (view->format && view->shape) {
    view->format = const_cast<char *>(getFormat(handle->element));
    view->itemsize = handle->elementSize;
    view->shape = &array->length;
  }
  return 0;
}

void python::bindHandles(nb::module_ &module) {
  nb::class_<Handle>(
      module, "Object",
      "A reference to an `rc` object, which it releases when it is dropped.")
      .def_ro("type", &Handle::type, "The type, as MLIR spells it.")
      .def("__repr__", [](const Handle &self) {
        return "<pare.Object " + self.type + ">";
      });

  static PyType_Slot slots[] = {
      {Py_bf_getbuffer, reinterpret_cast<void *>(getBuffer)}, {}};
  nb::class_<ArrayHandle, Handle>(
      module, "Array",
      "An `!rc.array` of scalars, and a read-only buffer of them.",
      nb::type_slots(slots))
      .def("__len__",
           [](const ArrayHandle &self) { return self.getArray()->length; });
}
