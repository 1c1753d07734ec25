find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# The library's objects go first, so that the linker keeps their copies of inline functions, which are the optimised and
# the sanitized ones. The tests' own code is not sanitized, which would double the time to compile it.
set(objects ${objects_2} ${objects_1} ${objects_0})
list(FILTER objects EXCLUDE REGEX ":kempe_workbench>")
add_executable(kempe_tests ${objects} ${sources})
set_target_properties(kempe_tests PROPERTIES KEMPE_UNSANITIZED ON)
kempe_batches(kempe_tests 12)
target_include_directories(kempe_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(kempe_tests PRIVATE kempe_app kempe_api kempe_options hwy::hwy GTest::gmock GTest::gtest_main)
# The time goes into the libraries under test, so optimising the tests would only slow the build.
target_compile_options(kempe_tests PRIVATE -O0)
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  target_precompile_headers(kempe_tests PRIVATE ${KEMPE_COMMON_HEADERS} <gmock/gmock.h>)
  target_compile_options(kempe_tests PRIVATE ${KEMPE_LATE_COLLECTION})
endif()
set_source_files_properties(support/files.cpp app/limits_test.cpp support/server.cpp PROPERTIES COMPILE_DEFINITIONS
  "KEMPE_PROGRAM=\"$<TARGET_FILE:kempe>\";KEMPE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
if(TARGET kempe_mpi AND MPIEXEC_EXECUTABLE)
  set(mpirun ${MPIEXEC_EXECUTABLE})
endif()
set_source_files_properties(support/experiments.cpp PROPERTIES COMPILE_DEFINITIONS
  "KEMPE_PROGRAM=\"$<TARGET_FILE:kempe>\";KEMPE_MPIRUN=\"${mpirun}\"")
# These keep names that others use too.
file(GLOB apart CONFIGURE_DEPENDS difficulty/explainer_path_test.cpp fuzz/*.cpp)
set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(kempe_tests kempe)

# For the linter. scripts/test-package builds the example as a project of its own.
add_executable(own_rule EXCLUDE_FROM_ALL ../examples/own-rule/own_rule.cpp)
target_link_libraries(own_rule PRIVATE kempe::kempe)

# Suites named Corpus* read ../shared and skip without it. They and Slow* are left out under the sanitizers.
gtest_discover_tests(kempe_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)

if(KEMPE_PYTHON)
  add_test(NAME Python COMMAND ${Python_EXECUTABLE} -B -m pytest WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python TIMEOUT 900)
endif()

# The page is the same under the sanitizers, and the suites Server and Api run there. scripts/test installs the tools.
if(KEMPE_SANITIZE)
  # There a process takes longer to start than most tests take to run, so a whole run takes them in shards.
  # It also leaves out the few that are quick elsewhere but long there, and whose code other tests reach.
  string(JOIN : long Corpus* Slow* DrawnGrids.ReadInAnyMix* DrawnGrids.ThatLost* HumanHardSteps.AKeener*
    Grading.GeneratesByPredictedTime Backdoors.CanBeLarger BerthierRatings.AreTheLeast* Explainer.AgreesWithSerateOnVariants
    HumanFit.LearnsASlow* Human.Relabelling* ProfilePaths.AProvedCost* Mend.FindsTheCondition*)
  foreach(shard RANGE 15)
    add_test(NAME Shard.${shard} COMMAND kempe_tests --gtest_brief=1 --gtest_filter=-${long})
    set_tests_properties(Shard.${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=16;GTEST_SHARD_INDEX=${shard}" TIMEOUT 900)
  endforeach()
else()
  add_test(NAME Browser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/browser/run)
  set_tests_properties(Browser PROPERTIES ENVIRONMENT KEMPE=$<TARGET_FILE:kempe> TIMEOUT 900 PROCESSORS 2
    SKIP_RETURN_CODE 77)

  add_test(NAME Scripts.Packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/packages)

  file(GLOB pages CONFIGURE_DEPENDS ../README.md ../docs/*.md ../results/README.md ../results/*/README.md)
  file(GLOB reports CONFIGURE_DEPENDS ../results/*/report.md)
  add_test(NAME Manual.Commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/commands ${pages})
  add_test(NAME Manual.References COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/references ${pages} ${reports})
  add_test(NAME Manual.Faults COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual/faults)
  set_tests_properties(Manual.Commands Manual.References Manual.Faults
    PROPERTIES ENVIRONMENT KEMPE=$<TARGET_FILE:kempe> TIMEOUT 900)
endif()
