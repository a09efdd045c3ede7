# kernel.c is built as portable C with the rest of the library, and again for each instruction set that the target may
# have. A world picks among them when it is made. WebAssembly cannot ask at run time, so there the build chooses.
include(CheckCSourceCompiles)

function(mooncam_check_target result condition)
  check_c_source_compiles("#if !(${condition})\n#error\n#endif\nint main(void) { return 0; }" ${result})
endfunction()

function(mooncam_add_kernel name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/kernel_${name}.c)
  file(CONFIGURE OUTPUT ${source} CONTENT "#define KERNEL_${name}\n#include \"collide/kernel.c\"\n")
  target_sources(mooncam_objects PRIVATE ${source})
  target_compile_definitions(mooncam_objects PRIVATE HAS_KERNEL_${name})
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS ${ARGN} ${no_packing})
endfunction()

mooncam_check_target(MOONCAM_TARGETS_X64 "defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))")
mooncam_check_target(MOONCAM_TARGETS_ARM64 "defined(__aarch64__) || defined(_M_ARM64)")
option(MOONCAM_WASM_SIMD "For WebAssembly: sweep with its SIMD instructions" ON)

# Packing scalars into vectors here makes wide loads wait on narrow stores, which costs a fan a tenth of its time.
if(MOONCAM_TARGETS_X64 AND NOT MSVC)
  set(no_packing -fno-tree-slp-vectorize)
  set_property(SOURCE collide/world.c api/collision.c APPEND PROPERTY COMPILE_OPTIONS ${no_packing})
endif()

if(EMSCRIPTEN AND MOONCAM_WASM_SIMD)
  mooncam_add_kernel(SIMD128 -msimd128)
elseif(MOONCAM_TARGETS_X64 OR MOONCAM_TARGETS_ARM64)
  mooncam_add_kernel(SIMD128)
endif()
if(MOONCAM_TARGETS_X64 AND MSVC)
  mooncam_add_kernel(AVX2 /arch:AVX2)
elseif(MOONCAM_TARGETS_X64)
  mooncam_add_kernel(AVX2 -mavx2 -mfma -mbmi -mbmi2)
endif()

# With a sanitizer's checks in every inlined copy of the portable loops, kernel.c takes minutes to compile.
if(MOONCAM_SANITIZE)
  set_property(SOURCE collide/kernel.c APPEND PROPERTY COMPILE_OPTIONS -fno-inline)
endif()
