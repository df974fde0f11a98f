# Each wrapper is a Python script behind a launcher that knows where the tools are.
function(pare_wrapper name script)
  list(JOIN ARGN " " arguments)
  configure_file(launcher.sh.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name} @ONLY
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
      GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

pare_wrapper(pare-clang pare_clang.py clang)
pare_wrapper(pare-clang++ pare_clang.py clang++)
pare_wrapper(pare-rustc pare_rustc.py compile)
pare_wrapper(pare-rustc-linker pare_rustc.py link)
