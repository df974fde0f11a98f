add_subdirectory(Dialect/Offload/IR)
add_subdirectory(Dialect/RC/IR)
add_subdirectory(Pipelines)
add_subdirectory(Support)
