pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(mooncam_sim STATIC ${sources})
target_link_libraries(mooncam_sim PUBLIC mooncam_common PkgConfig::JANSSON PRIVATE PkgConfig::ASSIMP)
