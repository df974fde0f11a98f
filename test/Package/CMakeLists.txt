# The manual's examples run this copy of the outside project's tool, and the
# linter reads its flags. installed.test builds the project as a user would.
set(example ${PROJECT_SOURCE_DIR}/examples/outside-dialect)
pare_tool(tiny-opt ${example}/Lowering.cpp ${example}/Main.cpp ${example}/Tiny.cpp
  LINK ParePipelines)
include(${example}/Generate.cmake)
generate_tiny(tiny-opt-objects)
