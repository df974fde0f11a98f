pare_library(ParePipelines
  Registration.cpp

  LINK
  PareOffloadDialect
  PareRCDialect
)
