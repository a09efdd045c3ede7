pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
add_library(spec_hands MODULE hands.c)
target_link_libraries(spec_hands PRIVATE PkgConfig::SDL ${CMAKE_DL_LIBS})
set_target_properties(spec_hands PROPERTIES C_VISIBILITY_PRESET default)

if(MOONCAM_SANITIZE)
  target_sources(mooncam_command PRIVATE keep_modules.c)
endif()

add_executable(seek seek.c)
target_link_libraries(seek PRIVATE mooncam_sim)
