//===- Presets.cpp - The runtimes that Pare knows -------------------------===//
//
// A function that is not listed is an unknown call, which is always safe.
//
//===----------------------------------------------------------------------===//

#include "pare/Dialect/RC/IR/Presets.h"

using namespace mlir;
using namespace mlir::pare::rc;

/// Adds each of the space-separated `names`.
static void addAll(RuntimeDescription &runtime, StringRef kind,
                   StringRef prefix, StringRef names) {
  for (StringRef name : llvm::split(names, ' '))
    runtime.add(kind, prefix + name);
}

/// After "Runtime support" in Clang's "Automatic Reference Counting".
static RuntimeDescription describeObjC(StringRef prefix) {
  RuntimeDescription runtime;
  runtime.isArc = true;
  auto add = [&](StringRef kind, StringRef names) {
    addAll(runtime, kind, prefix, names);
  };
  add("retain", "retain");
  add("retain_returned", "retainAutoreleasedReturnValue");
  add("release", "release");
  add("autorelease", "autorelease");
  add("autorelease_returned", "autoreleaseReturnValue");
  add("retain_autorelease", "retainAutorelease");
  add("retain_autorelease_returned", "retainAutoreleaseReturnValue");
  add("claim", "unsafeClaimAutoreleasedReturnValue");
  add("retain_block", "retainBlock");
  add("pool_push", "autoreleasePoolPush");
  add("pool_pop", "autoreleasePoolPop");
  add("weak_init", "initWeak");
  add("weak_store", "storeWeak");
  add("weak_load", "loadWeak");
  add("weak_load_retained", "loadWeakRetained");
  add("weak_destroy", "destroyWeak");
  add("store_strong", "storeStrong");
  add("casts", "retainedObject unretainedObject unretainedPointer");
  return runtime;
}

RuntimeDescription pare::rc::describeObjCIntrinsics() {
  RuntimeDescription runtime = describeObjC("llvm.objc.");
  addAll(runtime, "borrows", "llvm.objc.", "clang.arc.use sync.enter");
  runtime.add("ignores", "llvm.objc.clang.arc.noop.use");
  return runtime;
}

/// After Swift's RuntimeFunctions.def. The `_n` forms take a count, and unowned
/// references have a count of their own, so both stay calls.
static RuntimeDescription describeSwift() {
  RuntimeDescription runtime;
  for (StringRef prefix : {"swift_", "swift_nonatomic_"}) {
    addAll(runtime, "retain", prefix,
           "retain unknownObjectRetain bridgeObjectRetain");
    addAll(runtime, "release", prefix,
           "release unknownObjectRelease bridgeObjectRelease");
  }
  addAll(runtime, "creates", "swift_", "allocObject");
  addAll(runtime, "borrows", "swift_", "projectBox slowAlloc");
  for (StringRef suffix : {"", "_nonNull", "_nonNull_bridgeObject"}) {
    runtime.add("tests", "swift_isUniquelyReferenced" + suffix);
    runtime.add("tests", "swift_isUniquelyReferencedNonObjC" + suffix);
  }
  addAll(runtime, "tests", "swift_",
         "isUniquelyReferenced_native isUniquelyReferenced_nonNull_native "
         "isEscapingClosureAtFileLocation isDeallocating retainCount");
  addAll(runtime, "counts", "swift_",
         "setDeallocating verifyEndOfLifetime makeBoxUnique "
         "deallocUninitializedObject deallocPartialClassInstance");
  return runtime;
}

/// After Numba's nrt.h and its typed containers. A jitted function borrows its
/// parameters, and Numba promises no time of destruction. Its errors are
/// returns, so its loops have many exits.
static RuntimeDescription describeNumba() {
  RuntimeDescription runtime;
  runtime.isPrecise = false;
  runtime.borrowsParameters = true;
  runtime.keepsSize = true;
  runtime.add("retain", "NRT_incref");
  runtime.add("release", "NRT_decref");
  addAll(runtime, "creates", "NRT_MemInfo_",
         "alloc alloc_safe alloc_aligned alloc_safe_aligned alloc_dtor "
         "alloc_dtor_safe new new_varsize new_varsize_dtor");
  addAll(runtime, "creates", "NRT_", "meminfo_new_from_pyobject");
  addAll(runtime, "borrows", "NRT_MemInfo_",
         "data size parent varsize_alloc varsize_realloc");
  addAll(runtime, "borrows", "NRT_",
         "Allocate adapt_ndarray_from_python adapt_buffer_from_python");
  addAll(runtime, "borrows", "numba_list_",
         "new set_method_table base_ptr size_address length allocated "
         "is_mutable set_is_mutable getitem append resize iter_sizeof iter "
         "iter_next");
  addAll(runtime, "borrows", "numba_dict_",
         "new new_sized set_method_table length iter_sizeof iter iter_next "
         "popitem");
  return runtime;
}

FailureOr<RuntimeDescription> pare::rc::getPreset(StringRef name,
                                                  Location loc) {
  if (name == "objc")
    return describeObjC("objc_");
  if (name == "swift")
    return describeSwift();
  if (name == "numba")
    return describeNumba();
  return emitError(loc) << "there is no runtime '" << name
                        << "'; the presets are objc, swift and numba";
}

RuntimeAttr RuntimeDescription::getAttr(MLIRContext *context) const {
  NamedAttrList functions;
  bool testsCounts = false;
  for (const auto &[kind, symbol] : entries) {
    testsCounts |= findRole(kind) == Role::Tests;
    if (findRuntimeFunction(kind) && !functions.get(kind))
      functions.set(kind, FlatSymbolRefAttr::get(context, symbol));
  }
  return RuntimeAttr::get(context, functions.getDictionary(context), isArc,
                          borrowsParameters, testsCounts, keepsSize);
}
