pare_library(PareConstraintTransforms
  AccessChecks.cpp
  ArithmeticChecks.cpp
  CheckBuilder.cpp
  EliminateConstraints.cpp
  FlaggedChains.cpp
  InsertChecks.cpp
  Plan.cpp
  ShapeChecks.cpp
  SimplifyArithmetic.cpp

  LINK
  PareConstraintAnalysis
  PareProofs
  PareRCDialect
  PareSupport
)
