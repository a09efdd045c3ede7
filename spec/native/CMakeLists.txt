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

# Specs and scripts build these for themselves. Without this target, clang-tidy would borrow a neighbour's flags for each.
add_library(linted_only OBJECT EXCLUDE_FROM_ALL
  ../bindings/parity/host.c ../compatibility/host-1.0.c ../cross/host.c ../cross/remote.c ../embed/flat.c
  ../embed/small_stack.c ../fuzz/mutate.c ../viewer/keep_modules.c)
target_link_libraries(linted_only PRIVATE mooncam_objects)
target_compile_definitions(linted_only PRIVATE _DEFAULT_SOURCE)
