pare_library(PareConstraintTransforms
  AccessChecks.cpp
  ArithmeticChecks.cpp
  CheckBuilder.cpp
  EliminateConstraints.cpp
  InsertChecks.cpp
  ShapeChecks.cpp

  LINK
  PareConstraintAnalysis
  PareRCDialect
  PareSupport
)
