//===- Creation.cpp - Parsing and creating ops ----------------------------===//

#include "Bindings.h"

#include "../GIL.h"
#include "Trees.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Interfaces.h"

#include <nanobind/stl/map.h>

#include <algorithm>

using namespace pare::python;
using namespace pare::python::ir;

namespace {
/// All that an op is made of, but its results.
struct Recipe {
  /// Infers the results if there is no list of them.
  MlirOperation create(const std::vector<MlirType> *results) const;

  std::string name;
  MlirLocation location;
  std::vector<MlirValue> operands;
  std::vector<MlirNamedAttribute> attributes;
  std::vector<MlirBlock> successors;
  uint16_t regions;
};
} // namespace

MlirOperation Recipe::create(const std::vector<MlirType> *results) const {
  MlirOperationState state = mlirOperationStateGet(toStringRef(name), location);
  std::vector<MlirRegion> owned(regions);
  std::ranges::generate(owned, mlirRegionCreate);
  auto add = [&](auto function, const auto &parts) {
    if (!parts.empty())
      function(&state, parts.size(), parts.data());
  };
  add(mlirOperationStateAddOwnedRegions, owned);
  add(mlirOperationStateAddOperands, operands);
  add(mlirOperationStateAddAttributes, attributes);
  add(mlirOperationStateAddSuccessors, successors);
  if (results)
    add(mlirOperationStateAddResults, *results);
  else
    mlirOperationStateEnableResultTypeInference(&state);
  return mlirOperationCreate(&state);
}

void ir::checkStored(MlirOperation op, MlirNamedAttribute attribute) {
  MlirStringRef name = mlirIdentifierStr(attribute.name);
  if (mlirOperationGetAttributeByName(op, name).ptr == attribute.attribute.ptr)
    return;
  std::string message = "the attribute '" + toString(name) + "' of '" +
                        getName(op) + "' cannot be ";
  mlirAttributePrint(attribute.attribute, appendTo, &message);
  throw nb::type_error(message.c_str());
}

/// Type inference casts operands and attributes without a check, and the C API
/// has no check of them alone. But the verifier counts the results first, then
/// checks the operands and attributes, and only then looks at the results'
/// types. So its first complaint about an op with made-up results tells.
static void checkInferable(MlirContext context, const Recipe &recipe) {
  static constexpr size_t maxResults = 8;
  Diagnostics diagnostics(context);
  auto saysAny = [&](std::initializer_list<const char *> phrases) {
    return std::ranges::any_of(phrases, [&](const char *phrase) {
      return diagnostics.entries[0].message.find(phrase) != std::string::npos;
    });
  };
  for (size_t count = 1; count <= maxResults + 1; ++count) {
    std::vector<MlirType> results(count % (maxResults + 1),
                                  mlirNoneTypeGet(context));
    diagnostics.entries.clear();
    MlirOperation probe = recipe.create(&results);
    std::unique_ptr<MlirOperation, void (*)(MlirOperation *)> owner(
        &probe, [](MlirOperation *op) { destroy({op, 1}); });
    for (MlirNamedAttribute attribute : recipe.attributes)
      checkStored(probe, attribute);
    if (mlirOperationVerify(probe) || diagnostics.entries.empty())
      return;
    if (saysAny({"op operand ", "op attribute '", "op requires attribute"}))
      break;
    if (saysAny({"op result ", "op region #", "failed to verify that",
                 "requires the same", "inferred type"}))
      return;
    if (!saysAny({"requires one result", "requires zero results", " results"}))
      break;
  }
  // The note shows the made-up op.
  diagnostics.entries[0].notes.clear();
  diagnostics.raise("MLIRError",
                    "cannot infer the result types of '" + recipe.name + "'");
}

static MlirOperation createInferred(MlirContext context, const Recipe &recipe) {
  checkInferable(context, recipe);
  Diagnostics diagnostics(context);
  MlirOperation op = recipe.create(nullptr);
  for (intptr_t i = 0; op.ptr && i < mlirOperationGetNumResults(op); ++i) {
    if (!mlirValueGetType(mlirOperationGetResult(op, i)).ptr) {
      destroy({&op, 1});
      op = {nullptr};
    }
  }
  if (!op.ptr)
    diagnostics.raise("MLIRError",
                      "cannot infer the result types of '" + recipe.name + "'");
  return op;
}

