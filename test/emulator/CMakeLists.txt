pare_tool(pare-emulate-gpu EmulateGPU.cpp LINK PareRCDialect)
