//===- Compiler.h - Compiling a module, and calling it ------------*- C -*-===//
//
// Errors are diagnostics of the module's context. Calls on different contexts
// may run at once.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_C_COMPILER_H
#define PARE_C_COMPILER_H

#include "pare-c/Passes.h"
#include "pare/Error.h"

#ifdef __cplusplus
extern "C" {
#endif

#define DEFINE_C_API_STRUCT(name, storage)                                     \
  struct name {                                                                \
    storage *ptr;                                                              \
  };                                                                           \
  typedef struct name name

DEFINE_C_API_STRUCT(PareCompileOptions, void);
DEFINE_C_API_STRUCT(PareFunction, const void);
DEFINE_C_API_STRUCT(PareParameter, const void);
DEFINE_C_API_STRUCT(PareProgram, void);

#undef DEFINE_C_API_STRUCT

/// Registers the dialects, passes and code generator that compilation needs,
/// upstream's among them.
MLIR_CAPI_EXPORTED void pareRegisterCompiler(MlirDialectRegistry registry);

enum { PareMaxRegionDepth = 512 };

/// These fail on what is too large or nested too deeply for MLIR's parser, or
/// for its verifier and passes. The functions below ask them.
MLIR_CAPI_EXPORTED MlirLogicalResult pareSourceCheckLimits(
    MlirContext context, MlirStringRef name, MlirStringRef source);
MLIR_CAPI_EXPORTED MlirLogicalResult pareOperationCheckLimits(MlirOperation op);

/// Parses text or bytecode, whose locations get `name` as their file. Returns
/// null after an error.
MLIR_CAPI_EXPORTED MlirModule pareModuleCreateParse(MlirContext context,
                                                    MlirStringRef name,
                                                    MlirStringRef source);

//===----------------------------------------------------------------------===//
// Options, with the meanings and defaults of the driver's flags
//===----------------------------------------------------------------------===//

MLIR_CAPI_EXPORTED PareCompileOptions pareCompileOptionsCreate(void);
MLIR_CAPI_EXPORTED void pareCompileOptionsDestroy(PareCompileOptions options);

MLIR_CAPI_EXPORTED void pareCompileOptionsSetTarget(PareCompileOptions options,
                                                    PareTargetKind target);
MLIR_CAPI_EXPORTED void
pareCompileOptionsSetOptimize(PareCompileOptions options, bool optimize);
MLIR_CAPI_EXPORTED void
pareCompileOptionsSetInsertChecks(PareCompileOptions options,
                                  bool insertChecks);
MLIR_CAPI_EXPORTED void pareCompileOptionsSetThreads(PareCompileOptions options,
                                                     unsigned threads);
MLIR_CAPI_EXPORTED void pareCompileOptionsSetCPU(PareCompileOptions options,
                                                 MlirStringRef cpu);
MLIR_CAPI_EXPORTED void
pareCompileOptionsSetOffloadThreshold(PareCompileOptions options,
                                      uint64_t threshold);
MLIR_CAPI_EXPORTED void
pareCompileOptionsSetAtomicRC(PareCompileOptions options, bool atomicRC);
MLIR_CAPI_EXPORTED void
pareCompileOptionsSetLineTables(PareCompileOptions options, bool lineTables);

/// An object file or a library that defines what the module only declares.
MLIR_CAPI_EXPORTED void pareCompileOptionsAddFile(PareCompileOptions options,
                                                  MlirStringRef path);
/// As `-l` takes it.
MLIR_CAPI_EXPORTED void pareCompileOptionsAddLibrary(PareCompileOptions options,
                                                     MlirStringRef name);

//===----------------------------------------------------------------------===//
// Stages
//===----------------------------------------------------------------------===//

/// Inserts checks into `module` and optimizes it, as far as `options` ask.
MLIR_CAPI_EXPORTED MlirLogicalResult pareOptimize(MlirModule module,
                                                  PareCompileOptions options,
                                                  PareListener listener);

typedef enum { PareCodeLLVM, PareCodeAssembly, PareCodeObject } PareCode;

/// Compiles a copy of `module`, and passes the code to `callback`.
MLIR_CAPI_EXPORTED MlirLogicalResult pareEmit(MlirModule module,
                                              PareCompileOptions options,
                                              PareCode code,
                                              MlirStringCallback callback,
                                              void *userData);

typedef enum {
  PareNoteProved,
  PareNoteHoisted,
  PareNoteKept,
  PareNoteKeptInLoop,
  PareNoteDone,
  PareNoteMissed
} PareNoteKind;

/// The fate of one check, or one thing that a pass did or did not do.
typedef struct {
  PareNoteKind kind;
  /// `file` is empty if it is unknown, and `pass` for a check.
  MlirStringRef file, pass, message;
  unsigned line, column;
  intptr_t numReasons;
  const MlirStringRef *reasons;
} PareNote;

/// Passes each note on `source` to `note`, and what `pare explain` prints to
/// `text`. Either may be null.
MLIR_CAPI_EXPORTED MlirLogicalResult
pareExplain(MlirContext context, MlirStringRef name, MlirStringRef source,
            PareCompileOptions options,
            void (*note)(const PareNote *note, void *userData),
            MlirStringCallback text, void *userData);

//===----------------------------------------------------------------------===//
// Programs
//===----------------------------------------------------------------------===//

/// Compiles a copy of `module` into this process, and returns null after an
/// error. The program may outlive the context. Its objects must not outlive it.
MLIR_CAPI_EXPORTED PareProgram pareProgramCreate(MlirModule module,
                                                 PareCompileOptions options);

/// The same for one function, whose memref parameters at `positions` then take
/// any strides. It fails if the function relies on theirs, or on a variable.
MLIR_CAPI_EXPORTED PareProgram pareProgramCreateStrided(
    MlirModule module, PareCompileOptions options, MlirStringRef function,
    intptr_t numPositions, const unsigned *positions);

MLIR_CAPI_EXPORTED void pareProgramDestroy(PareProgram program);

static inline bool pareProgramIsNull(PareProgram program) {
  return !program.ptr;
}

/// Whether a call may reach objects other than those that it is given. Without
/// atomic counts, two calls that may reach one object must not run at once.
MLIR_CAPI_EXPORTED bool pareProgramHasGlobalObjects(PareProgram program);

/// If so, two such calls must not run at once even with atomic counts.
MLIR_CAPI_EXPORTED bool pareProgramMayWriteCells(PareProgram program);

/// Whether a call may leave text in the buffer of C's `stdout`.
MLIR_CAPI_EXPORTED bool pareProgramMayPrint(PareProgram program);

/// Its public functions.
MLIR_CAPI_EXPORTED intptr_t pareProgramGetNumFunctions(PareProgram program);
MLIR_CAPI_EXPORTED PareFunction pareProgramGetFunction(PareProgram program,
                                                       intptr_t position);

MLIR_CAPI_EXPORTED MlirStringRef pareFunctionGetName(PareFunction function);
MLIR_CAPI_EXPORTED intptr_t pareFunctionGetNumParameters(PareFunction function);
MLIR_CAPI_EXPORTED PareParameter pareFunctionGetParameter(PareFunction function,
                                                          intptr_t position);
MLIR_CAPI_EXPORTED intptr_t pareFunctionGetNumResults(PareFunction function);
MLIR_CAPI_EXPORTED PareParameter pareFunctionGetResult(PareFunction function,
                                                       intptr_t position);

/// Returns false if a check failed, and then fills `error` unless that is null.
/// Each argument and result is the address of what a library's header passes
/// for it. The `allocated` pointer of a memref result is null, unless the call
/// allocated it: then it is to be given to `pare_free_buffer`.
MLIR_CAPI_EXPORTED bool pareFunctionCall(PareFunction function,
                                         void *const *arguments,
                                         void *const *results,
                                         PareError *error);

/// These two need the module's context. A tensor has become a memref.
MLIR_CAPI_EXPORTED MlirType pareParameterGetType(PareParameter parameter);
MLIR_CAPI_EXPORTED MlirLocation
pareParameterGetLocation(PareParameter parameter);

/// Whether a call consumes the reference that it is given.
MLIR_CAPI_EXPORTED bool pareParameterIsOwned(PareParameter parameter);

/// Whether a call may write the elements of a memref.
MLIR_CAPI_EXPORTED bool pareParameterIsWritten(PareParameter parameter);

/// The bytes of a `!rc.value`, and the references with which they start.
MLIR_CAPI_EXPORTED size_t pareParameterGetValueSize(PareParameter parameter);
MLIR_CAPI_EXPORTED intptr_t
pareParameterGetValueNumReferences(PareParameter parameter);

#ifdef __cplusplus
}
#endif

#endif // PARE_C_COMPILER_H
