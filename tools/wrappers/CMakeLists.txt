# Each wrapper is a Python script behind a launcher that knows where the tools are.
function(pare_wrapper name script)
  list(JOIN ARGN " " arguments)
  configure_file(launcher.sh.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name} @ONLY
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
      GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  configure_file(installed.sh.in ${name} @ONLY)
  install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION bin)
endfunction()

install(DIRECTORY ./ DESTINATION share/pare/wrappers
  FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)

pare_wrapper(pare-clang pare_clang.py clang)
pare_wrapper(pare-clang++ pare_clang.py clang++)
pare_wrapper(pare-rustc pare_rustc.py compile)
pare_wrapper(pare-rustc-linker pare_rustc.py link)
