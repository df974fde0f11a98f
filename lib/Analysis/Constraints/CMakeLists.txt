pare_library(PareConstraintAnalysis
  BitVectors.cpp
  ConstraintAnalysis.cpp
  Encoder.cpp
  FactCollector.cpp
  Facts.cpp
  LinearExpr.cpp
  LoopInvariants.cpp
  Solver.cpp
  Theory.cpp

  LINK
  PareRCDialect
  PareSupport
)
