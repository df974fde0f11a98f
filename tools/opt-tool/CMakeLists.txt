pare_tool(pare-opt Main.cpp LINK ParePipelines)
