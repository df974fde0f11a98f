pare_library(PareOffloadDialect
  Mirrors.cpp
  OffloadDialect.cpp
  OffloadOps.cpp
  TransferOps.cpp
)
