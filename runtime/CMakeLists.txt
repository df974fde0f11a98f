add_library(PareRuntimeObjects OBJECT
  Arrays.c
  BFloat.c
  Call.c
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
  Tracking.c
  VerifyMemRef.c
)
target_include_directories(PareRuntimeObjects PRIVATE include)
target_include_directories(PareRuntimeObjects SYSTEM PRIVATE ${PARE_MIMALLOC_INCLUDE_DIR})
target_compile_options(PareRuntimeObjects PRIVATE -fno-plt)
target_compile_definitions(PareRuntimeObjects PRIVATE _GNU_SOURCE)

# Executables link the archive. The JIT loads the shared library.
add_library(PareRuntime STATIC $<TARGET_OBJECTS:PareRuntimeObjects>)
add_library(PareRuntimeShared SHARED $<TARGET_OBJECTS:PareRuntimeObjects>)
# The C library comes first, so that `malloc` stays its own.
target_link_libraries(PareRuntimeShared PRIVATE c m ${PARE_MIMALLOC_LIBRARY})

target_link_libraries(PareRuntime INTERFACE c m ${CMAKE_DL_LIBS} ${PARE_MIMALLOC_LIBRARY})
pare_install(PareRuntime COMPONENT PareTools)
pare_install(PareRuntimeShared COMPONENT PareTools)
