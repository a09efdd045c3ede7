/* Short names held by value, which compare quickly and need no allocation. A zeroed one is the empty name. */
#pragma once

#include <string.h>

#include "mooncam/base.h"

typedef struct Name {
    uint32_t hash;
    char text[MCAM_MAX_NAME + 4];
} Name;

/* The empty text hashes to 0. */
static inline uint32_t name_hash(const char *text)
{
    uint32_t hash = 0;
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    }
    return hash;
}

/* False, with the name unchanged, when the text is longer than MCAM_MAX_NAME. Null is the empty name. */
static inline bool name_set(Name *name, const char *text)
{
    const size_t length = text ? strlen(text) : 0;
    if (length > MCAM_MAX_NAME) {
        return false;
    }
    memmove(name->text, text ? text : "", length + 1);
    name->hash = name_hash(name->text);
    return true;
}

static inline bool name_equal(const Name *a, const Name *b)
{
    return a->hash == b->hash && ((a->text[0] == '\0' && b->text[0] == '\0') || strcmp(a->text, b->text) == 0);
}

static inline bool name_is(const Name *name, const char *text)
{
    return name->text[0] == text[0] && strcmp(name->text, text) == 0;
}

static inline bool name_is_empty(const Name *name)
{
    return name->text[0] == '\0';
}
