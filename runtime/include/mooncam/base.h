/* Types and conventions that every other header shares.
 *
 * Units. Lengths and vectors are in the host's axes and unit (see mcam_axes; by default metres, right-handed, +Y up).
 * Times are seconds. Angles are degrees and mean the same in every host: see mcam_angles.
 *
 * Failure. A call that can fail returns mcam_status, changes nothing on failure, and leaves a message for
 * mcam_last_error. Null pointers, stale ids and non-finite numbers are failures, never crashes.
 *
 * Callbacks. A call on a runtime from inside one of its own callbacks fails with MCAM_ERROR_ARGUMENT.
 *
 * Ownership. The library copies whatever it is given, strings and arrays included. A pointer that it returns is its
 * own, and the call says how long that lasts.
 *
 * Growth. A struct that starts with `size` may gain fields at its end. Get one from its mcam_default_ function, then
 * edit it; zero is a real value, never "use the default". One with no such function comes only from the library, and
 * its `size` says which fields the running library has. A field named `reserved` is never read: it fills what
 * would be padding, so that each new field changes `size`. All other structs are fixed for good. Enums may gain values,
 * so give a switch on one a default.
 *
 * Threads. One runtime serves one thread at a time. Separate runtimes share nothing.
 *
 * Locale. The host's locale changes no result. */
#ifndef MOONCAM_BASE_H
#define MOONCAM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MCAM_VERSION_MAJOR 1
#define MCAM_VERSION_MINOR 1
#define MCAM_VERSION_PATCH 0

/* The newest `api` that a mod.lua may ask for. */
#define MCAM_SCRIPT_API 1

/* The longest name, in bytes, of a mod, script, param, fact, action, tag, actor, marker or channel. */
#define MCAM_MAX_NAME 120

#if defined(_WIN32) && defined(MCAM_BUILDING_SHARED)
#define MCAM_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define MCAM_EXPORT __attribute__((visibility("default")))
#else
#define MCAM_EXPORT
#endif

#ifdef __cplusplus
#define MCAM_API extern "C" MCAM_EXPORT
#else
#define MCAM_API MCAM_EXPORT
#endif

/* Declares mcam_init_NAME(value, size), which fills the first `size` bytes of a growable struct with its defaults,
 * and mcam_default_NAME(), which returns one so filled. */
#define MCAM_GROWABLE(name)                                            \
    MCAM_API void mcam_init_##name(mcam_##name *value, uint32_t size); \
    static inline mcam_##name mcam_default_##name(void)                \
    {                                                                  \
        mcam_##name value;                                             \
        mcam_init_##name(&value, (uint32_t)sizeof value);              \
        return value;                                                  \
    }

/* Holds the mods, the scene and any number of cameras. */
typedef struct mcam_runtime mcam_runtime;

typedef enum mcam_status {
    MCAM_OK = 0,
    MCAM_ERROR_ARGUMENT,  /* a null pointer, a non-finite number or a value out of range */
    MCAM_ERROR_STALE_ID,  /* the thing was destroyed, or never made */
    MCAM_ERROR_NOT_FOUND, /* nothing has that name */
    MCAM_ERROR_MEMORY,    /* the allocator refused */
    MCAM_ERROR_FILE,      /* a file could not be read or written */
    MCAM_ERROR_SCRIPT,    /* Lua source or data is at fault; the message has its file and line */
    MCAM_ERROR_LIMIT,     /* a stated limit was passed */
    MCAM_ERROR_PLATFORM   /* this build or process cannot do it, such as when bound to the wrong Lua */
} mcam_status;

typedef struct mcam_vec3 {
    float x, y, z;
} mcam_vec3;

/* A unit quaternion in the host's axes. */
typedef struct mcam_quat {
    float x, y, z, w;
} mcam_quat;

/* Degrees. Yaw 0 looks along the host's forward axis (-Z by default) and positive yaw turns left. Positive pitch looks
 * up. Positive roll lifts the right side. In the default axes the rotation is Ry(yaw) Rx(pitch) Rz(roll). */
typedef struct mcam_angles {
    float yaw, pitch, roll;
} mcam_angles;

/* Ids are passed by value. One that is all zero names nothing. An actor, a marker or a body can be made again under the
 * id that it had, as when a game rolls back or loads a save: put that in its definition's `id`. The call fails while
 * something else has that index. New ids never repeat old ones. */
typedef struct mcam_camera_id {
    uint32_t index, generation;
} mcam_camera_id;

typedef struct mcam_mesh_id {
    uint32_t index, generation;
} mcam_mesh_id;

typedef struct mcam_body_id {
    uint32_t index, generation;
} mcam_body_id;

typedef struct mcam_actor_id {
    uint32_t index, generation;
} mcam_actor_id;

typedef struct mcam_marker_id {
    uint32_t index, generation;
} mcam_marker_id;

typedef struct mcam_shake_id {
    uint32_t index, generation;
} mcam_shake_id;

/* A set of tags, one bit each. Get the bit for a name of your own from mcam_tag. */
typedef uint64_t mcam_tags;

#define MCAM_TAG_PAWN ((mcam_tags)1 << 0)          /* "pawn": a character; feelers weigh it, the guard passes it */
#define MCAM_TAG_IGNORE_CAMERA ((mcam_tags)1 << 1) /* "ignore_camera": cameras pass through it */
#define MCAM_TAG_CAMERA_ONLY ((mcam_tags)1 << 2)   /* "camera_only": unseen; stops arms behind the subject alone */
#define MCAM_TAG_NO_CLIMB ((mcam_tags)1 << 3)      /* "no_climb": cannot be climbed */

#endif
