# What to tell someone who builds without the Makefile, as pip does.

function(pare_require variable name)
  if(NOT ${variable})
    message(FATAL_ERROR "Pare needs ${name}. On Debian 12, run\n"
      "  apt-get install clang-22 libmimalloc-dev libmlir-22-dev libomp-22-dev "
      "libpolly-22-dev libzstd-dev llvm-22-dev mlir-22-tools python3-dev zlib1g-dev\n"
      "Elsewhere, install the same, and set the variable MLIR_DIR of the environment "
      "to MLIR's lib/cmake/mlir.")
  endif()
endfunction()

# pip would choose the compiler that built Python.
if(SKBUILD)
  find_program(CMAKE_C_COMPILER NAMES clang-22 clang)
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++)
  pare_require(CMAKE_CXX_COMPILER "Clang 22 and MLIR 22")
endif()
