# A dialect of its own that Pare optimizes, built against an installed Pare:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
#   cmake --build build && ctest --test-dir build

cmake_minimum_required(VERSION 3.20)
project(Tiny LANGUAGES C CXX)

find_package(Pare 0.1 REQUIRED CONFIG)

add_executable(tiny-opt Lowering.cpp Main.cpp Tiny.cpp)
target_link_libraries(tiny-opt PRIVATE Pare::Pipelines)

list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories(SYSTEM ${PARE_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
include(Generate.cmake)
generate_tiny(tiny-opt)

enable_testing()
find_program(LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
add_test(NAME lit COMMAND ${LIT} -sv ${PROJECT_SOURCE_DIR}/test
  -Dbuild=$<TARGET_FILE_DIR:tiny-opt> -Dpare=$<TARGET_FILE_DIR:Pare::pare>
  -Dllvm=${LLVM_TOOLS_BINARY_DIR})
