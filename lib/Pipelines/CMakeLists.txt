pare_library(ParePipelines
  Registration.cpp

  LINK
  PareConstraintTransforms
  PareOffloadDialect
  PareRCDialect
)
