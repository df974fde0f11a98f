pare_library(PareLoopsToOffload
  DeviceCode.cpp
  DeviceEmitter.cpp
  DeviceGuard.cpp
  Explanation.cpp
  Footprints.cpp
  LoopsToOffload.cpp

  LINK
  PareLoopTransforms
  PareOffloadDialect
)
