pare_library(PareInterfaces Interfaces.cpp)
