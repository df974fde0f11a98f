pare_library(PareGPUToOpenCL
  Expand.cpp
  FunctionToEmitC.cpp
  GPUToOpenCL.cpp
  Scalars.cpp
)
target_include_directories(PareGPUToOpenCL PUBLIC .)
