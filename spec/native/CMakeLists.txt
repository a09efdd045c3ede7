# One module for all specs: `require "native.NAME"` calls luaopen_native_NAME.
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(native MODULE ${sources})
target_link_libraries(native PRIVATE mooncam_objects PkgConfig::JANSSON)
set_target_properties(native PROPERTIES PREFIX "" C_VISIBILITY_PRESET default)

# The brute-force reference runs none of the library's code, and sanitizing it doubles the time of the specs that use it.
if(MOONCAM_SANITIZE)
  set_property(SOURCE collide_reference.c PROPERTY COMPILE_OPTIONS -O2 -fno-sanitize=all)
endif()

# spec/tools/cross builds this host for other systems. The target is here to give clang-tidy its flags.
add_library(remote_host OBJECT EXCLUDE_FROM_ALL ../cross/remote.c)
target_link_libraries(remote_host PRIVATE mooncam_objects)
