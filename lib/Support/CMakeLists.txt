pare_library(PareSupport Checks.cpp Remarks.cpp Speculation.cpp Statistic.cpp)
