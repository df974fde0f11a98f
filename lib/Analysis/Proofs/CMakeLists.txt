pare_library(PareProofs
  Execution.cpp
  Integers.cpp
  Obligations.cpp
  Promises.cpp
  Proofs.cpp
  Reproducer.cpp
  Script.cpp
  Semantics.cpp
  Terms.cpp

  LINK
  PareRCDialect
  PareSupport
)
