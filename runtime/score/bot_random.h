/* The bots' random numbers, which are the same on every system. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Knuth's generator for MMIX, whose high bits are good enough here. */
static inline uint32_t pick_below(uint64_t *random, uint32_t count)
{
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*random >> 32U) * count >> 32U);
}

static inline float pick_between(uint64_t *random, float least, float most)
{
    return least + (most - least) * (float)pick_below(random, 1U << 24U) * 0x1p-24F;
}

static inline bool chance(uint64_t *random, float fraction)
{
    return pick_between(random, 0, 1) < fraction;
}

/* From `least` to `most` in size, with either sign. */
static inline float pick_either_way(uint64_t *random, float least, float most)
{
    const float size = pick_between(random, least, most);
    return chance(random, 0.5F) ? size : -size;
}
