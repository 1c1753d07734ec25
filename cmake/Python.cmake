# The Python package: python/kempe of the build folder, which `cmake --install --component python` puts into a wheel.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

kempe_folder(python/binding USES kempe_service LIBRARIES pybind11::headers Python::Module
  LEVEL 1 HOT batch call module puzzle_texts worker)
kempe_front_end(python/binding)

set(package ${PROJECT_BINARY_DIR}/python/kempe)
# As in the program, the best optimised objects go first. Nothing but the entry is exported, so that calls within the
# module are direct, and no other module's copy of a library can take the place of ours.
set(objects ${objects_2} ${objects_1})
list(FILTER objects EXCLUDE REGEX ":kempe_app>")
Python_add_library(kempe_python MODULE WITH_SOABI ${objects} $<TARGET_OBJECTS:kempe_binding>
  $<TARGET_OBJECTS:kempe_binding_cold>)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/python.map CONTENT "{ global: PyInit__native; local: *; };\n")
target_link_options(kempe_python PRIVATE LINKER:--version-script=${PROJECT_BINARY_DIR}/generated/python.map)
target_link_libraries(kempe_python PRIVATE kempe_binding kempe_options)
set_target_properties(kempe_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package}
  INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(kempe_python kempe)
if(SKBUILD)
  set_target_properties(kempe PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

file(GLOB sources CONFIGURE_DEPENDS python/kempe/*.py python/kempe/*.pyi python/kempe/py.typed)
file(MAKE_DIRECTORY ${package}/bin)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../../kempe ${package}/bin/kempe SYMBOLIC)

install(FILES ${sources} DESTINATION kempe COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS kempe_python DESTINATION kempe COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS kempe DESTINATION kempe/bin COMPONENT python EXCLUDE_FROM_ALL)
