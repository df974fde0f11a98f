pare_library(PareConstraintTransforms
  AccessChecks.cpp
  ArithmeticChecks.cpp
  CheckBuilder.cpp
  InsertChecks.cpp
  ShapeChecks.cpp

  LINK
  PareRCDialect
  PareSupport
)
