pare_library(PareOffloadTransforms
  Accesses.cpp
  Buffers.cpp
  CarryViews.cpp
  DeriveTransfers.cpp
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
target_include_directories(PareOffloadTransforms
  INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
