# kernel.c is built as portable C with the rest of the library, and on x86 again for each instruction set.
include(CheckCSourceCompiles)
check_c_source_compiles("
  #include <immintrin.h>
  int main(void) { return __builtin_cpu_supports(\"avx2\") + (int)sizeof(__m128); }
  #ifndef __x86_64__
  #error
  #endif" MOONCAM_HAS_X86_KERNELS)

if(MOONCAM_HAS_X86_KERNELS)
  foreach(set SSE2 AVX2)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/kernel_${set}.c)
    file(CONFIGURE OUTPUT ${source} CONTENT "#define KERNEL_${set}\n#include \"collide/kernel.c\"\n")
    target_sources(mooncam_objects PRIVATE ${source})
  endforeach()
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/kernel_AVX2.c
    PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-mbmi;-mbmi2")
  target_compile_definitions(mooncam_objects PRIVATE HAS_X86_KERNELS)
endif()

# With a sanitizer's checks in every inlined copy of the portable loops, kernel.c takes minutes to compile.
if(MOONCAM_SANITIZE)
  set_property(SOURCE collide/kernel.c APPEND PROPERTY COMPILE_OPTIONS -fno-inline)
endif()

# Packing scalars into vectors here makes wide loads wait on narrow stores, which costs a fan a tenth of its time.
if(MOONCAM_HAS_X86_KERNELS)
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/kernel_SSE2.c ${CMAKE_CURRENT_BINARY_DIR}/kernel_AVX2.c
    collide/world.c api/collision.c APPEND PROPERTY COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()
