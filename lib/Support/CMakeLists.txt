pare_library(PareSupport Remarks.cpp Speculation.cpp Statistic.cpp)
