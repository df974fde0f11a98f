pare_library(PareCallsToRC CallsToRC.cpp LINK PareRCDialect)
