//===- Passes.cpp - Running textual pipelines -----------------------------===//
//
// Each run has a pass manager of its own, so Python keeps only the text.
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"

#include "../GIL.h"
#include "Trees.h"
#include "mlir-c/RegisterEverything.h"

#include <nanobind/stl/array.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/typing.h>

using namespace pare::python;
using namespace pare::python::ir;

using Reported = nb::typed<nb::list, nb::any>;
using Counts = nb::typed<nb::dict, nb::str, nb::any>;

namespace {
struct Manager {
  Manager(MlirContext context, const std::string &anchor)
      : raw(mlirPassManagerCreateOnOperation(context, toStringRef(anchor))) {}
  Manager(const Manager &) = delete;
  ~Manager() { mlirPassManagerDestroy(raw); }

  void add(const std::string &passes) const;

  MlirPassManager raw;
};
} // namespace

void Manager::add(const std::string &passes) const {
  static std::once_flag once;
  std::call_once(once, [] {
    mlirRegisterAllPasses();
    pareRegisterPasses();
  });
  std::string error;
  if (mlirLogicalResultIsFailure(
          mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(raw),
                                       toStringRef(passes), appendTo, &error)))
    throw nb::value_error(decode(error).c_str());
}

static nb::str expand(Context &context, const std::string &anchor,
                      const std::string &passes) {
  Lock lock(context);
  Manager manager(lock.getContext(), anchor);
  manager.add(passes);
  std::string text;
  mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager.raw),
                        appendTo, &text);
  return decode(text);
}

/// `printing` has the five flags of `mlirPassManagerEnableIRPrinting`.
static std::tuple<bool, Reported, Reported, Counts>
run(const Operation &self, const std::string &anchor, const std::string &passes,
    bool verifiesEach, std::optional<std::array<bool, 5>> printing) {
  Lock lock(self);
  MlirOperation op = lock.get(self);
  // A pass may look at the symbols around its op.
  verify(getRoot(op));
  lock.collectGarbage();
  if (isUsedOutside(op) || usesOutside(op))
    throw nb::value_error(
        "cannot run passes on IR that shares values or blocks with other IR");

  Manager manager(lock.getContext(), anchor);
  manager.add(passes);
  mlirPassManagerEnableVerifier(manager.raw, verifiesEach);
  if (printing) {
    auto [before, after, scope, onChange, onFailure] = *printing;
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirPassManagerEnableIRPrinting(manager.raw, before, after, scope, onChange,
                                    onFailure, flags, toStringRef(""));
    mlirOpPrintingFlagsDestroy(flags);
  }

  lock.invalidateRegions(op, Node::State::Rewritten);
  Diagnostics diagnostics(lock.getContext());
  PassReports reports;
  MlirLogicalResult result;
  {
    InMLIR released;
    result = parePassManagerRunOnOp(manager.raw, op, reports.getListener());
  }
  return {mlirLogicalResultIsSuccess(result), diagnostics.toPython(),
          reports.getRemarks(), reports.getStatistics()};
}

void ir::bindPasses(Classes &classes) {
  classes.context.def("expand_passes", expand);
  classes.operation.def(
      "run_passes", run, nb::arg("anchor"), nb::arg("passes"),
      nb::arg("verify_each"), nb::arg("printing").none(),
      "Returns the success, the diagnostics, the remarks and the statistics.");
}
