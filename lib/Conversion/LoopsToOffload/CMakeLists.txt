pare_library(PareLoopsToOffload
  DeviceCode.cpp
  DeviceEmitter.cpp
  DeviceGuard.cpp
  Explanation.cpp
  FlatBuffers.cpp
  Footprints.cpp
  LoopsToOffload.cpp

  LINK
  PareLoopTransforms
  PareOffloadDialect
)
