pare_tool(pare-lsp-server Main.cpp LINK ParePipelines)
