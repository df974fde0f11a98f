pare_library(PareGPUToOpenCL
  Expand.cpp
  FunctionToEmitC.cpp
  GPUToOpenCL.cpp
  Scalars.cpp
)
target_include_directories(PareGPUToOpenCL PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
