# Included in the project when it is built for the npm package, whose download is what a player waits for. All is
# compiled for the least size, but for where most frames spend their time.
set(mooncam_strips_lua ON)

function(mooncam_append_option option)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/runtime/ REGEX "^[a-z]+/" OUTPUT_VARIABLE files)
  set_property(SOURCE ${files} TARGET_DIRECTORY mooncam_objects APPEND PROPERTY COMPILE_OPTIONS ${option})
endfunction()

cmake_language(DEFER CALL mooncam_append_option -DONLY_KERNEL_SIMD128 collide/processor.c)
cmake_language(DEFER CALL mooncam_append_option -DWITHOUT_CAPTURES api/update.c)
cmake_language(DEFER CALL mooncam_append_option -Os
  ${PROJECT_BINARY_DIR}/package/private_lua.c ${PROJECT_BINARY_DIR}/runtime/kernel_SIMD128.c
  math/rotation.c collide/world.c camera/pose.c camera/probe.c camera/guard/guard.c camera/arms/feel.c
  sandbox/sandbox.c sandbox/vector.c sandbox/memory.c sandbox/heap.c script/bind/arguments.c script/bind/object.c
  script/bind/stage.c script/run/call.c script/run/hooks.c script/run/self.c frame/frame.c frame/modes.c api/update.c)
