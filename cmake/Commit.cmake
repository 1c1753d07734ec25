# Tells the program which commit it was built from, for the manifests of experiments. The build also runs this file as
# a script, whenever a source or the commit has changed.

if(CMAKE_SCRIPT_MODE_FILE)
  cmake_minimum_required(VERSION 3.22)
  set(commit "")
  set(changes "")
  if(EXISTS ${ROOT}/.git)
    execute_process(COMMAND git -C ${ROOT} rev-parse --verify --quiet HEAD
      OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    execute_process(COMMAND git --no-optional-locks -C ${ROOT} status --porcelain
      -- . :!results :!docs :!tests :!scripts :!*.md :!*.toml
      OUTPUT_VARIABLE changes ERROR_QUIET)
  endif()
  if(changes)
    string(APPEND commit "-modified")
  endif()
  file(CONFIGURE OUTPUT ${OUTPUT}
    CONTENT "namespace kempe::experiment { const char* built_commit() { return \"@commit@\"; } }\n")
  return()
endif()

function(kempe_embed_commit target folder)
  set(patterns "")
  foreach(name api app core difficulty encodings experiments formats generator picture research rules search service
      solver uniqueness)
    list(APPEND patterns ${name}/*.cpp ${name}/*.hpp ${name}/*.inc ${name}/*.rule)
  endforeach()
  file(GLOB_RECURSE watched CONFIGURE_DEPENDS ${patterns})
  execute_process(COMMAND git -C ${PROJECT_SOURCE_DIR} rev-parse --absolute-git-dir
    OUTPUT_VARIABLE git_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(git_folder)
    file(GLOB heads CONFIGURE_DEPENDS ${git_folder}/HEAD ${git_folder}/logs/HEAD)
  endif()
  add_custom_command(OUTPUT ${folder}/commit.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${folder}/commit.cpp
      -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${watched} ${heads} ${PROJECT_SOURCE_DIR}/CMakeLists.txt
    COMMENT "Recording the commit" VERBATIM)
  target_sources(${target} PRIVATE ${folder}/commit.cpp)
endfunction()
