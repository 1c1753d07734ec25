# A project of your own that uses kempe: an installed one, or one fetched with -DKEMPE_GIT=URL.
cmake_minimum_required(VERSION 3.22)
project(own_rule LANGUAGES CXX)

set(KEMPE_GIT "" CACHE STRING "A git URL to fetch kempe from, in place of an installed one")
set(KEMPE_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(KEMPE_GIT)
  include(FetchContent)
  FetchContent_Declare(kempe GIT_REPOSITORY ${KEMPE_GIT} GIT_TAG ${KEMPE_GIT_TAG})
  FetchContent_MakeAvailable(kempe)
else()
  find_package(kempe 0.1 REQUIRED)
endif()

add_executable(own_rule own_rule.cpp)
target_link_libraries(own_rule PRIVATE kempe::kempe)