/// Loads its dialect, if there is one.
static bool isRegistered(MlirContext context, std::string_view name) {
  mlirContextGetOrLoadDialect(context,
                              toStringRef(name.substr(0, name.find('.'))));
  return mlirContextIsRegisteredOperation(context, toStringRef(name));
}

static std::shared_ptr<Operation>
create(const std::string &name, const Attribute &location,
       const std::optional<std::vector<Type *>> &results,
       const std::vector<Value *> &operands,
       const std::map<std::string, Attribute> &attributes,
       const std::vector<Block *> &successors, uint16_t regions) {
  Lock lock(location);
  MlirContext context = lock.getContext();
  if (!isRegistered(context, name) &&
      (name.empty() || !mlirContextGetAllowUnregisteredDialects(context)))
    throw nb::value_error(("there is no operation '" + name + "'").c_str());
  Recipe recipe = {name,
                   lock.getLocation(location),
                   lock.get(operands),
                   getNamed(lock, {attributes.begin(), attributes.end()}),
                   lock.get(successors),
                   regions};
  if (!results &&
      mlirOperationImplementsInterfaceStatic(toStringRef(name), context,
                                             mlirInferTypeOpInterfaceTypeID()))
    return lock.wrap(createInferred(context, recipe));

  std::vector<MlirType> types =
      lock.get(results.value_or(std::vector<Type *>()));
  MlirOperation op = recipe.create(&types);
  std::shared_ptr<Operation> handle = lock.wrap(op);
  for (MlirNamedAttribute attribute : recipe.attributes)
    checkStored(op, attribute);
  return handle;
}

static std::shared_ptr<Operation> parse(Context &context, auto read) {
  Lock lock(context);
  Diagnostics diagnostics(lock.getContext());
  MlirOperation op;
  {
    InMLIR released;
    op = read(lock.getContext());
  }
  if (!op.ptr)
    diagnostics.raise("MLIRError", "cannot parse the IR");
  return lock.wrap(op);
}

static MlirOperation getOperation(MlirModule module) {
  return module.ptr ? mlirModuleGetOperation(module) : MlirOperation{nullptr};
}

/// The lexer needs the zero at the end, which `bytes` always has.
static MlirStringRef getSource(const nb::bytes &source) {
  return {source.c_str(), source.size()};
}

void ir::bindCreation(Classes &classes) {
  classes.context.def("is_registered",
                      [](Context &self, const std::string &name) {
                        return isRegistered(Lock(self).getContext(), name);
                      });
  classes.operation.def_static("create", create, nb::arg("name"),
                               nb::arg("location"), nb::arg("results").none(),
                               nb::arg("operands"), nb::arg("attributes"),
                               nb::arg("successors"), nb::arg("regions"));
  classes.operation.def_static(
      "parse",
      [](Context &context, const nb::bytes &source, const std::string &name) {
        return parse(context, [&, text = getSource(source)](MlirContext raw) {
          return mlirLogicalResultIsSuccess(
                     pareSourceCheckLimits(raw, toStringRef(name), text))
                     ? mlirOperationCreateParse(raw, text, toStringRef(name))
                     : MlirOperation{nullptr};
        });
      });
  classes.operation.def_static(
      "parse_module", [](Context &context, const nb::bytes &source) {
        return parse(context, [text = getSource(source)](MlirContext raw) {
          return mlirLogicalResultIsSuccess(
                     pareSourceCheckLimits(raw, toStringRef("-"), text))
                     ? getOperation(mlirModuleCreateParse(raw, text))
                     : MlirOperation{nullptr};
        });
      });
  classes.operation.def_static("parse_file", [](Context &context,
                                                const nb::bytes &source,
                                                const std::string &path) {
    return parse(context, [&, text = getSource(source)](MlirContext raw) {
      return getOperation(pareModuleCreateParse(raw, toStringRef(path), text));
    });
  });
  classes.operation.def(
      "clone", reading<Operation>([](const Lock &lock, MlirOperation op) {
        return lock.wrap(mlirOperationClone(op));
      }));
}
