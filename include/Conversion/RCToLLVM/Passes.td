//===- Passes.td - From rc to the llvm dialect -------------*- tablegen -*-===//

#ifndef PARE_CONVERSION_RCTOLLVM_PASSES_TD
#define PARE_CONVERSION_RCTOLLVM_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertRCToLLVMPass : Pass<"convert-rc-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower the rc dialect to the llvm dialect and to calls";
  let description = [{
    A native reference becomes one pointer. Retains, releases and uniqueness
    tests are inline code; only allocating, copying and destroying call the
    runtime and mimalloc.

    ```mlir
    %n = rc.array.length %a : !rc.array<f64>
    ```

    becomes

    ```mlir
    %address = llvm.getelementptr inbounds %a[8] : (!llvm.ptr) -> !llvm.ptr, i8
    %n = llvm.load %address : !llvm.ptr -> i64
    ```

    Code that branches lives in small `always_inline` functions, so the pass can
    run before or after structured control flow is lowered. A reference becomes
    `!llvm.ptr` in signatures, block arguments and the ops of every dialect, and
    `rc.owned` is dropped. Views stay memrefs, behind casts that the lowering of
    `memref` resolves.

    An op on a foreign object becomes a call of its runtime's function, which is
    declared if need be. The pass takes linear time.
  }];
  let options = [
    Option<"countEvents", "count-events", "bool", /*default=*/"false",
           "Make the program count its allocations, retains and releases">,
    Option<"checkUses", "check", "bool", /*default=*/"false",
           "Make the program report each use of a destroyed object">,
    Option<"atomic", "atomic", "bool", /*default=*/"false",
           "Make counts atomic, so that threads may share objects">,
    Option<"runtime", "runtime", "std::string", /*default=*/"",
           "The preset for foreign ops that name no runtime">,
    Option<"fuse", "fuse", "bool", /*default=*/"false",
           "Use the runtime's combined calls where it has them">
  ];
  let statistics = [
    Statistic<"numLowered", "lowered", "Number of rc ops lowered">
  ];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
}

#endif // PARE_CONVERSION_RCTOLLVM_PASSES_TD
