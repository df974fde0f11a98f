pare_library(PareTailRecursionTransforms
  Accumulator.cpp
  BranchLoop.cpp
  CountedLoop.cpp
  EliminateTailRecursion.cpp
  ForLoop.cpp
  Legality.cpp
  Lifting.cpp
  LoopHeader.cpp
  Offset.cpp
  Recursion.cpp
  TailCall.cpp
  WhileLoop.cpp

  LINK
  PareRCDialect
  PareSupport
)
