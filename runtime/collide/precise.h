/* Double-precision vectors, which cglm lacks. The exact tests use them, relative to the query's centre, so that neither
 * a huge triangle nor a distant position costs accuracy. */
#pragma once

#include "core/compiler.h"
#include "math/vector.h"

/* Inlining is not forced in the portable kernel or under a sanitizer, where that takes minutes to compile. */
#if defined(__GNUC__) && (defined(KERNEL_AVX2) || defined(KERNEL_SIMD128)) && !defined(__SANITIZE_ADDRESS__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#elif defined(_MSC_VER) && (defined(KERNEL_AVX2) || defined(KERNEL_SIMD128))
#define ALWAYS_INLINE __forceinline
#else
#define ALWAYS_INLINE inline
#endif

#if defined(__GNUC__)
#define NEVER_INLINE __attribute__((noinline))
#elif defined(_MSC_VER)
#define NEVER_INLINE __declspec(noinline)
#else
#define NEVER_INLINE
#endif

typedef struct Precise {
    double x, y, z;
} Precise;

static inline Precise precise_from(mcam_vec3 v)
{
    return (Precise){v.x, v.y, v.z};
}

static inline mcam_vec3 precise_rounded(Precise v)
{
    return (mcam_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline Precise precise_add(Precise a, Precise b)
{
    return (Precise){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Precise precise_sub(Precise a, Precise b)
{
    return (Precise){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Precise precise_scale(Precise v, double factor)
{
    return (Precise){v.x * factor, v.y * factor, v.z * factor};
}

/* from + direction * amount */
static inline Precise precise_along(Precise from, Precise direction, double amount)
{
    return precise_add(from, precise_scale(direction, amount));
}

static inline double precise_dot(Precise a, Precise b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Precise precise_cross(Precise a, Precise b)
{
    return (Precise){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double precise_length(Precise v)
{
    return sqrt(precise_dot(v, v));
}

/* Unlike fmin and fmax these are one instruction each. They give `b` when either is NaN. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline float lesserf(float a, float b)
{
    return a < b ? a : b;
}

static inline float greaterf(float a, float b)
{
    return a > b ? a : b;
}
