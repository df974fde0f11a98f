# What is installed, and the CMake package. The component PareTools is enough to
# run the tools, and PareDevelopment has the rest.

include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME PareDevelopment)

# pare_install(TARGET [COMPONENT C]) installs TARGET. The package calls PareNAME
# Pare::NAME, and a tool Pare::TARGET.
function(pare_install target)
  cmake_parse_arguments(ARG "" "COMPONENT" "" ${ARGN})
  if(NOT ARG_COMPONENT)
    set(ARG_COMPONENT PareDevelopment)
  endif()
  string(REGEX REPLACE "^Pare" "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(NOT type MATCHES "INTERFACE|STATIC")
    set_target_properties(${target} PROPERTIES
      INSTALL_RPATH "$ORIGIN/../lib;${LLVM_LIBRARY_DIR}" INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
  # `pare` looks for its runtime in ../lib, so the directories are not options.
  install(TARGETS ${target} EXPORT PareTargets
    RUNTIME DESTINATION bin COMPONENT ${ARG_COMPONENT}
    LIBRARY DESTINATION lib COMPONENT ${ARG_COMPONENT}
    ARCHIVE DESTINATION lib COMPONENT ${ARG_COMPONENT}
    INCLUDES DESTINATION include)
endfunction()

# pare_install_library(TARGET [COMPONENT C]) does so for a library whose headers
# need MLIR's.
function(pare_install_library target)
  target_link_libraries(${target} INTERFACE PareUsage)
  pare_install(${target} ${ARGN})
endfunction()

# What code that includes the installed headers needs. PareConfig.cmake adds the
# paths of MLIR, which may differ where the package is used.
add_library(PareUsage INTERFACE)
target_compile_features(PareUsage INTERFACE cxx_std_20)
target_compile_definitions(PareUsage INTERFACE
  PARE_MLIR_HAS_STATISTICS=$<BOOL:${LLVM_ENABLE_ASSERTIONS}>)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(PareUsage INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()
if(PARE_SANITIZE)
  target_link_options(PareUsage INTERFACE -fsanitize=address,undefined)
endif()
pare_install(PareUsage)
set_target_properties(PareUsage PROPERTIES EXPORT_NAME Headers)

install(DIRECTORY include/ DESTINATION include/pare
  FILES_MATCHING PATTERN *.h PATTERN *.td PATTERN pare-c EXCLUDE)
install(DIRECTORY include/pare-c DESTINATION include OPTIONAL)
install(DIRECTORY runtime/include/ ${PROJECT_BINARY_DIR}/generated/ DESTINATION include
  FILES_MATCHING PATTERN *.h PATTERN *.inc)

set(package ${PROJECT_BINARY_DIR}/package)
configure_package_config_file(cmake/PareConfig.cmake.in ${package}/PareConfig.cmake
  INSTALL_DESTINATION lib/cmake/pare)
write_basic_package_version_file(${package}/PareConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${package}/ DESTINATION lib/cmake/pare)
install(EXPORT PareTargets NAMESPACE Pare:: DESTINATION lib/cmake/pare)
