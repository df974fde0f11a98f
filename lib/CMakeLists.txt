add_subdirectory(Dialect/RC/IR)
add_subdirectory(Pipelines)
add_subdirectory(Support)
