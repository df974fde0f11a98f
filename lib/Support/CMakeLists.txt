pare_library(PareSupport Checks.cpp Combiners.cpp Comparisons.cpp
  Remarks.cpp Speculation.cpp Statistic.cpp)
