pare_library(PareHostToLLVM
  Accesses.cpp
  Checks.cpp
  ConvertToLLVM.cpp
  Math.cpp
  Stack.cpp
  Switches.cpp
  Symbols.cpp
  Threads.cpp
)
target_include_directories(PareHostToLLVM INTERFACE .)
