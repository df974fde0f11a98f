pare_library(PareGPUToOpenCL
  Expand.cpp
  FunctionToEmitC.cpp
  GPUToOpenCL.cpp
  Scalars.cpp
)
