include(AddParePython)

pare_python_links(${CMAKE_CURRENT_SOURCE_DIR}/pare)
add_subdirectory(native/compiler)
