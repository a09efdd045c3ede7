/* The runtime: making one, and what a host may bring to it. */
#ifndef MOONCAM_RUNTIME_H
#define MOONCAM_RUNTIME_H

#include "mooncam/base.h"

/* Like realloc, with sizes. `block` is null to allocate, and `new_size` is 0 to free. Blocks are aligned as malloc's
 * are. Returns null to refuse: a call that cannot do without the block then fails, and can be made again. It serves the
 * library and its Lua states, but libzip and the C library's files and locales use malloc. */
typedef void *mcam_allocate_fn(void *user, void *block, size_t old_size, size_t new_size);

typedef enum mcam_log_level {
    MCAM_LOG_PRINT, /* a script called print */
    MCAM_LOG_INFO,  /* a reload */
    MCAM_LOG_WARNING,
    MCAM_LOG_ERROR /* a script or a mod failed */
} mcam_log_level;

/* `message` has no last newline and lasts for the call. Do not call the library from here. */
typedef void mcam_log_fn(void *user, mcam_log_level level, const char *message);

/* The host's space. The three directions are unit vectors at right angles, of either handedness. */
typedef struct mcam_axes {
    mcam_vec3 right;       /* default +X */
    mcam_vec3 up;          /* default +Y */
    mcam_vec3 forward;     /* where yaw 0 looks; default -Z */
    float units_per_metre; /* default 1; 100 for centimetres */
} mcam_axes;

/* The widest instructions that sweeps may use. The processor's own limit holds too. MCAM_SIMD_SSE2 stands for any of
 * 128 bits, so it allows NEON and WebAssembly's. */
typedef enum mcam_simd { MCAM_SIMD_PORTABLE, MCAM_SIMD_SSE2, MCAM_SIMD_AVX2, MCAM_SIMD_BEST = 255 } mcam_simd;

typedef struct mcam_runtime_def {
    uint32_t size;
    mcam_allocate_fn *allocate; /* default: the C library's */
    void *allocate_user;
    mcam_log_fn *log; /* default: standard error; null for silence */
    void *log_user;
    mcam_axes axes;
    const struct mcam_files *files;         /* the host's own files, or null for the disk (mods.h) */
    const struct mcam_collision *collision; /* the host's own collision, or null for bodies (collision.h) */
    const char *base_path; /* a folder to read the mod `base` from, or null for the copy inside the library */
    bool reload;           /* watch mods and reload what changes; default true */
    mcam_simd simd;

    uint32_t max_mods;         /* default 256 */
    uint32_t max_script_bytes; /* of one file; default 1 MiB */
    uint32_t max_mod_memory;   /* bytes of Lua memory for one mod; default 32 MiB */
    uint32_t max_mod_bytes;    /* of a zip unpacked, or of a folder's scripts; default 64 MiB */
    uint32_t max_mod_files;    /* in a zip, or scripts and their folders in a folder; default 4,096 */
    uint32_t max_instructions; /* of Lua in one call, with a sweep counted as 100; default 1,000,000 */
    float max_call_seconds;    /* a backstop on the clock for one call; default 0.04 */
    uint8_t reserved[4];
} mcam_runtime_def;
MCAM_GROWABLE(runtime_def)

/* The version of the library that is running, such as "1.1.0". */
MCAM_API const char *mcam_version(void);

/* Makes a runtime that holds the mod `base`. `def` may be null for the defaults. With no runtime to hold it, the
 * message of a failure goes to the log. */
MCAM_API mcam_status mcam_create_runtime(const mcam_runtime_def *def, mcam_runtime **result);

/* Frees the runtime and everything in it. Null is allowed. */
MCAM_API void mcam_destroy_runtime(mcam_runtime *runtime);

/* Call once a frame, before the cameras. Looks for saved files and swaps their scripts in. A script that fails does
 * not fail this call: it is logged, and each camera reports it as an event. */
MCAM_API mcam_status mcam_update_runtime(mcam_runtime *runtime);

/* Why the last call that failed did so. Never null; lasts until the next failure. */
MCAM_API const char *mcam_last_error(const mcam_runtime *runtime);

/* The bit for a tag's name, given out on first use. A runtime has 64, of which base.h names four. */
MCAM_API mcam_status mcam_tag(mcam_runtime *runtime, const char *name, mcam_tags *result);

/* Adds `offset` to every place that the runtime holds: bodies, actors, markers and what cameras remember. Scripts get
 * an `origin_shift` event. No view cuts. */
MCAM_API mcam_status mcam_shift_origin(mcam_runtime *runtime, mcam_vec3 offset);

#endif
