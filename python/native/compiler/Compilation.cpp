//===- Compilation.cpp - A source, its options and its code ---------------===//

#include "Compilation.h"

#include "../GIL.h"

#include <nanobind/stl/string.h>

#include <utility>

using namespace pare::python;

Compilation::Compilation(std::string name, std::string source, bool isAtomic)
    : isAtomic(isAtomic), name(std::move(name)), source(std::move(source)) {
  pareCompileOptionsSetAtomicRC(options, isAtomic);
}

Compilation::~Compilation() {
  releaseDeferred();
  for (PareProgram program : programs)
    pareProgramDestroy(program);
  pareCompileOptionsDestroy(options);
}

void Compilation::release(PareObject *object) {
  deferred.push_back(object);
  releaseDeferred();
}

void Compilation::releaseDeferred() {
  // To wait would stop every thread that needs the GIL. The call that holds the
  // lock comes here when it ends.
  if (std::unique_lock lock(counts, std::try_to_lock); lock)
    for (PareObject *object : std::exchange(deferred, {}))
      pare_rc_release(object);
}

namespace {
struct Context {
  Context() {
    MlirDialectRegistry registry = mlirDialectRegistryCreate();
    pareRegisterCompiler(registry);
    context =
        mlirContextCreateWithRegistry(registry, /*threadingEnabled=*/false);
    mlirDialectRegistryDestroy(registry);
  }
  ~Context() { mlirContextDestroy(context); }

  MlirContext context;
};
} // namespace

/// Raises if `work` fails, and otherwise returns its diagnostics.
nb::list
Compilation::withContext(const std::function<bool(MlirContext)> &work) const {
  Context own;
  Diagnostics diagnostics(own.context);
  bool succeeded = false;
  {
    InMLIR released;
    succeeded = work(own.context);
  }
  if (!succeeded)
    diagnostics.raise("CompileError", "cannot compile " + name);
  return diagnostics.toPython();
}

nb::list
Compilation::withModule(const std::function<bool(MlirModule)> &work) const {
  return withContext([&](MlirContext context) {
    MlirModule module =
        pareModuleCreateParse(context, toStringRef(name), toStringRef(source));
    if (mlirModuleIsNull(module))
      return false;
    bool succeeded = work(module);
    mlirModuleDestroy(module);
    return succeeded;
  });
}

/// The name of the value that `text` starts with, if it does.
static std::string_view readValueName(std::string_view text) {
  return text.starts_with('%') ? text.substr(0, text.find_first_of(": \t\r\n"))
                               : "";
}

std::vector<Signature> Compilation::describe(PareProgram program) const {
  std::vector<size_t> lineStarts = {0};
  while (size_t next = source.find('\n', lineStarts.back()) + 1)
    lineStarts.push_back(next);
  auto getName = [&](MlirLocation location) -> std::string {
    if (mlirLocationIsAName(location))
      return toString(mlirIdentifierStr(mlirLocationNameGetName(location)));
    Position at = Position::of(location);
    if (at.file != name || at.line < 1 || at.column < 1 ||
        std::cmp_greater(at.line, lineStarts.size()))
      return "";
    size_t start =
        std::min(lineStarts[at.line - 1] + at.column - 1, source.size());
    return std::string(readValueName(std::string_view(source).substr(start)));
  };

  std::vector<Signature> signatures(pareProgramGetNumFunctions(program));
  for (intptr_t position = 0; Signature &signature : signatures) {
    PareFunction function = signature.function =
        pareProgramGetFunction(program, position++);
    signature.name = toString(pareFunctionGetName(function));
    for (intptr_t i = 0; i < pareFunctionGetNumParameters(function); ++i) {
      PareParameter parameter = pareFunctionGetParameter(function, i);
      std::string own = getName(pareParameterGetLocation(parameter));
      signature.parameters.emplace_back(parameter).label =
          signature.name + "(): argument " + std::to_string(i + 1) +
          (own.empty() ? "" : " (" + own + ")");
    }
    for (intptr_t i = 0; i < pareFunctionGetNumResults(function); ++i)
      signature.results.emplace_back(pareFunctionGetResult(function, i)).label =
          signature.name + "(): result " + std::to_string(i + 1);
  }
  return signatures;
}

std::vector<Signature>
Compilation::load(const std::function<PareProgram(MlirModule)> &create,
                  nb::list &diagnostics) {
  PareProgram program = {nullptr};
  std::vector<Signature> signatures;
  diagnostics.extend(withModule([&](MlirModule module) {
    program = create(module);
    if (!pareProgramIsNull(program))
      signatures = describe(program);
    return !pareProgramIsNull(program);
  }));
  programs.push_back(program);
  hasGlobalObjects |= pareProgramHasGlobalObjects(program);
  mayWriteCells |= pareProgramMayWriteCells(program);
  mayPrint |= pareProgramMayPrint(program);
  return signatures;
}

std::vector<Signature> Compilation::load(nb::list &diagnostics) {
  return load(
      [&](MlirModule module) { return pareProgramCreate(module, options); },
      diagnostics);
}

Signature Compilation::loadStrided(const std::string &function,
                                   const std::vector<unsigned> &positions) {
  auto create = [&](MlirModule module) {
    return pareProgramCreateStrided(module, options, toStringRef(function),
                                    std::ssize(positions), positions.data());
  };
  nb::list repeated;
  return load(create, repeated).at(0);
}

std::string Compilation::optimize(PassReports &reports) const {
  std::string text;
  withModule([&](MlirModule module) {
    if (mlirLogicalResultIsFailure(
            pareOptimize(module, options, reports.getListener())))
      return false;
    mlirOperationPrint(mlirModuleGetOperation(module), appendTo, &text);
    return true;
  });
  return text;
}

std::string Compilation::emit(PareCode code) const {
  std::string bytes;
  withModule([&](MlirModule module) {
    return mlirLogicalResultIsSuccess(
        pareEmit(module, options, code, appendTo, &bytes));
  });
  return bytes;
}

namespace {
struct Explanation {
  struct Note {
    int kind;
    Position position;
    std::string pass, message;
    std::vector<std::string> reasons;
  };

  static void addNote(const PareNote *note, void *self) {
    Note own = {note->kind,
                {toString(note->file), static_cast<int>(note->line),
                 static_cast<int>(note->column)},
                toString(note->pass),
                toString(note->message),
                {}};
    for (intptr_t i = 0; i < note->numReasons; ++i)
      own.reasons.push_back(toString(note->reasons[i]));
    static_cast<Explanation *>(self)->notes.push_back(std::move(own));
  }
  static void addText(MlirStringRef part, void *self) {
    appendTo(part, &static_cast<Explanation *>(self)->text);
  }

  std::vector<Note> notes;
  std::string text;
};
} // namespace

std::string Compilation::explain(nb::list &notes) const {
  Explanation explanation;
  withContext([&](MlirContext context) {
    return mlirLogicalResultIsSuccess(
        pareExplain(context, toStringRef(name), toStringRef(source), options,
                    Explanation::addNote, Explanation::addText, &explanation));
  });
  for (const Explanation::Note &note : explanation.notes) {
    nb::list reasons;
    for (const std::string &reason : note.reasons)
      reasons.append(decode(reason));
    notes.append(nb::make_tuple(note.kind, note.position.toPython(), note.pass,
                                decode(note.message), nb::tuple(reasons)));
  }
  return explanation.text;
}
