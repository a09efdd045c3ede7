#include "viewer/render/bitmap.h"

#include <limits.h>
#include <math.h>
#include <stb_image.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_SIDE = 16384 };

static bool starts_with(const uint8_t *bytes, size_t length, const char *signature)
{
    return length >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

const char *bitmap_decode(Bitmap *bitmap, const uint8_t *bytes, size_t length)
{
    static const char DAMAGED[] = "it is damaged, or of a rare kind";
    *bitmap = (Bitmap){0};
    if (!starts_with(bytes, length, "\x89PNG") && !starts_with(bytes, length, "\xFF\xD8")) {
        return "it is not a PNG or a JPEG";
    }
    if (length > INT_MAX || !stbi_info_from_memory(bytes, (int)length, &bitmap->width, &bitmap->height, NULL)) {
        return DAMAGED;
    }
    if (bitmap->width > LONGEST_SIDE || bitmap->height > LONGEST_SIDE) {
        return "it is over 16,384 pixels wide or high";
    }
    bitmap->pixels = (uint8_t(*)[4])stbi_load_from_memory(bytes, (int)length, &bitmap->width, &bitmap->height, NULL, 4);
    return bitmap->pixels ? NULL : DAMAGED;
}

/* Light goes as the square of a colour here, as it does in the shaders. */
static void average(uint8_t *result, const uint8_t *const corners[4])
{
    uint32_t light[3] = {0};
    uint32_t total = 0;
    for (int corner = 0; corner < 4; corner++) {
        const uint32_t weight = corners[corner][3] + 1U;
        for (int channel = 0; channel < 3; channel++) {
            light[channel] += weight * corners[corner][channel] * corners[corner][channel];
        }
        total += weight;
    }
    for (int channel = 0; channel < 3; channel++) {
        result[channel] = (uint8_t)(sqrtf((float)light[channel] / (float)total) + 0.499F);
    }
    result[3] = (uint8_t)((total - 2) / 4);
}

void bitmap_halve(Bitmap *bitmap)
{
    const Bitmap whole = *bitmap;
    const size_t right = whole.width > 1;
    const size_t down = whole.height > 1 ? (size_t)whole.width : 0;
    bitmap->width = right ? whole.width / 2 : 1;
    bitmap->height = down ? whole.height / 2 : 1;
    uint8_t(*result)[4] = bitmap->pixels;
    for (size_t y = 0; y < (size_t)bitmap->height; y++) {
        for (size_t x = 0; x < (size_t)bitmap->width; x++) {
            uint8_t(*from)[4] = &whole.pixels[2 * (y * down + x)];
            average(*result++, (const uint8_t *const[]){from[0], from[right], from[down], from[down + right]});
        }
    }
}
