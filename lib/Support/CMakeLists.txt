pare_library(PareSupport Checks.cpp Comparisons.cpp
  Remarks.cpp Speculation.cpp Statistic.cpp)
