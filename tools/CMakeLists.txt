add_subdirectory(driver)
add_subdirectory(opt-tool)
