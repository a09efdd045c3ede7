pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mooncam_sim STATIC ${sources})
target_include_directories(mooncam_sim PUBLIC ..)
target_include_directories(mooncam_sim SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS} ${STB_INCLUDE_DIRS})
target_compile_definitions(mooncam_sim PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(mooncam_sim PUBLIC mooncam PkgConfig::JANSSON m PRIVATE PkgConfig::ASSIMP)
