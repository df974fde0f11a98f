pare_library(PareCompiler
  Backend.cpp
  BufferFlow.cpp
  CheckSites.cpp
  Compiler.cpp
  Entry.cpp
  Explain.cpp
  Frames.cpp
  Header.cpp
  JIT.cpp
  Library.cpp
  Limits.cpp
  LineTables.cpp
  Link.cpp
  LoadedProgram.cpp
  MarkDataChoices.cpp
  MissingFacts.cpp
  Origins.cpp
  Phrases.cpp
  PrintNotes.cpp
  Source.cpp
  UnrollChecked.cpp
  Unwinding.cpp
  Wrappers.cpp

  LINK
  ParePipelines
)

find_library(PARE_OPENMP_LIBRARY omp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
set_source_files_properties(JIT.cpp Link.cpp PROPERTIES COMPILE_DEFINITIONS
  "PARE_OPENMP_LIBRARY=\"${PARE_OPENMP_LIBRARY}\";PARE_MIMALLOC_LIBRARY=\"${PARE_MIMALLOC_LIBRARY}\";PARE_C_COMPILER=\"${CMAKE_C_COMPILER}\"")

# A library's header has the runtime's in it, so that it needs no other file.
set(headers "")
foreach(name Error Objects)
  set(path ${PROJECT_SOURCE_DIR}/runtime/include/pare/${name}.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(APPEND headers "${text}\n")
endforeach()
file(CONFIGURE OUTPUT RuntimeHeaders.inc CONTENT "R\"text(@headers@)text\"" @ONLY)
target_include_directories(PareCompiler PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
