pare_library(PareTensorsToLoops TensorBuffers.cpp ToLoops.cpp LINK PareSupport)
