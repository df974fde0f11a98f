add_subdirectory(driver)
add_subdirectory(opt-tool)
add_subdirectory(translate-tool)
add_subdirectory(wrappers)
