pare_library(PareHostToLLVM
  Accesses.cpp
  Checks.cpp
  ConvertToLLVM.cpp
  Layouts.cpp
  Math.cpp
  Stack.cpp
  Switches.cpp
  Symbols.cpp
  TailCalls.cpp
  Threads.cpp

  LINK
  PareRCDialect
)
target_include_directories(PareHostToLLVM INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
