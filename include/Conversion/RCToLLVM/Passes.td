//===- Passes.td - From rc to the llvm dialect -------------*- tablegen -*-===//

#ifndef PARE_CONVERSION_RCTOLLVM_PASSES_TD
#define PARE_CONVERSION_RCTOLLVM_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertRCToLLVMPass : Pass<"convert-rc-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower the rc dialect to the llvm dialect and to calls";
  let description = [{
    An array becomes one pointer to a count and a length, which the elements
    follow. Retains, releases and uniqueness tests are inline code; only making,
    copying and destroying an array call the runtime.

    ```mlir
    rc.retain %a : !rc.array<f64>
    ```

    becomes

    ```mlir
    %count = llvm.load %a : !llvm.ptr -> i64
    %more = llvm.add %count, %one : i64
    llvm.store %more, %a : i64, !llvm.ptr
    ```

    Code that branches lives in small `always_inline` functions, so the pass can
    run before or after structured control flow is lowered. `!rc.array` becomes
    `!llvm.ptr` in signatures, block arguments and the ops of every dialect, and
    `rc.owned` is dropped. Views stay memrefs, behind casts that the lowering of
    `memref` resolves.

    An op on a foreign object becomes a call of its runtime's function, which is
    declared if need be. The pass takes linear time.
  }];
  let options = [
    Option<"countEvents", "count-events", "bool", /*default=*/"false",
           "Make the program count its allocations, retains and releases">,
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
