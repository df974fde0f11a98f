pare_library(PareRCToLLVM
  Fuse.cpp
  ObjectBuilder.cpp
  RCToLLVM.cpp
  RuntimeCalls.cpp

  LINK
  PareRCDialect
)
