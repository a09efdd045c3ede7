enable_language(CXX)
pkg_check_modules(VIEWER REQUIRED IMPORTED_TARGET sdl2 epoxy imgui stb)
# Only its library is taken, since its compiler flags set an _XOPEN_SOURCE of their own. Its header is beside SDL's.
pkg_check_modules(MIXER REQUIRED SDL2_mixer)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(mooncam_viewer STATIC ${sources} panels/ui.cpp)
target_compile_features(mooncam_viewer PRIVATE cxx_std_17)
# SDL.h would bring in every x86 intrinsic, which takes longer to compile than most of these files do.
target_compile_definitions(mooncam_viewer PRIVATE SDL_DISABLE_IMMINTRIN_H)
target_link_libraries(mooncam_viewer PUBLIC mooncam_score PRIVATE PkgConfig::VIEWER ${MIXER_LINK_LIBRARIES} ${CMAKE_DL_LIBS} stdc++)
