/* Decoded images, and their mipmaps. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Bitmap {
    uint8_t (*pixels)[4]; /* sRGB with linear alpha, from the top left; for free() */
    int width, height;
} Bitmap;

/* Reads a PNG or a JPEG. Gives null on success, or else the cause of failure. */
const char *bitmap_decode(Bitmap *bitmap, const uint8_t *bytes, size_t length);

/* Makes it the next mipmap, in place. Pixels are averaged in linear light, each counting by its alpha. */
void bitmap_halve(Bitmap *bitmap);
