pare_library(PareCompiler
  Backend.cpp
  CheckSites.cpp
  Compiler.cpp
  Entry.cpp
  Explain.cpp
  JIT.cpp
  Link.cpp
  MarkDataChoices.cpp
  MissingFacts.cpp
  Origins.cpp
  Phrases.cpp
  UnrollChecked.cpp

  LINK
  ParePipelines
)

find_library(PARE_OPENMP_LIBRARY omp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
set_source_files_properties(JIT.cpp Link.cpp PROPERTIES COMPILE_DEFINITIONS
  "PARE_OPENMP_LIBRARY=\"${PARE_OPENMP_LIBRARY}\";PARE_MIMALLOC_LIBRARY=\"${PARE_MIMALLOC_LIBRARY}\";PARE_C_COMPILER=\"${CMAKE_C_COMPILER}\"")
