/* The input is a texture's file, which is decoded and halved down to one pixel. A PNG's chunks are `IHDR`, `PLTE`,
 * `tRNS`, `IDAT`, `IEND` and Apple's `CgBI`. */
#include <stdlib.h>

#include "kit.h"
#include "viewer/render/bitmap.h"

void prepare_runtime(mcam_runtime *runtime)
{
    (void)runtime;
}

bool try_input(mcam_runtime *runtime, const uint8_t *bytes, size_t length)
{
    (void)runtime;
    Bitmap bitmap;
    if (bitmap_decode(&bitmap, bytes, length)) {
        return false;
    }
    require(bitmap.width > 0 && bitmap.height > 0, "a picture has pixels");
    while (bitmap.width > 1 || bitmap.height > 1) {
        bitmap_halve(&bitmap);
    }
    free(bitmap.pixels);
    return true;
}
