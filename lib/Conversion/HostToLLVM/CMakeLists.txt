pare_library(PareHostToLLVM
  Accesses.cpp
  Admit.cpp
  Checks.cpp
  ConvertToLLVM.cpp
  ExpandRareOps.cpp
  Layouts.cpp
  Math.cpp
  Stack.cpp
  Switches.cpp
  Symbols.cpp
  TailCalls.cpp
  Threads.cpp
  WideDivision.cpp

  LINK
  PareRCDialect
)
