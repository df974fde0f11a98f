//===- Program.cpp - The C API of compiled programs -----------------------===//

#include "pare-c/Compiler.h"

#include "Compiler/LoadedProgram.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "pare/Runtime.h"

using namespace mlir;
using namespace mlir::pare;

DEFINE_C_API_PTR_METHODS(PareFunction, const LoadedProgram::Function)
DEFINE_C_API_PTR_METHODS(PareParameter, const Passed)
static LoadedProgram *unwrap(PareProgram program) {
  return static_cast<LoadedProgram *>(program.ptr);
}

void pareProgramDestroy(PareProgram program) { delete unwrap(program); }

bool pareProgramHasGlobalObjects(PareProgram program) {
  return unwrap(program)->hasGlobalObjects();
}

bool pareProgramMayWriteCells(PareProgram program) {
  return unwrap(program)->mayWriteCells();
}

bool pareProgramMayPrint(PareProgram program) {
  return unwrap(program)->mayPrint();
}

intptr_t pareProgramGetNumFunctions(PareProgram program) {
  return std::ssize(unwrap(program)->getFunctions());
}

PareFunction pareProgramGetFunction(PareProgram program, intptr_t position) {
  return wrap(&unwrap(program)->getFunctions()[position]);
}

MlirStringRef pareFunctionGetName(PareFunction function) {
  return wrap(StringRef(unwrap(function)->description->name));
}

intptr_t pareFunctionGetNumParameters(PareFunction function) {
  return std::ssize(unwrap(function)->description->parameters);
}

PareParameter pareFunctionGetParameter(PareFunction function,
                                       intptr_t position) {
  return wrap(&unwrap(function)->description->parameters[position]);
}

intptr_t pareFunctionGetNumResults(PareFunction function) {
  return std::ssize(unwrap(function)->description->results);
}

PareParameter pareFunctionGetResult(PareFunction function, intptr_t position) {
  return wrap(&unwrap(function)->description->results[position]);
}

bool pareFunctionCall(PareFunction function, void *const *arguments,
                      void *const *results, PareError *error) {
  pare_limit_stack();
  using Wrapper = bool(void *const *, void *const *, PareError *);
  return reinterpret_cast<Wrapper *>(unwrap(function)->wrapper)(arguments,
                                                                results, error);
}

MlirType pareParameterGetType(PareParameter parameter) {
  return wrap(unwrap(parameter)->type);
}

MlirLocation pareParameterGetLocation(PareParameter parameter) {
  return wrap(Location(unwrap(parameter)->loc));
}

bool pareParameterIsOwned(PareParameter parameter) {
  return unwrap(parameter)->isOwned;
}

bool pareParameterIsWritten(PareParameter parameter) {
  return unwrap(parameter)->isWritten;
}

size_t pareParameterGetValueSize(PareParameter parameter) {
  ArrayRef<rc::Slot> slots = unwrap(parameter)->slots;
  return slots.empty() ? 0 : slots.back().offset + slots.back().size;
}

intptr_t pareParameterGetValueNumReferences(PareParameter parameter) {
  return unwrap(parameter)->numCounted;
}
