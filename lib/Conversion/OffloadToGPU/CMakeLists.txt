pare_library(PareOffloadToGPU
  DeviceBuffer.cpp
  Kernel.cpp
  OffloadToGPU.cpp
  OffloadToSCF.cpp

  LINK
  PareOffloadDialect
  PareSupport
)
