pare_tool(pare-print-model PrintModel.cpp LINK PareLoopTransforms PareRCDialect)
