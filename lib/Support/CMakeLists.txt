pare_library(PareSupport Actions.cpp Addresses.cpp AffineDivisions.cpp
  Checks.cpp Combiners.cpp Comparisons.cpp
  Forks.cpp LLVMAttributes.cpp RemarkListener.cpp Remarks.cpp Speculation.cpp
  Statistic.cpp LINK PareInterfaces)
