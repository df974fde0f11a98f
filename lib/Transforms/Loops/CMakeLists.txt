pare_library(PareLoopTransforms
  Accumulate.cpp
  Guard.cpp
  HoistChecks.cpp
  IslEmitter.cpp
  Jam.cpp
  ModelledNest.cpp
  Nests.cpp
  OptimizeLoops.cpp
  PlanEmitter.cpp
  Thread.cpp
  Vectorize.cpp

  LINK
  PareOffloadDialect
  ParePolyhedral
)
