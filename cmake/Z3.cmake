# Makes the target kempe::z3, if Z3 is there. Debian ships no CMake package for it, so this looks for the files.
set(KEMPE_Z3_MISSING "kempe needs Z3 (on Debian, libz3-dev). -DZ3_ROOT=PREFIX names one in another place.")
find_path(KEMPE_Z3_INCLUDE z3++.h HINTS ${Z3_ROOT}/include PATH_SUFFIXES z3)
find_library(KEMPE_Z3_LIBRARY z3 HINTS ${Z3_ROOT}/lib ${Z3_ROOT}/bin)
if(KEMPE_Z3_INCLUDE AND KEMPE_Z3_LIBRARY AND NOT TARGET kempe::z3)
  add_library(kempe::z3 UNKNOWN IMPORTED GLOBAL)
  set_target_properties(kempe::z3 PROPERTIES
    IMPORTED_LOCATION ${KEMPE_Z3_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${KEMPE_Z3_INCLUDE})
endif()
