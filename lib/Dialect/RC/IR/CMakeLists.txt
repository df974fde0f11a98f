pare_library(PareRCDialect
  Canonicalize.cpp
  Closures.cpp
  Layout.cpp
  Match.cpp
  Presets.cpp
  RCDialect.cpp
  Runtime.cpp
  Syntax.cpp
  Unboxing.cpp
  Variants.cpp
  ViewRules.cpp

  LINK
  PareSupport
)
