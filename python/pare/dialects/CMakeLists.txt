set(directory ${PARE_PYTHON_PACKAGE}/dialects)
file(MAKE_DIRECTORY ${directory})
set(includes -I${PROJECT_BINARY_DIR}/headers)
foreach(include ${MLIR_INCLUDE_DIRS})
  list(APPEND includes -I${include})
endforeach()
file(GLOB descriptions CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/../../../include/Dialect/*/IR/*.td)

# Generates `_DIALECT_KIND_gen.py` from Builders.td, in which a macro picks the dialect.
function(_pare_python_generate dialect kind)
  set(name _${dialect}_${kind}_gen.py)
  string(TOUPPER ${dialect} macro)
  add_custom_command(OUTPUT ${directory}/${name}
    COMMAND ${MLIR_TABLEGEN_EXE} ${ARGN} ${includes} -D${macro}
      ${CMAKE_CURRENT_SOURCE_DIR}/Builders.td -o CMakeFiles/${name}.raw
    COMMAND ${CMAKE_COMMAND} -DINPUT=CMakeFiles/${name}.raw -DOUTPUT=${directory}/${name}
      -DMODULE=${CMAKE_CURRENT_SOURCE_DIR}/${dialect}.py
      -P ${CMAKE_CURRENT_SOURCE_DIR}/FinishGenerated.cmake
    DEPENDS Builders.td FinishGenerated.cmake ${dialect}.py ${descriptions})
  set(generated ${generated} ${directory}/${name} PARENT_SCOPE)
endfunction()

set(generated)
foreach(dialect arith cf func math memref offload rc scf)
  _pare_python_generate(${dialect} ops -gen-python-op-bindings -bind-dialect=${dialect})
endforeach()
# The enums of `math` and `memref` are those of `arith`, and the others have none.
foreach(dialect arith offload)
  _pare_python_generate(${dialect} enum -gen-python-enum-bindings)
endforeach()

add_custom_target(ParePythonDialects ALL DEPENDS ${generated})
install(FILES ${generated} DESTINATION ./dialects COMPONENT ParePython EXCLUDE_FROM_ALL)
