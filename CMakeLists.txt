cmake_minimum_required(VERSION 3.20)
project(Pare VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

option(PARE_SANITIZE "Build the compiler with ASan and UBSan" OFF)
option(PARE_PYTHON "Build the Python package, which needs nanobind and NumPy" OFF)
option(PARE_TESTS "Configure the tests" ON)

# Debian keeps each LLVM in a directory of its own.
find_package(MLIR QUIET CONFIG HINTS /usr/lib/llvm-22)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "Pare needs MLIR 22. On Debian 12, run\n"
    "  apt-get install clang-22 libmimalloc-dev libmlir-22-dev libomp-22-dev "
    "libpolly-22-dev libzstd-dev llvm-22-dev mlir-22-tools python3-dev zlib1g-dev\n"
    "Elsewhere, set the environment's MLIR_DIR to the lib/cmake/mlir of an installation.")
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR
    "Pare needs MLIR 22, but ${MLIR_DIR} holds ${LLVM_PACKAGE_VERSION}")
endif()

find_library(PARE_MIMALLOC_LIBRARY mimalloc REQUIRED)
find_path(PARE_MIMALLOC_INCLUDE_DIR mimalloc.h PATH_SUFFIXES mimalloc REQUIRED)

list(APPEND CMAKE_MODULE_PATH
  ${PROJECT_SOURCE_DIR}/cmake ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include(AddPare)
include(InstallPare)

add_subdirectory(include)
add_subdirectory(lib)
add_subdirectory(runtime)
add_subdirectory(tools)
if(PARE_PYTHON)
  add_subdirectory(python)
endif()
if(PARE_TESTS)
  add_subdirectory(test)
endif()
