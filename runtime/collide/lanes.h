/* SIMD on eight floats: AVX2 under KERNEL_AVX2, a pair of quads under KERNEL_SIMD128, or else plain C. lanes_min and
 * lanes_max return their second argument where either is NaN. */
#pragma once

#include <string.h>
#if defined(_MSC_VER)
#include <intrin.h>
#endif

#include "collide/precise.h"

enum { LANE_COUNT = 8 };

/* One bit for each lane, the first lowest. */
typedef uint32_t Mask;

#if defined(KERNEL_AVX2)
#include <immintrin.h>

typedef __m256 Lanes;

#define lanes_load _mm256_loadu_ps
#define lanes_store _mm256_storeu_ps
#define lanes_splat _mm256_set1_ps
#define lanes_add _mm256_add_ps
#define lanes_sub _mm256_sub_ps
#define lanes_mul _mm256_mul_ps
#define lanes_div _mm256_div_ps
#define lanes_min _mm256_min_ps
#define lanes_max _mm256_max_ps
#define lanes_sqrt _mm256_sqrt_ps
#define lanes_mul_add _mm256_fmadd_ps
#define lanes_mul_sub _mm256_fmsub_ps

static ALWAYS_INLINE Lanes lanes_mul_sign(Lanes value, Lanes sign)
{
    return _mm256_xor_ps(value, _mm256_and_ps(sign, lanes_splat(-0.0F)));
}

static ALWAYS_INLINE Lanes lanes_abs(Lanes value)
{
    return _mm256_andnot_ps(lanes_splat(-0.0F), value);
}

static ALWAYS_INLINE Lanes lanes_select(Lanes sign, Lanes if_negative, Lanes if_positive)
{
    return _mm256_blendv_ps(if_positive, if_negative, sign);
}

static ALWAYS_INLINE Mask lanes_at_most(Lanes a, Lanes b)
{
    return (Mask)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

static ALWAYS_INLINE float lanes_greatest(Lanes value)
{
    const __m128 four = _mm_max_ps(_mm256_castps256_ps128(value), _mm256_extractf128_ps(value, 1));
    const __m128 two = _mm_max_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_max_ss(two, _mm_movehdup_ps(two)));
}

/* Each of eight items is four floats. Row n gets the nth of each. */
static ALWAYS_INLINE void lanes_transpose(const void *const items[LANE_COUNT], Lanes rows[4])
{
    Lanes pairs[4];
    for (size_t i = 0; i < 4; i++) {
        pairs[i] = _mm256_loadu2_m128(items[i + 4], items[i]);
    }
    const Lanes early[2] = {_mm256_unpacklo_ps(pairs[0], pairs[2]), _mm256_unpacklo_ps(pairs[1], pairs[3])};
    const Lanes late[2] = {_mm256_unpackhi_ps(pairs[0], pairs[2]), _mm256_unpackhi_ps(pairs[1], pairs[3])};
    rows[0] = _mm256_unpacklo_ps(early[0], early[1]);
    rows[1] = _mm256_unpackhi_ps(early[0], early[1]);
    rows[2] = _mm256_unpacklo_ps(late[0], late[1]);
    rows[3] = _mm256_unpackhi_ps(late[0], late[1]);
}

#elif defined(KERNEL_SIMD128)
#include "collide/quads.h"

typedef struct Lanes {
    Quad low, high;
} Lanes;

#define LANES_BY_HALVES(name, parameters, low, high) \
    static ALWAYS_INLINE Lanes name parameters       \
    {                                                \
        return (Lanes){low, high};                   \
    }
#define LANES_OF_TWO(name, operation) \
    LANES_BY_HALVES(name, (Lanes a, Lanes b), operation(a.low, b.low), operation(a.high, b.high))
#define LANES_OF_THREE(name, operation)                                                \
    LANES_BY_HALVES(name, (Lanes a, Lanes b, Lanes c), operation(a.low, b.low, c.low), \
                    operation(a.high, b.high, c.high))
LANES_BY_HALVES(lanes_load, (const float *values), quad_load(values), quad_load(values + 4))
LANES_BY_HALVES(lanes_splat, (float value), quad_splat(value), quad_splat(value))
LANES_BY_HALVES(lanes_sqrt, (Lanes value), quad_sqrt(value.low), quad_sqrt(value.high))
LANES_BY_HALVES(lanes_abs, (Lanes value), quad_abs(value.low), quad_abs(value.high))
LANES_OF_TWO(lanes_add, quad_add)
LANES_OF_TWO(lanes_sub, quad_sub)
LANES_OF_TWO(lanes_mul, quad_mul)
LANES_OF_TWO(lanes_div, quad_div)
LANES_OF_TWO(lanes_min, quad_min)
LANES_OF_TWO(lanes_max, quad_max)
LANES_OF_TWO(lanes_mul_sign, quad_mul_sign)
LANES_OF_THREE(lanes_mul_add, quad_mul_add)
LANES_OF_THREE(lanes_select, quad_select)

