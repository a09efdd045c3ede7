/* Growing arrays, which are stb_ds's. */
#pragma once

#include <stb_ds.h>

/* Shortens an array, which may be null, to at most `length` items. It keeps its memory. */
static inline void list_cut(void *array, size_t length)
{
    if (array && stbds_header(array)->length > length) {
        stbds_header(array)->length = length;
    }
}
