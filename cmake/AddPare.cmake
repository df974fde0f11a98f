# Compiler settings, and the functions that declare Pare's targets.

# Sources spell headers as users of an installed Pare do: "pare/...".
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/headers)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include
  ${PROJECT_BINARY_DIR}/headers/pare SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/pare-c
  ${PROJECT_BINARY_DIR}/headers/pare-c SYMBOLIC)
set(PARE_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)
# A private header of another directory is spelled from lib/ on.
include_directories(${PROJECT_BINARY_DIR}/headers ${PROJECT_SOURCE_DIR}/lib)
include_directories(SYSTEM
  ${PARE_GENERATED_DIR} ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})

# Distributions build LLVM without assertions, so Pare keeps its own.
add_compile_options(-Wall -Wextra -UNDEBUG)
add_compile_definitions(
  PARE_MLIR_HAS_STATISTICS=$<BOOL:${LLVM_ENABLE_ASSERTIONS}>)

add_library(PareSettings INTERFACE)
target_compile_options(PareSettings INTERFACE
  -fno-exceptions -fvisibility-inlines-hidden -Wno-unused-parameter
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
if(PARE_SANITIZE)
  target_compile_options(PareSettings INTERFACE -fsanitize=address,undefined)
  target_link_options(PareSettings INTERFACE -fsanitize=address,undefined)
endif()

add_custom_target(PareHeaders)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(ParePrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(ParePrecompiled PRIVATE PareSettings)
target_precompile_headers(ParePrecompiled PRIVATE
  ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

function(_pare_configure target)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:PareSettings>)
  target_precompile_headers(${target} REUSE_FROM ParePrecompiled)
  add_dependencies(${target} PareHeaders)
endfunction()

# pare_library(NAME source... [LINK library...])
function(pare_library name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK} MLIR LLVM)
  _pare_configure(${name})
  pare_install_library(${name})
endfunction()

function(_pare_link_objects name)
  cmake_parse_arguments(ARG "" "" "LINK" ${ARGN})
  # The precompiled header fits a library's flags, not an executable's -fPIE.
  add_library(${name}-objects OBJECT ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name}-objects PUBLIC ${ARG_LINK} MLIR LLVM)
  _pare_configure(${name}-objects)
  target_link_libraries(${name} PRIVATE ${name}-objects)
  # libLLVM exports part of isl. Hiding our copy keeps the two from mixing.
  # A sanitizer's archive must stay visible, to replace malloc everywhere.
  target_link_options(${name} PRIVATE
    LINKER:--exclude-libs,$<IF:$<BOOL:${PARE_SANITIZE}>,libPollyISL.a,ALL>)
endfunction()

# pare_tool(NAME source... [LINK library...])
function(pare_tool name)
  add_executable(${name})
  _pare_link_objects(${name} ${ARGN})
endfunction()

# pare_tablegen(FILE.td OUTPUT flag...) generates OUTPUT beside FILE.td, a path
# below include/, as far as #include can tell.
function(pare_tablegen td output)
  cmake_path(GET td PARENT_PATH directory)
  set(generated ${PARE_GENERATED_DIR}/pare/${directory}/${output})
  file(MAKE_DIRECTORY ${PARE_GENERATED_DIR}/pare/${directory})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  file(GLOB siblings CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/include/${directory}/*.td)
  add_custom_command(OUTPUT ${generated}
    COMMAND ${MLIR_TABLEGEN_EXE} ${ARGN} ${includes}
      -I${PROJECT_BINARY_DIR}/headers ${PROJECT_SOURCE_DIR}/include/${td}
      -o ${generated}.raw
    COMMAND ${CMAKE_COMMAND} -DFILE=${generated}
      -P ${PROJECT_SOURCE_DIR}/cmake/FinishGenerated.cmake
    DEPENDS ${siblings}
    COMMENT "Generating ${directory}/${output}")
  string(MAKE_C_IDENTIFIER "generate/${directory}/${output}" target)
  add_custom_target(${target} DEPENDS ${generated})
  add_dependencies(PareHeaders ${target})
endfunction()

# pare_passes(DIRECTORY GROUP) generates the passes of DIRECTORY/Passes.td and
# register<GROUP>Passes().
function(pare_passes directory group)
  pare_tablegen(${directory}/Passes.td Passes.h.inc
    -gen-pass-decls -name=${group})
endfunction()

# pare_dialect(NAME NAMESPACE) generates the dialect and ops of
# Dialect/NAME/IR/NAMEOps.td.
function(pare_dialect name namespace)
  set(td Dialect/${name}/IR/${name}Ops.td)
  pare_tablegen(${td} ${name}Dialect.h.inc
    -gen-dialect-decls -dialect=${namespace})
  pare_tablegen(${td} ${name}Dialect.cpp.inc
    -gen-dialect-defs -dialect=${namespace})
  pare_tablegen(${td} ${name}Ops.h.inc -gen-op-decls)
  pare_tablegen(${td} ${name}Ops.cpp.inc -gen-op-defs)
endfunction()
