//===- Module.cpp - The module `pare._ir` ---------------------------------===//
//
// Checked handles to IR, on which `pare.ir` builds upstream's classes.
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"

using namespace pare::python;
using namespace pare::python::ir;

static void bindContext(nb::class_<Context> &context) {
  context.def_static("create", [] { return std::make_shared<Context>(); });
  context.def("allows_unregistered", [](Context &self) {
    return mlirContextGetAllowUnregisteredDialects(Lock(self).getContext());
  });
  context.def("allow_unregistered", [](Context &self, bool allow) {
    mlirContextSetAllowUnregisteredDialects(Lock(self).getContext(), allow);
  });
  context.def("load_all_dialects", [](Context &self) {
    mlirContextLoadAllAvailableDialects(Lock(self).getContext());
  });
}

NB_MODULE(_ir, module) {
  // IR that a program still holds at its exit is no leak.
  nb::set_leak_warnings(false);
  Classes classes = {{module, "Context"},   {module, "Type"},
                     {module, "Attribute"}, {module, "Operation"},
                     {module, "Block"},     {module, "Value"}};
  bindContext(classes.context);
  bindAttributes(classes);
  bindBlocks(classes);
  bindCreation(classes);
  bindOperations(classes);
  bindPasses(classes);
  bindPrinting(classes);
  bindTypes(classes);
}
