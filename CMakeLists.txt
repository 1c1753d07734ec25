cmake_minimum_required(VERSION 3.22)
project(kempe VERSION 0.1.0 LANGUAGES CXX)

option(KEMPE_TESTS "Build the tests" OFF)
option(KEMPE_MPI "Let experiments run under mpirun, if MPI is installed" ON)
option(KEMPE_UNITY "Compile the sources of a folder several at a time, which halves a first build" ON)
option(KEMPE_WERROR "Treat warnings as errors" OFF)
option(KEMPE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(range-v3 REQUIRED)
find_package(TBB REQUIRED)
include(cmake/Z3.cmake)
if(NOT TARGET kempe::z3)
  message(FATAL_ERROR "${KEMPE_Z3_MISSING}")
endif()
include(cmake/Commit.cmake)
include(cmake/Embed.cmake)
include(cmake/Folder.cmake)

# A folder may use only those that stand above it here.
kempe_folder(core USES fmt::fmt LIBRARIES range-v3::range-v3)
kempe_folder(formats PARTS text exact pasted BATCHES 3 USES kempe_core nlohmann_json::nlohmann_json
  LIBRARIES range-v3::range-v3)
kempe_folder(picture USES kempe_formats)
kempe_folder(search USES kempe_core LIBRARIES Boost::headers hwy::hwy)
# Highway includes this file once for each instruction set.
set_source_files_properties(search/lanes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
kempe_folder(rules/language USES kempe_core)
kempe_embed(kempe_language library.inc FOLDER rules/language/library FILES *.rule PREFIX library: STEM)
kempe_folder(rules PARTS engines BATCHES 4 USES kempe_core kempe_language LIBRARIES Boost::headers range-v3::range-v3)
kempe_folder(uniqueness BATCHES 2 USES kempe_core kempe_rules LIBRARIES Boost::headers)
# The trusted base sees no rule at all, and the rest of encodings/ only the rule language.
kempe_folder(encodings/check USES kempe_core LIBRARIES kempe::z3)
kempe_folder(encodings PARTS prove USES kempe_check kempe_language LIBRARIES kempe::z3)
kempe_folder(solver USES kempe_formats kempe_search kempe_rules kempe_uniqueness kempe_encodings LIBRARIES TBB::tbb)
kempe_folder(research PARTS prover analysis mining BATCHES 2 USES kempe_solver kempe_picture kempe_encodings)
kempe_folder(difficulty/explainer USES kempe_core)
kempe_folder(difficulty USES kempe_solver kempe_explainer)
kempe_folder(difficulty/human USES kempe_difficulty LIBRARIES Eigen3::Eigen)
kempe_folder(generator USES kempe_difficulty)
kempe_folder(api USES kempe_difficulty)
include(cmake/Public.cmake)

# A project that fetches kempe gets the library alone.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(cereal REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(KEMPE_NETTLE_INCLUDE nettle/sha2.h REQUIRED)
find_library(KEMPE_NETTLE_LIBRARY nettle REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
# The thread pool in httplib.h can call libcrypto, which its pkg-config file lists only as private.
if(httplib_CFLAGS MATCHES CPPHTTPLIB_OPENSSL_SUPPORT)
  pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)
  target_link_libraries(PkgConfig::httplib INTERFACE PkgConfig::crypto)
endif()
find_package(Threads REQUIRED)

kempe_folder(experiments/report LEVEL 1 USES kempe_human kempe_generator kempe_research LIBRARIES Boost::headers)
kempe_folder(experiments/log LEVEL 1 USES kempe_report LIBRARIES SQLiteCpp SQLite::SQLite3 ${KEMPE_NETTLE_LIBRARY})
target_include_directories(kempe_log SYSTEM PRIVATE ${KEMPE_NETTLE_INCLUDE})
kempe_folder(experiments/plan LEVEL 1 USES kempe_log LIBRARIES tomlplusplus::tomlplusplus)
kempe_folder(experiments/kinds LEVEL 1 BATCHES 2 USES kempe_plan)
kempe_folder(experiments/run LEVEL 1 USES kempe_kinds LIBRARIES cereal::cereal TBB::tbb ${CMAKE_DL_LIBS})
target_compile_definitions(kempe_run PRIVATE KEMPE_VERSION="${PROJECT_VERSION}")
kempe_embed_commit(kempe_run ${PROJECT_BINARY_DIR}/generated)
kempe_folder(app BATCHES 3 USES kempe_run LIBRARIES CLI11::CLI11 TBB::tbb)
target_compile_definitions(kempe_app PRIVATE KEMPE_VERSION="${PROJECT_VERSION}")
kempe_folder(app/workbench LEVEL 1 USES kempe_app LIBRARIES PkgConfig::httplib Threads::Threads)
kempe_embed(kempe_workbench page.inc FOLDER app/workbench/page FILES *.html *.css *.js *.svg PREFIX /)

# The first opens a namespace, and the second changes with every commit.
set_source_files_properties(app/experiment_command.cpp ${PROJECT_BINARY_DIR}/generated/commit.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Of the copies of an inline function the linker keeps the first, so the fully optimised folders go first.
get_property(fast_objects GLOBAL PROPERTY KEMPE_FAST_OBJECTS)
add_executable(kempe ${fast_objects} app/main.cpp)
target_link_libraries(kempe PRIVATE kempe_workbench kempe_options)

# MPI lives in a module beside the program, which loads it only under mpirun. So no other command waits for it.
if(KEMPE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(KEMPE_MPI AND MPI_CXX_FOUND)
  add_library(kempe_mpi MODULE experiments/mpi/mpi_cluster.cpp)
  set_target_properties(kempe_mpi PROPERTIES OUTPUT_NAME kempe-mpi PREFIX "" SUFFIX .so)
  target_include_directories(kempe_mpi PRIVATE ${PROJECT_BINARY_DIR}/include/run)
  target_link_libraries(kempe_mpi PRIVATE MPI::MPI_CXX kempe_options)
  add_dependencies(kempe kempe_mpi)
endif()

include(cmake/Package.cmake)

if(KEMPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  # The one test source that does its own heavy work.
  set_source_files_properties(tests/support/brute_force.cpp DIRECTORY tests
    PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
endif()
