pare_library(PareRCDialect RCDialect.cpp LINK PareSupport)
