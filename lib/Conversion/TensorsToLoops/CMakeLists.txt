pare_library(PareTensorsToLoops BufferFates.cpp TensorBuffers.cpp ToLoops.cpp LINK PareSupport)
