pare_library(ParePolyhedral
  AffineConditions.cpp
  AffineIntegers.cpp
  Assumptions.cpp
  Axes.cpp
  CPUPlanner.cpp
  Costs.cpp
  Dependences.cpp
  DevicePlanner.cpp
  Elements.cpp
  Fusion.cpp
  IntegerOps.cpp
  Interior.cpp
  Invariants.cpp
  Isl.cpp
  KernelFusion.cpp
  Kernels.cpp
  Loop.cpp
  LoopModel.cpp
  Operands.cpp
  Payoff.cpp
  PointLoops.cpp
  PointPlans.cpp
  Processor.cpp
  Products.cpp
  Reductions.cpp
  Schedule.cpp
  Scopes.cpp
  SerialPlans.cpp
  Tiles.cpp
  Watchdog.cpp

  # Ahead of LLVM, which exports an incomplete isl.
  LINK
  PollyISL
  PareSupport
)
list(TRANSFORM LLVM_INCLUDE_DIRS APPEND /polly OUTPUT_VARIABLE isl_headers)
target_include_directories(ParePolyhedral SYSTEM BEFORE PUBLIC "$<BUILD_INTERFACE:${isl_headers}>")
