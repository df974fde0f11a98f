#include "mlir-c/BuiltinTypes.h"
#include "pare-c/Compiler.h"
#include "pare-c/Dialects.h"

#include <assert.h>
#include <stdio.h>

#define TEXT(text) mlirStringRefCreateFromCString(text)
#define PARTS(text) (int)(text).length, (text).data

static const char source[] =
    "func.func @get(%a: memref<?xi32>, %i: index) -> i32 {\n"
    "  %x = memref.load %a[%i] : memref<?xi32>\n"
    "  %y = memref.load %a[%i] : memref<?xi32>\n"
    "  %sum = arith.addi %x, %y : i32\n"
    "  return %sum : i32\n"
    "}";

static void print(MlirStringRef text, void *stream) {
  fwrite(text.data, 1, text.length, stream);
}

static MlirType show(MlirType type) {
  mlirTypePrint(type, print, stdout);
  puts("");
  return type;
}

static void testTypes(MlirContext context) {
  puts("types");
  MlirStringRef rc =
      mlirDialectHandleGetNamespace(mlirGetDialectHandle__rc__());
  MlirStringRef offload =
      mlirDialectHandleGetNamespace(mlirGetDialectHandle__offload__());
  printf("%.*s %.*s\n", PARTS(rc), PARTS(offload));

  MlirLocation location = mlirLocationUnknownGet(context);
  MlirType f32 = mlirF32TypeGet(context);
  MlirType array = show(pareArrayTypeGet(location, f32));
  assert(pareTypeIsAArray(array) && !pareTypeIsACell(array));
  assert(mlirTypeEqual(pareArrayTypeGetElementType(array), f32));
  assert(mlirTypeEqual(
      pareCellTypeGetElementType(show(pareCellTypeGet(location, f32))), f32));
  MlirType signature = mlirFunctionTypeGet(context, 1, &f32, 0, NULL);
  MlirType closure = show(pareClosureTypeGet(location, signature));
  assert(mlirTypeEqual(pareClosureTypeGetSignature(closure), signature));
  MlirType ref = show(pareRefTypeGet(context, TEXT("List")));
  MlirType value =
      show(pareValueTypeGet(context, pareRefTypeGetDeclaration(ref)));
  assert(pareTypeIsARef(ref) && pareTypeIsAValue(value) &&
         !pareTypeIsARef(value));
  assert(pareTypeIsAAny(show(pareAnyTypeGet(context))));
  MlirAttribute runtime = mlirAttributeParseGet(
      context, TEXT("#rc.runtime<{retain = @incref, release = @decref}>"));
  assert(pareAttributeIsARuntime(runtime));
  assert(pareTypeIsAForeign(show(pareForeignTypeGet(location, runtime))));
  assert(mlirTypeIsNull(pareArrayTypeGet(location, signature)));
  assert(mlirTypeIsNull(pareClosureTypeGet(location, f32)));
}

static void printRemark(const PareRemark *it, void *stream) {
  fprintf(stream, "%s %.*s %.*s in %.*s\n", it->isMissed ? "missed" : "passed",
          PARTS(it->pass), PARTS(it->name), PARTS(it->function));
}

static void printStatistic(const PareStatistic *it, void *stream) {
  fprintf(stream, "%.*s %.*s %d\n", PARTS(it->pass), PARTS(it->name),
          (int)it->value);
}

static void testPasses(MlirContext context) {
  puts("passes");
  pareRegisterPasses();
  MlirModule module = mlirModuleCreateParse(context, TEXT(source));
  MlirPassManager passes = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(passes, pareCreateInsertChecksPass());
  mlirPassManagerAddOwnedPass(passes, pareCreateEliminateConstraintsPass());
  pareBuildOptimizePipeline(mlirPassManagerGetAsOpPassManager(passes),
                            PareTargetKindCPU);
  pareBuildToLLVMPipeline(mlirPassManagerGetAsOpPassManager(passes),
                          PareTargetKindCPU);
  MlirOperation op = mlirModuleGetOperation(module);
  PareListener listener = {printRemark, printStatistic, stdout};
  assert(
      mlirLogicalResultIsSuccess(parePassManagerRunOnOp(passes, op, listener)));
  mlirOperationPrint(op, print, stdout);
  mlirPassManagerDestroy(passes);
  mlirModuleDestroy(module);
}

static void printNote(const PareNote *it, void *stream) {
  fprintf(stream, "note %d at %.*s:%u\n", it->kind, PARTS(it->file), it->line);
}

static void testStages(MlirModule module, PareCompileOptions options) {
  puts("stages");
  assert(mlirLogicalResultIsSuccess(
      pareOperationCheckLimits(mlirModuleGetOperation(module))));
  MlirModule huge = mlirModuleCreateParse(
      mlirModuleGetContext(module),
      TEXT("memref.global @ones : memref<1000000000xi8> = dense<1>"));
  assert(mlirLogicalResultIsFailure(
      pareOperationCheckLimits(mlirModuleGetOperation(huge))));
  mlirModuleDestroy(huge);
  assert(mlirLogicalResultIsSuccess(
      pareEmit(module, options, PareCodeLLVM, print, stdout)));
  assert(mlirLogicalResultIsSuccess(
      pareExplain(mlirModuleGetContext(module), TEXT("get.mlir"), TEXT(source),
                  options, printNote, print, stdout)));
}

static void testPrograms(MlirModule module, PareCompileOptions options) {
  puts("programs");
  unsigned first = 0;
  PareProgram program =
      pareProgramCreateStrided(module, options, TEXT("get"), 1, &first);
  assert(pareProgramGetNumFunctions(program) == 1 &&
         !pareProgramMayPrint(program));
  PareFunction get = pareProgramGetFunction(program, 0);
  printf("%.*s has %d parameters and %d result\n",
         PARTS(pareFunctionGetName(get)),
         (int)pareFunctionGetNumParameters(get),
         (int)pareFunctionGetNumResults(get));
  PareParameter buffer = pareFunctionGetParameter(get, 0);
  show(pareParameterGetType(buffer));
  assert(!pareParameterIsWritten(buffer));

  int32_t elements[] = {10, 20, 30}, sum = 0;
  struct {
    int32_t *allocated, *aligned;
    intptr_t offset, size, stride;
  } reversed = {NULL, elements, 2, 3, -1};
  intptr_t position = 2;
  void *arguments[] = {&reversed, &position}, *results[] = {&sum};
  assert(pareFunctionCall(get, arguments, results, NULL));
  printf("%d\n", sum);
  position = 3;
  assert(!pareFunctionCall(get, arguments, results, NULL));
  pareProgramDestroy(program);
  assert(pareProgramIsNull(
      pareProgramCreateStrided(module, options, TEXT("missing"), 1, &first)));
}

int main(void) {
  setvbuf(stdout, NULL, _IONBF, 0);
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  pareRegisterDialects(registry);
  pareRegisterCompiler(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, true);
  testTypes(context);
  testPasses(context);
  MlirModule module = mlirModuleCreateParse(context, TEXT(source));
  PareCompileOptions options = pareCompileOptionsCreate();
  testStages(module, options);
  testPrograms(module, options);
  pareCompileOptionsDestroy(options);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
}
