# For scripts/test-package: a project that can do without kempe, and otherwise puts all of it into a shared object.
cmake_minimum_required(VERSION 3.22)
project(plugin LANGUAGES CXX)

find_package(kempe QUIET)
if(NOT kempe_FOUND)
  message(STATUS "kempe is missing: ${kempe_NOT_FOUND_MESSAGE}")
  return()
endif()
message(STATUS "kempe is there")

add_library(plugin SHARED ../../examples/own-rule/own_rule.cpp)
target_link_options(plugin PRIVATE LINKER:--no-undefined LINKER:-z,text
  LINKER:--whole-archive,$<TARGET_FILE:kempe::kempe>,--no-whole-archive)
target_link_libraries(plugin PRIVATE kempe::kempe)

# Even its `main` is in the shared object.
file(CONFIGURE OUTPUT host.cpp CONTENT "")
add_executable(host ${PROJECT_BINARY_DIR}/host.cpp)
target_link_libraries(host PRIVATE plugin)
