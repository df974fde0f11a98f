add_library(PareRuntimeObjects OBJECT
  BFloat.c
  Check.c
  CUDA.c
  Device.c
  DeviceMemory.c
  MemRef.c
  Objects.c
  OpenCL.c
  Print.c
  PrintMemRef.c
  Stack.c
  Stats.c
)
target_include_directories(PareRuntimeObjects PRIVATE include)
target_compile_definitions(PareRuntimeObjects PRIVATE _GNU_SOURCE)

# Executables link the archive. The JIT loads the shared library.
add_library(PareRuntime STATIC $<TARGET_OBJECTS:PareRuntimeObjects>)
add_library(PareRuntimeShared SHARED $<TARGET_OBJECTS:PareRuntimeObjects>)
target_link_libraries(PareRuntimeShared PRIVATE m)
