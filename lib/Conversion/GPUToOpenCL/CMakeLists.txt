pare_library(PareGPUToOpenCL
  GPUToOpenCL.cpp
  KernelToEmitC.cpp
)
target_include_directories(PareGPUToOpenCL PUBLIC .)
