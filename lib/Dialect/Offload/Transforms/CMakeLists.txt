pare_library(PareOffloadTransforms
  Accesses.cpp
  Buffers.cpp
  CarryViews.cpp
  DeriveTransfers.cpp
  ExpandCopies.cpp
  ExplicitTransfers.cpp
  InlineSteps.cpp
  KeepOnDevice.cpp
  PlaceTransfers.cpp
  Slice.cpp

  LINK
  PareOffloadDialect
  PareRCDialect
  PareSupport
)
