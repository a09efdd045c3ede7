enable_language(CXX)
pkg_check_modules(VIEWER REQUIRED IMPORTED_TARGET sdl2 epoxy imgui stb)
# Only its library is taken, since its compiler flags set an _XOPEN_SOURCE of their own. Its header is beside SDL's.
pkg_check_modules(MIXER REQUIRED SDL2_mixer)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(mooncam_viewer STATIC ${sources} panels/ui.cpp)
target_compile_features(mooncam_viewer PRIVATE cxx_std_17)
target_link_libraries(mooncam_viewer PUBLIC mooncam_score PRIVATE PkgConfig::VIEWER ${MIXER_LINK_LIBRARIES} ${CMAKE_DL_LIBS} stdc++)
