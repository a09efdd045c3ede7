enable_language(CXX)
pkg_check_modules(VIEWER REQUIRED IMPORTED_TARGET sdl2 epoxy imgui stb)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mooncam_viewer STATIC ${sources} ui.cpp)
target_compile_features(mooncam_viewer PRIVATE cxx_std_17)
target_link_libraries(mooncam_viewer PUBLIC mooncam_sim PRIVATE PkgConfig::VIEWER ${CMAKE_DL_LIBS} stdc++)
