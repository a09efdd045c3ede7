/* SIMD on four floats, in whichever 128-bit instruction set the compiler targets: SSE2, NEON or WebAssembly's. quad_min
 * and quad_max return their second argument where either is NaN. */
#pragma once

#include "collide/precise.h"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>

typedef v128_t Quad;

#define quad_load wasm_v128_load
#define quad_store wasm_v128_store
#define quad_splat wasm_f32x4_splat
#define quad_add wasm_f32x4_add
#define quad_sub wasm_f32x4_sub
#define quad_mul wasm_f32x4_mul
#define quad_div wasm_f32x4_div
#define quad_min(a, b) wasm_f32x4_pmin(b, a)
#define quad_max(a, b) wasm_f32x4_pmax(b, a)
#define quad_sqrt wasm_f32x4_sqrt
#define quad_abs wasm_f32x4_abs
#define quad_at_most wasm_f32x4_le
#define quad_mul_add(a, b, c) quad_add(quad_mul(a, b), c)
#define quad_mul_sign(value, sign) wasm_v128_xor(value, wasm_v128_and(sign, quad_splat(-0.0F)))
#define quad_select(sign, if_negative, if_positive) \
    wasm_v128_bitselect(if_negative, if_positive, wasm_i32x4_shr(sign, 31))
#define quad_zip_low(a, b) wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)
#define quad_zip_high(a, b) wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)

static ALWAYS_INLINE uint32_t quads_top_bits(Quad low, Quad high)
{
    return (uint32_t)wasm_i16x8_bitmask(wasm_i16x8_narrow_i32x4(low, high));
}

static ALWAYS_INLINE float quad_greatest(Quad four)
{
    const Quad two = quad_max(four, wasm_i32x4_shuffle(four, four, 2, 3, 2, 3));
    return wasm_f32x4_extract_lane(quad_max(two, wasm_i32x4_shuffle(two, two, 1, 1, 1, 1)), 0);
}

#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>

typedef float32x4_t Quad;

#define quad_load vld1q_f32
#define quad_store vst1q_f32
#define quad_splat vdupq_n_f32
#define quad_add vaddq_f32
#define quad_sub vsubq_f32
#define quad_mul vmulq_f32
#define quad_div vdivq_f32
/* NEON's own minimum and maximum treat NaN in other ways. */
#define quad_min(a, b) vbslq_f32(vcltq_f32(a, b), a, b)
#define quad_max(a, b) vbslq_f32(vcgtq_f32(a, b), a, b)
#define quad_sqrt vsqrtq_f32
#define quad_abs vabsq_f32
#define quad_at_most(a, b) vreinterpretq_f32_u32(vcleq_f32(a, b))
#define quad_mul_add(a, b, c) vfmaq_f32(c, a, b)
#define quad_select(sign, if_negative, if_positive) \
    vbslq_f32(vcltzq_s32(vreinterpretq_s32_f32(sign)), if_negative, if_positive)
#define quad_zip_low vzip1q_f32
#define quad_zip_high vzip2q_f32
#define quad_greatest vmaxnmvq_f32

static ALWAYS_INLINE Quad quad_mul_sign(Quad value, Quad sign)
{
    const uint32x4_t sign_bits = vandq_u32(vreinterpretq_u32_f32(sign), vdupq_n_u32(0x80000000U));
    return vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(value), sign_bits));
}

static ALWAYS_INLINE uint32_t quads_top_bits(Quad low, Quad high)
{
    static const uint16_t bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    const int16x8_t top_halves = vuzp2q_s16(vreinterpretq_s16_f32(low), vreinterpretq_s16_f32(high));
    return vaddvq_u16(vandq_u16(vcltzq_s16(top_halves), vld1q_u16(bits)));
}

#else
#include <emmintrin.h>

typedef __m128 Quad;

#define quad_load _mm_loadu_ps
#define quad_store _mm_storeu_ps
#define quad_splat _mm_set1_ps
#define quad_add _mm_add_ps
#define quad_sub _mm_sub_ps
#define quad_mul _mm_mul_ps
#define quad_div _mm_div_ps
#define quad_min _mm_min_ps
#define quad_max _mm_max_ps
#define quad_sqrt _mm_sqrt_ps
#define quad_abs(value) _mm_andnot_ps(quad_splat(-0.0F), value)
#define quad_at_most _mm_cmple_ps
#define quad_mul_add(a, b, c) quad_add(quad_mul(a, b), c)
#define quad_mul_sign(value, sign) _mm_xor_ps(value, _mm_and_ps(sign, quad_splat(-0.0F)))
#define quad_zip_low _mm_unpacklo_ps
#define quad_zip_high _mm_unpackhi_ps

static ALWAYS_INLINE Quad quad_select(Quad sign, Quad if_negative, Quad if_positive)
{
    const Quad negative = _mm_castsi128_ps(_mm_srai_epi32(_mm_castps_si128(sign), 31));
    return _mm_xor_ps(_mm_and_ps(negative, if_negative), _mm_andnot_ps(negative, if_positive));
}

static ALWAYS_INLINE uint32_t quads_top_bits(Quad low, Quad high)
{
    return (uint32_t)_mm_movemask_ps(low) | (uint32_t)_mm_movemask_ps(high) << 4U;
}

static ALWAYS_INLINE float quad_greatest(Quad four)
{
    const Quad two = _mm_max_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_max_ss(two, _mm_shuffle_ps(two, two, 1)));
}

#endif

/* Each of four items is four floats. Row n gets the nth of each. */
static ALWAYS_INLINE void quads_transpose(const void *const items[4], Quad rows[4])
{
    const Quad a = quad_load(items[0]);
    const Quad b = quad_load(items[1]);
    const Quad c = quad_load(items[2]);
    const Quad d = quad_load(items[3]);
    rows[0] = quad_zip_low(quad_zip_low(a, c), quad_zip_low(b, d));
    rows[1] = quad_zip_high(quad_zip_low(a, c), quad_zip_low(b, d));
    rows[2] = quad_zip_low(quad_zip_high(a, c), quad_zip_high(b, d));
    rows[3] = quad_zip_high(quad_zip_high(a, c), quad_zip_high(b, d));
}
