/* What a runtime holds, and what every public call shares. */
#pragma once

#include <string.h>

#include "collide/world.h"
#include "mods/library.h"
#include "mooncam/mooncam.h"
#include "script/sandbox.h"

struct mcam_runtime {
    Allocator allocator;
    Log log;
    Error error;
    Space space;
    SandboxLimits limits;
    World *world;
    Library *library;
};

/* Copies as much of a host's growable struct as both sides know over `whole`, which holds the defaults. */
static inline void growable_read(void *whole, size_t whole_size, const void *given)
{
    const uint32_t size = *(const uint32_t *)given;
    if (size >= whole_size) {
        memcpy(whole, given, whole_size);
    } else {
        memcpy(whole, given, size);
    }
    *(uint32_t *)whole = (uint32_t)whole_size;
}

/* The body of an mcam_init_ call: copies as much of the defaults as the host's struct has room for. */
static inline void growable_init(void *value, uint32_t size, const void *defaults, size_t defaults_size)
{
    if (value && size >= sizeof size) {
        memset(value, 0, size);
        memcpy(value, defaults, size < defaults_size ? size : defaults_size);
        *(uint32_t *)value = size;
    }
}

/* Fails a public call: "CALL: PROBLEM". The runtime may be null. */
static inline mcam_status runtime_refuse(mcam_runtime *runtime, mcam_status status, const char *call,
                                         const char *problem)
{
    if (runtime) {
        error_set(&runtime->error, status, "%s: %s", call, problem);
    }
    return status;
}

/* Returns MCAM_ERROR_ARGUMENT from the public call that it stands in, unless the condition holds. */
#define REQUIRE(runtime, condition, problem)                                        \
    do {                                                                            \
        if (!(runtime) || !(condition)) {                                           \
            return runtime_refuse(runtime, MCAM_ERROR_ARGUMENT, __func__, problem); \
        }                                                                           \
    } while (0)
