pare_library(PareRCDialect
  Canonicalize.cpp
  RCDialect.cpp
  ViewRules.cpp

  LINK
  PareSupport
)
