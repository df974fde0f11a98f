pare_tool(pare CommandLine.cpp Main.cpp Output.cpp LINK PareCompiler)
set_source_files_properties(CommandLine.cpp PROPERTIES
  COMPILE_DEFINITIONS PARE_VERSION="${PROJECT_VERSION}")
add_dependencies(pare PareRuntime PareRuntimeShared)
