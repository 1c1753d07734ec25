cmake_minimum_required(VERSION 3.22)
project(kempe VERSION 0.1.0 LANGUAGES CXX)

option(KEMPE_TESTS "Build the tests" OFF)
option(KEMPE_MPI "Let experiments run under mpirun, if MPI is installed" ON)
option(KEMPE_PYTHON "Build the Python package, in python/ of the build folder" OFF)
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
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(pugixml 1.11 REQUIRED)
find_package(range-v3 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
include(cmake/Z3.cmake)
include(cmake/Plain.cmake)
foreach(library z3 csv cadical)
  if(NOT TARGET kempe::${library})
    string(TOUPPER ${library} upper)
    message(FATAL_ERROR "${KEMPE_${upper}_MISSING}")
  endif()
endforeach()
include(cmake/Commit.cmake)
include(cmake/Embed.cmake)
include(cmake/Folder.cmake)

# A folder may use only those that stand above it here.
kempe_folder(core USES fmt::fmt LIBRARIES ICU::uc range-v3::range-v3)
kempe_folder(formats/text USES kempe_core nlohmann_json::nlohmann_json LIBRARIES ICU::uc kempe::csv pugixml::pugixml)
kempe_folder(formats/exact USES kempe_text LIBRARIES Boost::headers pugixml::pugixml)
kempe_folder(formats/pasted LEVEL 1 USES kempe_exact LIBRARIES range-v3::range-v3)
# Long lists pass through this file, whose loops become vectors only at -O2.
set_source_files_properties(formats/pasted/plain_line.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)
kempe_folder(formats LEVEL 1 USES kempe_pasted LIBRARIES range-v3::range-v3 tomlplusplus::tomlplusplus)
kempe_folder(picture LEVEL 0 USES kempe_formats LIBRARIES pugixml::pugixml)
kempe_embed(kempe_picture solve_page.inc FOLDER picture/page FILES *.css *.js)
kempe_folder(search USES kempe_core LIBRARIES Boost::headers hwy::hwy)
# Highway includes this file once for each instruction set.
set_source_files_properties(search/lanes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
kempe_folder(rules/language USES kempe_core)
kempe_embed(kempe_language library.inc FOLDER rules/language/library FILES *.rule PREFIX library: STEM)
kempe_folder(rules PARTS engines BATCHES 2 USES kempe_search kempe_language LIBRARIES Boost::headers range-v3::range-v3)
kempe_folder(uniqueness USES kempe_core kempe_rules LIBRARIES Boost::headers)
# The trusted base sees no rule at all, and the rest of encodings/ only the rule language.
kempe_folder(encodings/check USES kempe_core LIBRARIES kempe::z3)
kempe_folder(encodings PARTS prove LEVEL 1 USES kempe_check kempe_language LIBRARIES kempe::z3 kempe::cadical)
kempe_folder(solver USES kempe_formats kempe_search kempe_rules kempe_uniqueness kempe_encodings LIBRARIES TBB::tbb)
kempe_folder(research PARTS prover analysis USES kempe_solver kempe_picture kempe_encodings LIBRARIES Boost::headers)
kempe_folder(research/mining LEVEL 1 USES kempe_research)
kempe_folder(difficulty/explainer USES kempe_core)
kempe_folder(difficulty USES kempe_solver kempe_explainer)
kempe_embed(kempe_difficulty profiles.inc FOLDER difficulty/profiles FILES *.toml STEM)
kempe_folder(difficulty/human USES kempe_difficulty LIBRARIES Eigen3::Eigen
  HOT baselines board move_fit next_move prediction prices sheet sight simulation stalls steps targets walk)
kempe_folder(difficulty/scales LEVEL 1 USES kempe_human)
kempe_folder(generator LEVEL 1 USES kempe_human)
kempe_folder(api LEVEL 1 USES kempe_difficulty)
include(cmake/Public.cmake)

# A project that fetches kempe gets the library alone.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(cereal REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
kempe_find_plain(nettle nettle/sha2.h Nettle nettle-dev)
if(NOT TARGET kempe::nettle)
  message(FATAL_ERROR "${KEMPE_NETTLE_MISSING}")
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
# The thread pool in httplib.h can call libcrypto, which its pkg-config file lists only as private.
if(httplib_CFLAGS MATCHES CPPHTTPLIB_OPENSSL_SUPPORT)
  pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)
  target_link_libraries(PkgConfig::httplib INTERFACE PkgConfig::crypto)
endif()
find_package(Threads REQUIRED)

kempe_folder(experiments PARTS report log plan kinds run USES kempe_human kempe_generator kempe_mining
  LIBRARIES Boost::headers cereal::cereal SQLiteCpp SQLite::SQLite3 TBB::tbb kempe::nettle
    ${CMAKE_DL_LIBS}
  LEVEL 1 HOT report/value log/database plan/corpus plan/plan kinds/ablation kinds/benchmark kinds/closed_systems
    kinds/measuring kinds/soundness kinds/subsumption run/coordinator run/experiment run/export run/wire)
target_compile_definitions(kempe_experiments PRIVATE KEMPE_VERSION="${PROJECT_VERSION}")
kempe_embed_commit(kempe_experiments ${PROJECT_BINARY_DIR}/generated)
# No lower: solve and rate come here for each puzzle, and at -O0 the JSON of a rating takes ten times as long.
kempe_folder(service LEVEL 1 USES kempe_experiments kempe_scales)
target_compile_definitions(kempe_service PRIVATE KEMPE_VERSION="${PROJECT_VERSION}")
kempe_folder(app USES kempe_service LIBRARIES CLI11::CLI11 TBB::tbb
  LEVEL 1 HOT batch convert_command count_command outcome_text rate_command ratings_text serate_format solve_command
    step_text)
target_compile_definitions(kempe_app PRIVATE KEMPE_VERSION="${PROJECT_VERSION}")
kempe_folder(app/workbench LEVEL 0 USES kempe_app LIBRARIES PkgConfig::httplib Threads::Threads)
kempe_embed(kempe_workbench page.inc FOLDER app/workbench/page FILES *.html *.css *.js *.svg PREFIX /)
include(cmake/FrontEnd.cmake)
kempe_front_end(app)
kempe_front_end(app/workbench)

# It changes with every commit.
set_source_files_properties(${PROJECT_BINARY_DIR}/generated/commit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Of the copies of an inline function the linker keeps the first, so the best optimised objects go first.
foreach(level 2 1 0)
  get_property(objects_${level} GLOBAL PROPERTY KEMPE_OBJECTS_${level})
endforeach()
add_executable(kempe ${objects_2} ${objects_1} app/main.cpp)
target_link_libraries(kempe PRIVATE kempe_workbench kempe_options)

# MPI lives in a module beside the program, which loads it only under mpirun. So no other command waits for it.
if(KEMPE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(KEMPE_MPI AND MPI_CXX_FOUND)
  add_library(kempe_mpi MODULE experiments/mpi/mpi_cluster.cpp)
  set_target_properties(kempe_mpi PROPERTIES OUTPUT_NAME kempe-mpi PREFIX "" SUFFIX .so)
  target_include_directories(kempe_mpi PRIVATE ${PROJECT_BINARY_DIR}/include/experiments)
  target_link_libraries(kempe_mpi PRIVATE MPI::MPI_CXX kempe_options)
  add_dependencies(kempe kempe_mpi)
endif()

include(cmake/Package.cmake)
if(KEMPE_PYTHON)
  include(cmake/Python.cmake)
endif()

if(KEMPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  # The test sources that do their own heavy work.
  set_source_files_properties(tests/support/brute_force.cpp tests/support/impossible.cpp tests/support/referee.cpp
    tests/support/variants.cpp
    DIRECTORY tests
    PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
endif()
