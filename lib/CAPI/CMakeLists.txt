# MLIR ships its own C API only as archives, so this library also holds the core of that.
add_library(PareCAPI SHARED Compiler.cpp Dialects.cpp Listening.cpp Passes.cpp Program.cpp)
_pare_configure(PareCAPI)
# It would otherwise differ from the precompiled header by this macro.
set_target_properties(PareCAPI PROPERTIES DEFINE_SYMBOL "")
set(upstream IR Interfaces RegisterEverything Transforms)
list(TRANSFORM upstream REPLACE ".+" "$<TARGET_FILE:MLIRCAPI\\0>")
target_link_libraries(PareCAPI PRIVATE
  -Wl,--whole-archive ${upstream} -Wl,--no-whole-archive PareCompiler
  PUBLIC PareRuntimeShared)
target_link_options(PareCAPI PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
target_include_directories(PareCAPI PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>)
pare_install_library(PareCAPI)
