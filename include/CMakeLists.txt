pare_passes(Conversion/OffloadToGPU OffloadConversion)
pare_dialect(Offload offload)
pare_tablegen(Dialect/Offload/IR/OffloadOps.td OffloadEnums.h.inc
  -gen-enum-decls)
pare_tablegen(Dialect/Offload/IR/OffloadOps.td OffloadEnums.cpp.inc
  -gen-enum-defs)
pare_dialect(RC rc)
pare_tablegen(Dialect/RC/IR/RCOps.td RCAttrs.h.inc
  -gen-attrdef-decls -attrdefs-dialect=rc)
pare_tablegen(Dialect/RC/IR/RCOps.td RCAttrs.cpp.inc
  -gen-attrdef-defs -attrdefs-dialect=rc)
pare_tablegen(Dialect/RC/IR/RCOps.td RCTypes.h.inc
  -gen-typedef-decls -typedefs-dialect=rc)
pare_tablegen(Dialect/RC/IR/RCOps.td RCTypes.cpp.inc
  -gen-typedef-defs -typedefs-dialect=rc)
pare_tablegen(Interfaces/Interfaces.td OpInterfaces.h.inc -gen-op-interface-decls)
pare_tablegen(Interfaces/Interfaces.td OpInterfaces.cpp.inc -gen-op-interface-defs)
pare_tablegen(Interfaces/Interfaces.td TypeInterfaces.h.inc -gen-type-interface-decls)
pare_tablegen(Interfaces/Interfaces.td TypeInterfaces.cpp.inc -gen-type-interface-defs)
pare_passes(Conversion/CallsToRC CallsToRC)
pare_passes(Conversion/LoopsToOffload LoopsToOffload)
pare_passes(Conversion/RCToLLVM RCToLLVM)
pare_passes(Dialect/Offload/Transforms Offload)
pare_passes(Dialect/RC/Transforms RC)
pare_passes(Transforms/Constraints Constraint)
pare_passes(Transforms/Loops Loop)
pare_passes(Transforms/TailRecursion TailRecursion)