static ALWAYS_INLINE void lanes_store(float *values, Lanes value)
{
    quad_store(values, value.low);
    quad_store(values + 4, value.high);
}

static ALWAYS_INLINE Mask lanes_at_most(Lanes a, Lanes b)
{
    return quads_top_bits(quad_at_most(a.low, b.low), quad_at_most(a.high, b.high));
}

static ALWAYS_INLINE float lanes_greatest(Lanes value)
{
    return quad_greatest(quad_max(value.low, value.high));
}

static ALWAYS_INLINE void lanes_transpose(const void *const items[LANE_COUNT], Lanes rows[4])
{
    Quad low[4];
    Quad high[4];
    quads_transpose(items, low);
    quads_transpose(items + 4, high);
    for (size_t row = 0; row < 4; row++) {
        rows[row] = (Lanes){low[row], high[row]};
    }
}

#else

typedef struct Lanes {
    float at[LANE_COUNT];
} Lanes;

/* Left as a loop it is vectorised, and compiles far sooner than when unrolled. WebAssembly without SIMD has nothing to
 * vectorise with, and there a loop would keep every Lanes in memory and copy it at each step. */
#if defined(__wasm__) && !defined(__wasm_simd128__)
#define AS_A_LOOP UNROLL(8)
#else
#define AS_A_LOOP UNROLL(1)
#endif

#define LANES_BY_LOOP(name, parameters, expression) \
    static inline Lanes name parameters             \
    {                                               \
        Lanes result;                               \
        AS_A_LOOP                                   \
        for (int i = 0; i < LANE_COUNT; i++) {      \
            result.at[i] = (expression);            \
        }                                           \
        return result;                              \
    }
LANES_BY_LOOP(lanes_load, (const float *values), values[i])
LANES_BY_LOOP(lanes_splat, (float value), value)
LANES_BY_LOOP(lanes_add, (Lanes a, Lanes b), a.at[i] + b.at[i])
LANES_BY_LOOP(lanes_sub, (Lanes a, Lanes b), a.at[i] - b.at[i])
LANES_BY_LOOP(lanes_mul, (Lanes a, Lanes b), a.at[i] * b.at[i])
LANES_BY_LOOP(lanes_div, (Lanes a, Lanes b), a.at[i] / b.at[i])
LANES_BY_LOOP(lanes_min, (Lanes a, Lanes b), lesserf(a.at[i], b.at[i]))
LANES_BY_LOOP(lanes_max, (Lanes a, Lanes b), greaterf(a.at[i], b.at[i]))
LANES_BY_LOOP(lanes_sqrt, (Lanes value), sqrtf(value.at[i]))
LANES_BY_LOOP(lanes_abs, (Lanes value), fabsf(value.at[i]))
LANES_BY_LOOP(lanes_mul_sign, (Lanes value, Lanes sign), value.at[i] * copysignf(1, sign.at[i]))
LANES_BY_LOOP(lanes_select, (Lanes sign, Lanes if_negative, Lanes if_positive),
              signbit(sign.at[i]) ? if_negative.at[i] : if_positive.at[i])

static inline void lanes_store(float *values, Lanes value)
{
    memcpy(values, value.at, sizeof value.at);
}

static inline Mask lanes_at_most(Lanes a, Lanes b)
{
    Mask mask = 0;
    for (uint32_t i = 0; i < LANE_COUNT; i++) {
        mask |= (Mask)(a.at[i] <= b.at[i]) << i;
    }
    return mask;
}

static inline float lanes_greatest(Lanes value)
{
    float greatest = value.at[0];
    for (int i = 1; i < LANE_COUNT; i++) {
        greatest = greaterf(greatest, value.at[i]);
    }
    return greatest;
}

static ALWAYS_INLINE void lanes_transpose(const void *const items[LANE_COUNT], Lanes rows[4])
{
    for (size_t row = 0; row < 4; row++) {
        float values[LANE_COUNT];
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            memcpy(&values[lane], (const char *)items[lane] + row * sizeof(float), sizeof(float));
        }
        rows[row] = lanes_load(values);
    }
}

static ALWAYS_INLINE Lanes lanes_mul_add(Lanes a, Lanes b, Lanes c)
{
    return lanes_add(lanes_mul(a, b), c);
}

#endif

#if !defined(KERNEL_AVX2)
static ALWAYS_INLINE Lanes lanes_mul_sub(Lanes a, Lanes b, Lanes c)
{
    return lanes_sub(lanes_mul(a, b), c);
}
#endif

