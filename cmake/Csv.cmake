# Makes the target kempe::csv, if libcsv is there. It has no CMake package, so this looks for the files.
set(KEMPE_CSV_MISSING "kempe needs libcsv (on Debian, libcsv-dev).")
find_path(KEMPE_CSV_INCLUDE csv.h)
find_library(KEMPE_CSV_LIBRARY csv)
if(KEMPE_CSV_INCLUDE AND KEMPE_CSV_LIBRARY AND NOT TARGET kempe::csv)
  add_library(kempe::csv UNKNOWN IMPORTED GLOBAL)
  set_target_properties(kempe::csv PROPERTIES
    IMPORTED_LOCATION ${KEMPE_CSV_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${KEMPE_CSV_INCLUDE})
endif()
