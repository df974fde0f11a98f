pare_library(PareHostToLLVM
  Checks.cpp
  ConvertToLLVM.cpp
  Math.cpp
  Stack.cpp
  Symbols.cpp
  Threads.cpp
  Vectors.cpp
)
target_include_directories(PareHostToLLVM INTERFACE .)
