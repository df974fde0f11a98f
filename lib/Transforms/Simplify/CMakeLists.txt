pare_library(PareSimplify InlinePrivate.cpp Simplify.cpp LINK PareRCDialect)
