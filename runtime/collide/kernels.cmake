# kernel.c is built as portable C with the rest of the library, and again for each instruction set that the target may
# have. A world picks among them when it is made. WebAssembly cannot ask at run time, so there the build chooses.
include(CheckCCompilerFlag)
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

# A universal build for macOS passes the second check alone.
set(is_x64 "defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))")
mooncam_check_target(MOONCAM_TARGETS_X64 "${is_x64}")
mooncam_check_target(MOONCAM_TARGETS_X64_OR_ARM64 "${is_x64} || defined(__aarch64__) || defined(_M_ARM64)")
option(MOONCAM_WASM_SIMD "For WebAssembly: sweep with its SIMD instructions" ON)

# Packing scalars into vectors here makes wide loads wait on narrow stores, which costs a fan a tenth of its time.
if(MOONCAM_TARGETS_X64 AND NOT MSVC)
  set(no_packing -fno-tree-slp-vectorize)
  set_property(SOURCE collide/world.c api/collision.c APPEND PROPERTY COMPILE_OPTIONS ${no_packing})
endif()

if(EMSCRIPTEN AND MOONCAM_WASM_SIMD)
  mooncam_add_kernel(SIMD128 -msimd128)
elseif(MOONCAM_TARGETS_X64_OR_ARM64)
  mooncam_add_kernel(SIMD128)
endif()
if(MOONCAM_TARGETS_X64 AND MSVC)
  mooncam_add_kernel(AVX2 /arch:AVX2)
elseif(MOONCAM_TARGETS_X64)
  set(avx2_flags -mavx2 -mfma -mbmi -mbmi2)
  if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # GCC for Windows may spill with moves that need 32-byte alignment to a stack that has 16 (its bug 54412).
    list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
    check_c_compiler_flag(-Wa,-muse-unaligned-vector-move MOONCAM_HAS_SAFE_AVX2)
  endif()
  if(MOONCAM_HAS_SAFE_AVX2 OR NOT DEFINED MOONCAM_HAS_SAFE_AVX2)
    mooncam_add_kernel(AVX2 ${avx2_flags})
  endif()
endif()

# The portable kernel leaves inlining to the compiler. GCC's usual allowance runs out before it reaches the hot loops.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  set_property(SOURCE collide/kernel.c APPEND PROPERTY COMPILE_OPTIONS --param=inline-unit-growth=100)
endif()

# With a sanitizer's checks in every inlined copy of the portable loops, kernel.c takes minutes to compile.
if(MOONCAM_SANITIZE)
  set_property(SOURCE collide/kernel.c APPEND PROPERTY COMPILE_OPTIONS -fno-inline)
endif()
