pare_library(ParePipelines
  Registration.cpp
  ToLLVM.cpp

  LINK
  PareConstraintTransforms
  PareHostToLLVM
  PareOffloadDialect
  PareRCDialect
  PareRCToLLVM
  PareTailRecursionTransforms
)
