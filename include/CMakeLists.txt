pare_dialect(Offload offload)
pare_dialect(RC rc)
pare_tablegen(Dialect/RC/IR/RCOps.td RCTypes.h.inc
  -gen-typedef-decls -typedefs-dialect=rc)
pare_tablegen(Dialect/RC/IR/RCOps.td RCTypes.cpp.inc
  -gen-typedef-defs -typedefs-dialect=rc)
pare_passes(Conversion/RCToLLVM RCToLLVM)
pare_passes(Transforms/Constraints Constraint)
