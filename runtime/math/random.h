/* Seeded random numbers that are the same on every platform (SplitMix64). */
#pragma once

#include <stdint.h>

static inline uint64_t random_next(uint64_t *state)
{
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

/* From 0 up to, but not including, 1. */
static inline double random_unit(uint64_t *state)
{
    return (double)(random_next(state) >> 11U) * 0x1p-53;
}

/* The start of a stream that is independent of the seed's other branches. */
static inline uint64_t random_branch(uint64_t seed, uint64_t branch)
{
    uint64_t state = random_next(&seed) ^ branch;
    return random_next(&state);
}
