# The library that other projects link: kempe::kempe.

# These headers are the public interface, and no release may break a program written against them.
set(KEMPE_PUBLIC_HEADERS
  core/argument.hpp core/constraint.hpp core/constraint_kinds.hpp rules/explanation.hpp rules/lemma.hpp
  core/bit_set.hpp core/candidate_set.hpp core/deadline.hpp core/geometry.hpp core/grid.hpp core/position.hpp
  core/step.hpp core/types.hpp core/words.hpp difficulty/explainer.hpp formats/puzzle_writer.hpp rules/rule.hpp
  rules/step_sink.hpp solver/engine.hpp solver/outcome.hpp api/kempe.hpp)

include(GNUInstallDirs)
set(public ${PROJECT_BINARY_DIR}/include/public)
foreach(header IN LISTS KEMPE_PUBLIC_HEADERS)
  string(REGEX REPLACE "^api/" "" name ${header})
  cmake_path(GET name PARENT_PATH folder)
  file(MAKE_DIRECTORY ${public}/kempe/${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${header} ${public}/kempe/${name} SYMBOLIC)
  if(PROJECT_IS_TOP_LEVEL)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kempe/${folder})
  endif()
endforeach()

# One archive of the folders, so that their division stays private.
add_library(kempe_archive STATIC)
add_library(kempe::kempe ALIAS kempe_archive)
set_target_properties(kempe_archive PROPERTIES OUTPUT_NAME kempe EXPORT_NAME kempe LINKER_LANGUAGE CXX)
foreach(name core text exact pasted formats search language rules uniqueness check encodings solver explainer difficulty
    api)
  target_sources(kempe_archive PRIVATE $<TARGET_OBJECTS:kempe_${name}>)
endforeach()
target_compile_features(kempe_archive PUBLIC cxx_std_20)
target_include_directories(kempe_archive INTERFACE
  $<BUILD_INTERFACE:${public}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(kempe_archive INTERFACE fmt::fmt $<LINK_ONLY:TBB::tbb> $<LINK_ONLY:kempe::z3>
  $<LINK_ONLY:kempe::cadical> $<LINK_ONLY:ICU::uc> $<LINK_ONLY:kempe::csv> $<LINK_ONLY:pugixml::pugixml> $<LINK_ONLY:tomlplusplus::tomlplusplus>)
