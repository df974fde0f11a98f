pare_library(PareLoopsToOffload LoopsToOffload.cpp
  LINK PareLoopTransforms PareOffloadDialect)
