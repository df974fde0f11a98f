pare_library(PareOffloadToGPU
  Box.cpp
  Copies.cpp
  HostModule.cpp
  Kernel.cpp
  Mirror.cpp
  OffloadToGPU.cpp
  OffloadToSCF.cpp

  LINK
  PareOffloadDialect
  PareOffloadTransforms
  PareSupport
)
