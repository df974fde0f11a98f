pare_library(ParePipelines
  InlinePrivate.cpp
  Optimize.cpp
  Registration.cpp
  ToLLVM.cpp

  LINK
  PareConstraintTransforms
  PareHostToLLVM
  PareLoopsToOffload
  PareLoopTransforms
  PareOffloadDialect
  PareRCDialect
  PareRCToLLVM
  PareRCTransforms
  PareTailRecursionTransforms
)
