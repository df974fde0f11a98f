add_subdirectory(opt-tool)
