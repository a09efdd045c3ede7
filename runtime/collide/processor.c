/* Which kernel this processor can run. */
#include "collide/kernel.h"

#if defined(HAS_KERNEL_AVX2) && defined(_MSC_VER)
#include <intrin.h>

static bool has_avx2(void)
{
    enum { FMA = 1 << 12, OS_SAVES_STATE = 1 << 27, AVX = 1 << 28, BMI = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8 };
    enum { BASIC = FMA | OS_SAVES_STATE | AVX, EXTENDED = BMI | AVX2 | BMI2, WIDE_REGISTERS = 6 };
    int highest[4];
    int basic[4];
    int extended[4];
    __cpuid(highest, 0);
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return highest[0] >= 7 && (basic[2] & BASIC) == BASIC && (extended[1] & EXTENDED) == EXTENDED &&
           (_xgetbv(0) & WIDE_REGISTERS) == WIDE_REGISTERS;
}
#elif defined(HAS_KERNEL_AVX2)
static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}
#endif

Kernel kernel_choose(mcam_simd simd)
{
#if defined(HAS_KERNEL_AVX2)
    if (simd >= MCAM_SIMD_AVX2 && has_avx2()) {
        return kernel_avx2();
    }
#endif
#if defined(ONLY_KERNEL_SIMD128) /* so that the linker drops the portable one */
    simd = MCAM_SIMD_SSE2;
#endif
#if defined(HAS_KERNEL_SIMD128)
    if (simd >= MCAM_SIMD_SSE2) {
        return kernel_simd128();
    }
#endif
    (void)simd;
    return kernel_portable();
}
