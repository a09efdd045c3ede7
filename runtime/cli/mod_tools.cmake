# What `new` writes and the Lua that `check` runs, compiled into the command, and libzip for `pack`.
file(GLOB_RECURSE template_paths CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${CMAKE_CURRENT_LIST_DIR}/template/*" "${PROJECT_SOURCE_DIR}/scripts/types/*.lua")
list(FILTER template_paths EXCLUDE REGEX "~$|\\.sw.$|#")
mooncam_embed(mooncam_command cli/template.h TemplateFile template_files ${template_paths})
file(GLOB lint_paths CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_LIST_DIR}/check/lint/[a-z]*.lua")
mooncam_embed(mooncam_command cli/check/lint.h TemplateFile lint_files ${lint_paths})

if(TARGET PkgConfig::ZIP)
  target_link_libraries(mooncam_command PRIVATE PkgConfig::ZIP)
  set_property(SOURCE pack_zip.c APPEND PROPERTY COMPILE_DEFINITIONS MOONCAM_HAS_ZIP)
endif()
