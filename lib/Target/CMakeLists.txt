pare_library(PareTarget
  AliasScopes.cpp
  Attributes.cpp
  Carrier.cpp
  DebugInfo.cpp
  Export.cpp
  Import.cpp
  Metadata.cpp
  MetadataArguments.cpp
  Refusals.cpp
  Source.cpp
  Symbols.cpp

  LINK
  PareCallsToRC
  PareRCToLLVM
)
