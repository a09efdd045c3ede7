#pragma once

#include <stdint.h>

/* Perlin noise along a line, within -1 to 1, with about one oscillation for each unit of `at`. Each seed has its own
 * line. */
float noise_sample(double at, uint64_t seed);
