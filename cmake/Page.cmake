# Copies the files of the workbench's page into page.inc in this folder, each as {"/NAME", "TEXT"}, so that the server
# reads nothing from disk.
function(kempe_embed_page folder)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/app/workbench/page/*)
  list(FILTER files INCLUDE REGEX "\\.(html|css|js|svg)$")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(path IN LISTS files)
    file(READ ${path} text)
    cmake_path(GET path FILENAME name)
    string(APPEND entries "{\"/${name}\", R\"page(${text})page\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/page.inc CONTENT "@entries@" @ONLY)
endfunction()
