pare_library(PareRCToLLVM
  ObjectBuilder.cpp
  RCToLLVM.cpp

  LINK
  PareRCDialect
)
