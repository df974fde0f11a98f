pare_library(PareRCToLLVM
  Arrays.cpp
  Closures.cpp
  Counts.cpp
  Fuse.cpp
  ObjectBuilder.cpp
  Patterns.cpp
  RCToLLVM.cpp
  Records.cpp
  RuntimeCalls.cpp

  LINK
  PareRCDialect
)
