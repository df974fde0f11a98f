pare_library(PareRCDialect
  Canonicalize.cpp
  Presets.cpp
  RCDialect.cpp
  Runtime.cpp
  ViewRules.cpp

  LINK
  PareSupport
)
