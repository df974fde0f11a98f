pare_library(PareSupport Addresses.cpp Checks.cpp Combiners.cpp Comparisons.cpp
  Forks.cpp LLVMAttributes.cpp RemarkListener.cpp Remarks.cpp Speculation.cpp
  Statistic.cpp LINK PareInterfaces)
