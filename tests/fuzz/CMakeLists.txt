# The fuzzers, as a project of their own for scripts/fuzz. Each compiles only what its parser needs.
cmake_minimum_required(VERSION 3.22)
project(kempe_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(range-v3 REQUIRED)
find_package(tomlplusplus REQUIRED)

set(root ${PROJECT_SOURCE_DIR}/../..)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/kempe)
foreach(folder core formats rules difficulty experiments service)
  file(CREATE_LINK ${root}/${folder} ${PROJECT_BINARY_DIR}/include/kempe/${folder} SYMBOLIC)
endforeach()
include_directories(${PROJECT_BINARY_DIR}/include ${root}/tests)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)
link_libraries(fmt::fmt nlohmann_json::nlohmann_json range-v3::range-v3)

# part(NAME SOURCES pattern... USES library...)
function(part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  list(TRANSFORM arg_SOURCES PREPEND ${root}/)
  list(TRANSFORM arg_SOURCES APPEND .cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${arg_USES})
endfunction()

# The same, with the harness NAME.cpp, as the program NAME.
function(fuzzer name)
  part(${name}_harness SOURCES tests/fuzz/${name} ${ARGN})
  add_executable(${name} entry.cc)
  target_compile_definitions(${name} PRIVATE KEMPE_HARNESS=${name})
  target_link_libraries(${name} PRIVATE ${name}_harness)
endfunction()

part(text SOURCES core/text formats/line_source)
part(names SOURCES core/words core/geometry USES text)
part(grids SOURCES core/geometry_spec core/position formats/geometries formats/symbols formats/plain_text
  formats/labels USES names)
part(readers SOURCES formats/puzzle_* formats/line_shape formats/line_fields formats/line_queue formats/grid_*
  formats/*_line formats/json_* formats/alphabet formats/opensudoku formats/regions formats/row_*
  formats/sdk_sections formats/side_by_side formats/step_json formats/table_reader formats/unread_grids USES grids)

fuzzer(definitions experiments/plan/definition experiments/plan/setting USES grids tomlplusplus::tomlplusplus)
fuzzer(rules rules/language/*parser rules/language/tokens rules/language/text_rule USES text)
fuzzer(tables difficulty/human/times difficulty/human/model difficulty/human/model_file USES readers)
fuzzer(steps service/step_record USES readers)
fuzzer(diagrams formats/diagram_reader formats/diagram_rows formats/diagram_layout USES grids)
fuzzer(puzzles USES readers)
