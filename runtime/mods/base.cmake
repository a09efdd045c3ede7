# The mod `base`, compiled into the library as text, and libzip where it is installed.
# The build runs this file again as a script, to write the C.
if(CMAKE_SCRIPT_MODE_FILE)
  file(STRINGS "${LIST}" paths ENCODING UTF-8)
  set(texts "")
  set(rows "")
  set(index 0)
  foreach(path IN LISTS paths)
    file(READ "${ROOT}/${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND texts "static const unsigned char text_${index}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${path}\", text_${index}, sizeof text_${index} - 1},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE "${OUTPUT}" "/* Written by base.cmake. */\n#include \"mods/base.h\"\n\n${texts}\n"
                         "const BaseFile base_files[] = {\n${rows}    {NULL, NULL, 0},\n};\n")
  return()
endif()

file(GLOB_RECURSE base_paths CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/modes/*.lua" "${PROJECT_SOURCE_DIR}/scripts/*.lua")
list(FILTER base_paths EXCLUDE REGEX "^scripts/types/|/[.#]")

# The list is rewritten only when it changes, so that a deleted script leaves the library too.
list(JOIN base_paths "\n" base_lines)
file(CONFIGURE OUTPUT base_files.txt CONTENT "@base_lines@\n" @ONLY)
list(TRANSFORM base_paths PREPEND "${PROJECT_SOURCE_DIR}/")
add_custom_command(
  OUTPUT base_files.c
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -DLIST=base_files.txt -DOUTPUT=base_files.c
          -P "${CMAKE_CURRENT_LIST_FILE}"
  DEPENDS ${base_paths} "${CMAKE_CURRENT_BINARY_DIR}/base_files.txt" "${CMAKE_CURRENT_LIST_FILE}"
  COMMENT "Embedding the mod base"
  VERBATIM)
target_sources(mooncam_objects PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/base_files.c")

option(MOONCAM_ZIP "Read zipped mods, if libzip is installed" ON)
if(MOONCAM_ZIP)
  pkg_check_modules(ZIP IMPORTED_TARGET libzip)
endif()
if(MOONCAM_ZIP AND ZIP_FOUND)
  target_link_libraries(mooncam_objects PUBLIC PkgConfig::ZIP)
  set_property(SOURCE mods/read_zip.c APPEND PROPERTY COMPILE_DEFINITIONS MOONCAM_HAS_ZIP)
endif()
