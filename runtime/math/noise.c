#include "math/noise.h"

#include <math.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

#include "math/random.h"

float noise_sample(double at, uint64_t seed)
{
    /* The noise is 0 at whole coordinates, so the line keeps off the lattice. It repeats every 256 units. */
    const float start = (float)(256 * random_unit(&seed));
    const uint64_t lane = random_next(&seed);
    const float y = (float)(lane & 255U) + 0.37F;
    const float z = (float)((lane >> 8U) & 255U) + 0.61F;
    const float gain = 1.6F;
    return fmaxf(-1, fminf(1, gain * stb_perlin_noise3((float)fmod(at + start, 256), y, z, 0, 0, 0)));
}
