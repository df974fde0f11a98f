include(AddParePython)

pare_python_links(${CMAKE_CURRENT_SOURCE_DIR}/pare)
add_subdirectory(native/compiler)
add_subdirectory(native/ir)
add_subdirectory(pare/dialects)

add_custom_target(PareWheel DEPENDS
  _compiler-stub _ir-stub ParePythonDialects pare pare-lsp-server pare-opt pare-translate)

# Compiled programs need these two, so the package has them beside the runtime.
file(REAL_PATH ${PARE_OPENMP_LIBRARY} openmp)
file(REAL_PATH ${PARE_MIMALLOC_LIBRARY} mimalloc)
set(bundled DESTINATION lib COMPONENT ParePython EXCLUDE_FROM_ALL)
install(FILES ${openmp} RENAME libomp.so.5 ${bundled})
install(FILES ${mimalloc} RENAME libmimalloc.so.2 ${bundled})
install(TARGETS PareCAPI LIBRARY ${bundled})