/* Without the intrinsics, compilers emit two unpredictable branches. */
static ALWAYS_INLINE double clamped(double value, double low, double high)
{
#if (defined(KERNEL_AVX2) || defined(KERNEL_SIMD128)) && (defined(__x86_64__) || defined(_M_X64))
    return _mm_cvtsd_f64(_mm_min_pd(_mm_max_pd(_mm_set1_pd(value), _mm_set1_pd(low)), _mm_set1_pd(high)));
#else
    return lesser(greater(value, low), high);
#endif
}

/* The first lane of a mask that is not empty. */
static ALWAYS_INLINE uint32_t mask_first(Mask mask)
{
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(mask);
#elif defined(_MSC_VER)
    unsigned long lane = 0;
    _BitScanForward(&lane, mask);
    return lane;
#else
    uint32_t lane = 0;
    while (!(mask >> lane & 1U)) {
        lane++;
    }
    return lane;
#endif
}

/* The last lane of a mask that is not empty. */
static ALWAYS_INLINE uint32_t mask_last(Mask mask)
{
#if defined(__GNUC__)
    return 31 - (uint32_t)__builtin_clz(mask);
#elif defined(_MSC_VER)
    unsigned long lane = 0;
    _BitScanReverse(&lane, mask);
    return lane;
#else
    uint32_t lane = 0;
    while (mask >>= 1U) {
        lane++;
    }
    return lane;
#endif
}

/* A mask without its first lane. */
static ALWAYS_INLINE Mask mask_rest(Mask mask)
{
    return mask & (mask - 1);
}

/* The top bit of each of eight numbers. */
static ALWAYS_INLINE Mask mask_of_top_bits(const uint32_t *numbers)
{
#if defined(KERNEL_AVX2)
    return (Mask)_mm256_movemask_ps(_mm256_loadu_ps((const float *)numbers));
#elif defined(KERNEL_SIMD128)
    return quads_top_bits(quad_load((const float *)numbers), quad_load((const float *)numbers + 4));
#else
    Mask mask = 0;
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        mask |= numbers[lane] >> 31U << lane;
    }
    return mask;
#endif
}

/* Writes `base` + lane for each lane of the mask, and returns how many. The first three entries are always written,
 * which avoids a branch in the usual case of few lanes. */
static ALWAYS_INLINE size_t mask_pack(Mask mask, uint32_t base, uint32_t *list)
{
    size_t count = 0;
    for (size_t i = 0; i < 3; i++, mask = mask_rest(mask)) {
        list[i] = base + mask_first(mask | 1U << LANE_COUNT);
        count += mask != 0;
    }
    for (; mask; mask = mask_rest(mask)) {
        list[count++] = base + mask_first(mask);
    }
    return count;
}

/* Eight vectors. */
typedef struct Vectors {
    Lanes x, y, z;
} Vectors;

static ALWAYS_INLINE Vectors vectors_splat(vec3s v)
{
    return (Vectors){lanes_splat(v.x), lanes_splat(v.y), lanes_splat(v.z)};
}

/* From three rows, `stride` apart. */
static ALWAYS_INLINE Vectors vectors_load(const float *rows, size_t stride)
{
    return (Vectors){lanes_load(rows), lanes_load(rows + stride), lanes_load(rows + 2 * stride)};
}

static ALWAYS_INLINE Vectors vectors_sub(Vectors a, Vectors b)
{
    return (Vectors){lanes_sub(a.x, b.x), lanes_sub(a.y, b.y), lanes_sub(a.z, b.z)};
}

static ALWAYS_INLINE Vectors vectors_mul_sign(Vectors v, Lanes sign)
{
    return (Vectors){lanes_mul_sign(v.x, sign), lanes_mul_sign(v.y, sign), lanes_mul_sign(v.z, sign)};
}

static ALWAYS_INLINE Lanes vectors_dot(Vectors a, Vectors b)
{
    return lanes_mul_add(a.x, b.x, lanes_mul_add(a.y, b.y, lanes_mul(a.z, b.z)));
}

static ALWAYS_INLINE Vectors vectors_cross(Vectors a, Vectors b)
{
    return (Vectors){lanes_mul_sub(a.y, b.z, lanes_mul(a.z, b.y)), lanes_mul_sub(a.z, b.x, lanes_mul(a.x, b.z)),
                     lanes_mul_sub(a.x, b.y, lanes_mul(a.y, b.x))};
}

/* Never underestimates, even where the squares underflow. */
static ALWAYS_INLINE Lanes vectors_length(Vectors v)
{
    return lanes_sqrt(lanes_mul_add(v.x, v.x, lanes_mul_add(v.y, v.y, lanes_mul_add(v.z, v.z, lanes_splat(1e-36F)))));
}
