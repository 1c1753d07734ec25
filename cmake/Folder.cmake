add_library(kempe_options INTERFACE)
target_compile_options(kempe_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
# Position-independent code would otherwise inline no function that another library could replace.
target_compile_options(kempe_options INTERFACE -fno-semantic-interposition)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(kempe_options INTERFACE -mpopcnt)
endif()
if(KEMPE_WERROR)
  target_compile_options(kempe_options INTERFACE -Werror)
endif()
if(KEMPE_SANITIZE)
  set(is_sanitized $<NOT:$<BOOL:$<TARGET_PROPERTY:KEMPE_UNSANITIZED>>>)
  # The checks of each use of a pointer would take a third of the build, and AddressSanitizer sees most of their faults.
  target_compile_options(kempe_options INTERFACE $<${is_sanitized}:-fsanitize=address$<COMMA>undefined>
    -fno-sanitize=null,alignment,vptr,pointer-overflow,object-size -fno-sanitize-recover=all)
  target_compile_definitions(kempe_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(kempe_options INTERFACE -fsanitize=address,undefined)
endif()

# Z3's headers are on the system path, so the folders that may not use them get these in front.
set(KEMPE_NO_Z3 ${PROJECT_BINARY_DIR}/include/no-z3)
foreach(header z3.h z3++.h)
  file(CONFIGURE OUTPUT ${KEMPE_NO_Z3}/${header} CONTENT "#error Only encodings/ may include Z3.\n")
endforeach()

# What nearly every batch reads.
set(KEMPE_COMMON_HEADERS <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <fstream> <functional> <map> <memory>
  <mutex> <numeric> <optional> <set> <span> <sstream> <stop_token> <string> <unordered_map> <variant> <vector>
  <fmt/format.h> <fmt/ranges.h>)

# Compiles the sources of TARGET in so many batches. A file's name alone chooses its batch, so a new file moves no other.
function(kempe_batches target count)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KEMPE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    string(MD5 hash ${name})
    string(SUBSTRING ${hash} 0 6 hash)
    math(EXPR batch "0x${hash} % ${count}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
  endforeach()
endfunction()

# GCC collects its garbage from 128 MB on, and each time walks all that is precompiled. Most batches need no collection.
set(KEMPE_LATE_COLLECTION $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)

# Gives TARGET this -O level in a release, and the precompiled headers of that level. Each level needs headers of its
# own: GCC refuses those of -O0 at other levels, and GCC 12 can crash on those of -O1 at -O2.
function(kempe_optimise target level)
  set(option $<$<CONFIG:Release>:-O${level}>)
  target_compile_options(${target} PRIVATE ${option})
  set_property(GLOBAL APPEND PROPERTY KEMPE_OBJECTS_${level} $<TARGET_OBJECTS:${target}>)
  if(CMAKE_DISABLE_PRECOMPILE_HEADERS)
    return()
  endif()
  set(headers kempe_headers_${level})
  if(NOT TARGET ${headers})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/empty.cpp CONTENT "")
    add_library(${headers} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/generated/empty.cpp)
    target_link_libraries(${headers} PRIVATE fmt::fmt kempe_options)
    target_compile_options(${headers} PRIVATE ${option} ${KEMPE_LATE_COLLECTION})
    target_precompile_headers(${headers} PRIVATE ${KEMPE_COMMON_HEADERS})
  endif()
  target_compile_options(${target} PRIVATE ${KEMPE_LATE_COLLECTION})
  target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

# Adds these sources to TARGET. They are compiled as its own are, but at -O0, and so need a target of their own.
function(kempe_cold_part target)
  add_library(${target}_cold OBJECT EXCLUDE_FROM_ALL ${ARGN})
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
    set_property(TARGET ${target}_cold PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
  get_target_property(libraries ${target} LINK_LIBRARIES)
  target_link_libraries(${target}_cold PRIVATE ${libraries})
  kempe_batches(${target}_cold 1)
  kempe_optimise(${target}_cold 0)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_cold>)
endfunction()

# Makes the source folder PATH the library kempe_NAME, where NAME is its last part, with its headers at
# "kempe/PATH/...". Each folder has an include root of its own, so it sees only the folders that it USES, and those must
# have been made before it. LIBRARIES stay private to its sources. PARTS are the subfolders that are not libraries of
# their own. It compiles in one batch, or in so many BATCHES.
#
# A release has it at -O2, or at a lower LEVEL if little time is spent in it. If HOT lists the sources in which
# time is spent, the others make one more batch, at -O0. The installed library takes no such batch, and no folder at
# -O0: in a user's program its slow copies of inline functions could replace the fast ones.
function(kempe_folder path)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "BATCHES;LEVEL" "PARTS;USES;LIBRARIES;HOT")
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET ${used})
      message(FATAL_ERROR "${path}/ may use only the folders above it, and not ${used}")
    endif()
  endforeach()
  cmake_path(GET path FILENAME name)
  cmake_path(GET path PARENT_PATH parent)
  set(sources "")
  foreach(part "" ${arg_PARTS})
    file(GLOB own CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path}/${part}/*.cpp)
    list(APPEND sources ${own})
  endforeach()
  list(TRANSFORM sources REPLACE "//" "/")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root}/kempe/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${path} ${root}/kempe/${path} SYMBOLIC)

  if(arg_HOT)
    set(cold_sources ${sources})
    list(TRANSFORM arg_HOT REPLACE ".+" "${PROJECT_SOURCE_DIR}/${path}/\\0.cpp" OUTPUT_VARIABLE sources)
    list(REMOVE_ITEM cold_sources ${sources})
  endif()

  add_library(kempe_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(kempe_${name} PUBLIC ${root})
  target_link_libraries(kempe_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES} kempe_options)
  if(NOT kempe::z3 IN_LIST arg_LIBRARIES)
    target_include_directories(kempe_${name} PRIVATE ${KEMPE_NO_Z3})
  endif()
  if(NOT arg_BATCHES)
    set(arg_BATCHES 1)
  endif()
  kempe_batches(kempe_${name} ${arg_BATCHES})
  if(NOT DEFINED arg_LEVEL)
    set(arg_LEVEL 2)
  endif()
  kempe_optimise(kempe_${name} ${arg_LEVEL})
  if(arg_HOT)
    kempe_cold_part(kempe_${name} ${cold_sources})
  endif()
endfunction()
