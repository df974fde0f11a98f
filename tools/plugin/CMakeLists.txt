add_library(PareMLIRPlugin MODULE)
_pare_link_objects(PareMLIRPlugin Plugin.cpp LINK ParePipelines)
set_target_properties(PareMLIRPlugin PROPERTIES PREFIX "")
set_source_files_properties(Plugin.cpp PROPERTIES
  COMPILE_DEFINITIONS PARE_VERSION="${PROJECT_VERSION}")
pare_install(PareMLIRPlugin)
