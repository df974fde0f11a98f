# The functions that put the Python package together, in `python/pare` of the build.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(PARE_PYTHON_PACKAGE ${PROJECT_BINARY_DIR}/python/pare)

# pare_python_module(NAME source...) builds the extension `pare.NAME` and its stub.
function(pare_python_module name)
  nanobind_add_module(${name} NB_DOMAIN pare NB_SUPPRESS_WARNINGS NOMINSIZE ${ARGN})
  target_link_libraries(${name} PRIVATE PareCAPI)
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PARE_PYTHON_PACKAGE} INSTALL_RPATH $ORIGIN/lib)
  nanobind_add_stub(${name}-stub MODULE ${name} INCLUDE_PRIVATE
    OUTPUT ${PARE_PYTHON_PACKAGE}/${name}.pyi
    PYTHON_PATH ${PARE_PYTHON_PACKAGE} DEPENDS ${name})
  install(TARGETS ${name} DESTINATION . COMPONENT ParePython EXCLUDE_FROM_ALL)
  install(FILES ${PARE_PYTHON_PACKAGE}/${name}.pyi DESTINATION .
    COMPONENT ParePython EXCLUDE_FROM_ALL)
endfunction()

# pare_python_links(DIRECTORY) has the package follow edits to the sources in DIRECTORY.
function(pare_python_links directory)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${directory}
    ${directory}/*.py ${directory}/py.typed)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH parent)
    file(MAKE_DIRECTORY ${PARE_PYTHON_PACKAGE}/${parent})
    file(CREATE_LINK ${directory}/${source} ${PARE_PYTHON_PACKAGE}/${source} SYMBOLIC)
    install(FILES ${directory}/${source} DESTINATION ./${parent}
      COMPONENT ParePython EXCLUDE_FROM_ALL)
  endforeach()
endfunction()
