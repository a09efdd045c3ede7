#include "viewer/render/bitmap.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The decoder is compiled here, to give it zeroed memory: before 2.28 it indexes by a JPEG's Huffman tables even when
 * the file never defined them. */
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#ifndef LONGEST_SIDE /* a fuzzer's few bytes would ask for a gigabyte */
#define LONGEST_SIDE 16384
#endif

static bool starts_with(const uint8_t *bytes, size_t length, const char *signature)
{
    return length >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

/* Before 2.28 the decoder also writes past the end of a Huffman table that claims over 256 codes. */
static bool jpeg_tables_fit(const uint8_t *bytes, size_t length)
{
    enum { FIRST_SEGMENT = 0xC0, TABLES = 0xC4, FIRST_RESTART = 0xD0, END = 0xD9, MARK = 0xFF, CODE_LENGTHS = 16 };
    for (size_t at = 2; at + 4 <= length && !(bytes[at] == MARK && bytes[at + 1] == END);) {
        const uint8_t kind = bytes[at] == MARK ? bytes[at + 1] : 0;
        const bool has_length = kind >= FIRST_SEGMENT && kind != MARK && (kind < FIRST_RESTART || kind > END);
        const size_t end = has_length ? at + 2 + (size_t)bytes[at + 2] * 256 + bytes[at + 3] : at + 1;
        for (size_t table = at + 4; kind == TABLES && table < end;) {
            size_t codes = 0;
            for (size_t i = table + 1; i <= table + CODE_LENGTHS && i < length; i++) {
                codes += bytes[i];
            }
            if (codes > 256) {
                return false;
            }
            table += 1 + CODE_LENGTHS + codes;
        }
        at = end;
    }
    return true;
}

const char *bitmap_decode(Bitmap *bitmap, const uint8_t *bytes, size_t length)
{
    static const char DAMAGED[] = "it is damaged, or of a rare kind";
    *bitmap = (Bitmap){0};
    const bool is_jpeg = starts_with(bytes, length, "\xFF\xD8");
    if (!is_jpeg && !starts_with(bytes, length, "\x89PNG")) {
        return "it is not a PNG or a JPEG";
    }
    if (length > INT_MAX || (is_jpeg && !jpeg_tables_fit(bytes, length)) ||
        !stbi_info_from_memory(bytes, (int)length, &bitmap->width, &bitmap->height, NULL)) {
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
