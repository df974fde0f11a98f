//===- Passes.td - From a runtime's calls to rc ------------*- tablegen -*-===//

#ifndef PARE_CONVERSION_CALLSTORC_PASSES_TD
#define PARE_CONVERSION_CALLSTORC_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertCallsToRCPass : Pass<"convert-calls-to-rc", "::mlir::ModuleOp"> {
  let summary = "Raise the calls of a reference-counting runtime to rc ops";
  let description = [{
    With `retain=incref release=decref`,

    ```mlir
    llvm.call @incref(%p) : (!llvm.ptr) -> ()
    ```

    becomes

    ```mlir
    rc.retain %p {runtime = #runtime} : !llvm.ptr
    ```

    where `#runtime` names both functions, so that `--convert-rc-to-llvm` gives
    the same call back. Calls of the runtime's other functions get an `rc.role`.
    Names add to a preset, and all names of one run must update the same count.
    A call that cannot become an op, such as an `llvm.invoke`, stays and is a
    barrier. The pass takes linear time.
  }];
  let options = [
    Option<"runtime", "runtime", "std::string", /*default=*/"",
           "A preset: objc, swift or numba">,
    ListOption<"retain", "retain", "std::string",
               "Functions that add one to a count, and may return their operand">,
    ListOption<"release", "release", "std::string",
               "Functions that take one from a count">,
    ListOption<"borrow", "borrow", "std::string",
               "Functions that neither release, autorelease nor unwind">,
    ListOption<"forward", "forward", "std::string",
               "Functions that borrow, and return their first operand">,
    ListOption<"cast", "cast", "std::string",
               "Functions that do nothing but return their operand">,
    ListOption<"create", "create", "std::string",
               "Functions that borrow, and return a new, owned object">,
    ListOption<"test", "test", "std::string", "Functions that read a count">,
    Option<"precise", "precise", "bool", /*default=*/"true",
           "Keep the time of destruction; if false, it may move">,
    Option<"borrowedParameters", "borrowed-parameters", "bool",
           /*default=*/"false", "Calls borrow their arguments, and results are owned">,
    Option<"arc", "arc", "bool", /*default=*/"false",
           "The program keeps Objective-C's conventions">
  ];
  let statistics = [
    Statistic<"numRaised", "raised", "Number of calls raised">
  ];
  let dependentDialects = ["::mlir::pare::rc::RCDialect"];
}

#endif // PARE_CONVERSION_CALLSTORC_PASSES_TD
