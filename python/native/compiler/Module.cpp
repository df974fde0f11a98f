//===- Module.cpp - The extension pare._compiler --------------------------===//

#define PARE_IMPORTS_NUMPY
#include "NumPy.h"

#include "Function.h"
#include "Handles.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

using namespace pare::python;
using namespace nb::literals;

namespace {
/// Nothing that a function or an object holds is a Python object, so there are
/// no cycles to collect.
struct Unit {
  std::shared_ptr<Compilation> own;
};
} // namespace

static std::string toString(const nb::bytes &bytes) {
  return {bytes.c_str(), bytes.size()};
}

static void construct(Unit *self, const nb::bytes &name,
                      const nb::bytes &source, int target, bool optimize,
                      bool insertChecks, unsigned threads,
                      const std::string &cpu,
                      std::optional<uint64_t> offloadThreshold, bool atomicRC,
                      bool lineTables, const std::vector<nb::bytes> &files,
                      const std::vector<std::string> &libraries) {
  new (self) Unit{std::make_shared<Compilation>(toString(name),
                                                toString(source), atomicRC)};
  PareCompileOptions options = self->own->options;
  pareCompileOptionsSetTarget(options, static_cast<PareTargetKind>(target));
  pareCompileOptionsSetOptimize(options, optimize);
  pareCompileOptionsSetInsertChecks(options, insertChecks);
  pareCompileOptionsSetThreads(options, threads);
  pareCompileOptionsSetCPU(options, toStringRef(cpu));
  if (offloadThreshold)
    pareCompileOptionsSetOffloadThreshold(options, *offloadThreshold);
  pareCompileOptionsSetLineTables(options, lineTables);
  for (const nb::bytes &path : files)
    pareCompileOptionsAddFile(options, toStringRef(toString(path)));
  for (const std::string &library : libraries)
    pareCompileOptionsAddLibrary(options, toStringRef(library));
}

static std::tuple<nb::dict, nb::list> load(const Unit &self) {
  // Only now, since it takes as long as the rest of `import pare`.
  if (PyArray_ImportNumPyAPI() < 0)
    throw nb::python_error();
  nb::list diagnostics;
  nb::dict functions;
  for (Signature &signature : self.own->load(diagnostics)) {
    nb::str name = decode(signature.name);
    functions[name] = createFunction(self.own, std::move(signature));
  }
  return {functions, diagnostics};
}

NB_MODULE(_compiler, module) {
  // A daemon thread may hold a program while Python exits.
  nb::set_leak_warnings(false);
  bindHandles(module);
  nb::class_<Unit>(module, "Unit")
      .def("__init__", construct, "name"_a, "source"_a, "target"_a,
           "optimize"_a, "insert_checks"_a, "threads"_a, "cpu"_a,
           "offload_threshold"_a.none(), "atomic_rc"_a, "line_tables"_a,
           "files"_a, "libraries"_a)
      .def(
          "load", load,
          nb::sig(
              "def load(self) -> tuple[dict[str, collections.abc.Callable[..., "
              "typing.Any]], list[pare.reports.Diagnostic]]"))
      .def(
          "optimize",
          [](const Unit &self) {
            PassReports reports;
            nb::str text = decode(self.own->optimize(reports));
            return std::tuple(text, reports.getRemarks(),
                              reports.getStatistics());
          },
          nb::sig("def optimize(self) -> tuple[str, list[pare.reports.Remark], "
                  "dict[str, dict[str, int]]]"))
      .def("emit",
           [](const Unit &self, int code) {
             std::string bytes = self.own->emit(static_cast<PareCode>(code));
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def(
          "explain",
          [](const Unit &self) {
            nb::list notes;
            nb::str text = decode(self.own->explain(notes));
            return std::tuple(text, notes);
          },
          nb::sig("def explain(self) -> tuple[str, list[typing.Any]]"));
}
