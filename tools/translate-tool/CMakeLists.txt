pare_tool(pare-translate Main.cpp LINK PareTarget)
