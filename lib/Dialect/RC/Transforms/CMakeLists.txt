pare_library(PareRCTransforms
  CountEffects.cpp
  FlowGraph.cpp
  Objects.cpp
  Ownership.cpp
  Pairing.cpp
  RCPair.cpp

  LINK
  PareRCDialect
)
