pare_library(ParePolyhedral
  AffineConditions.cpp
  AffineIntegers.cpp
  Assumptions.cpp
  Axes.cpp
  CPUPlanner.cpp
  Dependences.cpp
  DevicePlanner.cpp
  Elements.cpp
  IntegerOps.cpp
  Invariants.cpp
  Isl.cpp
  Loop.cpp
  LoopModel.cpp
  PointLoops.cpp
  Processor.cpp
  Products.cpp
  Schedule.cpp
  Scopes.cpp

  # Ahead of LLVM, which exports an incomplete isl.
  LINK
  PollyISL
  PareSupport
)
list(TRANSFORM LLVM_INCLUDE_DIRS APPEND /polly OUTPUT_VARIABLE isl_headers)
target_include_directories(ParePolyhedral SYSTEM BEFORE PUBLIC ${isl_headers})
target_include_directories(ParePolyhedral PUBLIC ${PROJECT_SOURCE_DIR}/lib)
