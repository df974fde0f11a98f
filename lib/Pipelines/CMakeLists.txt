pare_library(ParePipelines
  Registration.cpp

  LINK
  PareRCDialect
)
