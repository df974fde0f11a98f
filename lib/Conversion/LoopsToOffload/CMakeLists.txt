pare_library(PareLoopsToOffload DeviceGuard.cpp LoopsToOffload.cpp
  LINK PareLoopTransforms PareOffloadDialect)
