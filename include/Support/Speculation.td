//===- Speculation.td - Which ops may run early ------------*- tablegen -*-===//

#ifndef PARE_SUPPORT_SPECULATION_TD
#define PARE_SUPPORT_SPECULATION_TD

include "mlir/IR/OpBase.td"

// Speculation.h has the trait and its meaning.
def Pare_ImmutableRead : NativeOpTrait<"ImmutableRead"> {
  let cppNamespace = "::mlir::pare";
}

#endif // PARE_SUPPORT_SPECULATION_TD
