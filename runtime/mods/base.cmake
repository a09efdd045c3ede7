# The mod `base`, compiled into the library as text, and libzip where it is installed.
include(${CMAKE_CURRENT_LIST_DIR}/embed.cmake)

file(GLOB_RECURSE base_paths CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/modes/*.lua" "${PROJECT_SOURCE_DIR}/scripts/*.lua")
list(FILTER base_paths EXCLUDE REGEX "^scripts/types/|/[.#]")
mooncam_embed(mooncam_objects mods/base.h BaseFile base_files ${base_paths})

option(MOONCAM_ZIP "Read zipped mods, if libzip is installed" ON)
if(MOONCAM_ZIP AND PKG_CONFIG_FOUND)
  pkg_check_modules(ZIP IMPORTED_TARGET libzip)
endif()
if(MOONCAM_ZIP AND ZIP_FOUND)
  target_link_libraries(mooncam_objects PUBLIC PkgConfig::ZIP)
  set_property(SOURCE mods/read_zip.c APPEND PROPERTY COMPILE_DEFINITIONS MOONCAM_HAS_ZIP)
endif()
