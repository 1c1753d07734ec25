# Debian ships no CMake package for Z3, so look for the files. -DZ3_ROOT=PREFIX selects another Z3.
find_path(KEMPE_Z3_INCLUDE z3++.h HINTS ${Z3_ROOT}/include PATH_SUFFIXES z3 REQUIRED)
find_library(KEMPE_Z3_LIBRARY z3 HINTS ${Z3_ROOT}/lib ${Z3_ROOT}/bin REQUIRED)
if(NOT TARGET kempe::z3)
  add_library(kempe::z3 UNKNOWN IMPORTED GLOBAL)
  set_target_properties(kempe::z3 PROPERTIES
    IMPORTED_LOCATION ${KEMPE_Z3_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${KEMPE_Z3_INCLUDE})
endif()
