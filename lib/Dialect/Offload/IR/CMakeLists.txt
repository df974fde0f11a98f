pare_library(PareOffloadDialect OffloadDialect.cpp OffloadOps.cpp)
