/* What a runtime holds, and what every public call shares. */
#pragma once

#include <string.h>

#include "collide/world.h"
#include "frame/camera.h"
#include "mods/library.h"
#include "mooncam/mooncam.h"
#include "script/run/choosers.h"

/* As the host gave them. */
typedef struct HostCallbacks {
    uint32_t depth; /* above 0 while one is running */
    Allocator allocator;
    Log log;
    mcam_files files;
    mcam_collision collision;
    mcam_line_fn *line_hook;
    void *line_user;
    uint32_t line_source; /* the index of the file that the last line was in */
} HostCallbacks;

/* Keeps a definition's callbacks in `host`, and puts in their place ones that count its depth. `files` and `collision`
 * are whole copies of the definition's. */
void callbacks_wrap(HostCallbacks *host, mcam_runtime_def *def, mcam_files *files, mcam_collision *collision);

struct mcam_runtime {
    HostCallbacks host;
    Allocator allocator;
    Log log;
    Error error;
    Space space;
    SandboxLimits limits;
    World *world;
    Library *library;
    Scripts scripts;
    Pool cameras;            /* of pointers to HostCamera */
    bool has_run;            /* a camera has made a frame, so a change to the scripts is a reload */
    uint64_t actions_digest; /* a change to which is a reload too */
    Scene scene;
    Choosers choosers;
    Camera spare;                   /* in which copies are made and reloads are rehearsed */
    ARRAY(PosedJoint) posed_joints; /* room for mcam_blend_montage to work in */
    ValueBox shown[2];              /* what the last mcam_param_info points to */
    struct {
        mcam_mod_info mod;
        mcam_action_info action;
        mcam_script_info script;
        mcam_param_info param;
        mcam_shot_info shot;
        mcam_share_info share;
        mcam_request_info request;
        mcam_debug_shape shape;
        mcam_montage_info montage;
        mcam_hit_info hit;
        mcam_value value;
    } info; /* what each getter returned last, apart from the others so that loops over them can nest */
};

mcam_status runtime_reload(mcam_runtime *runtime);

/* Has pending changes to the mods take effect. Every call that needs scripts starts with this. */
static inline mcam_status runtime_sync(mcam_runtime *runtime)
{
    return runtime->scripts.needs_rebuild || library_is_pending(runtime->library) ? runtime_reload(runtime) : MCAM_OK;
}

/* Fails with a hint unless some mod has a file for that script. */
mcam_status runtime_check_script(mcam_runtime *runtime, FileKind kind, const char *name, const char *call);

/* Converts the vectors in a copy of a value, from the host's axes and unit and to them. */
void runtime_value_in(const mcam_runtime *runtime, mcam_value *value);
void runtime_value_out(const mcam_runtime *runtime, mcam_value *value);

/* Metres from the origin, or metres a second, that anything a camera is told may be. */
#define MAX_EXTENT 1e7F

/* False for NaN too. */
static inline bool is_in_extent(vec3s vector)
{
    return fabsf(vector.x) + fabsf(vector.y) + fabsf(vector.z) <= MAX_EXTENT;
}

static inline bool are_finite_angles(mcam_angles angles)
{
    return isfinite(angles.yaw) && isfinite(angles.pitch) && isfinite(angles.roll);
}

static inline bool is_name(const char *text)
{
    return text && text[0] && strlen(text) <= MCAM_MAX_NAME;
}

#define BAD_NAME "the name must not be null, empty or over 120 bytes"

/* False for a growable struct that was zeroed instead of made by its mcam_default_ call, whose fields would go unread.
 */
static inline bool has_size(const void *given)
{
    return *(const uint32_t *)given >= sizeof(uint32_t);
}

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

/* Whether a public call may go ahead: there is a runtime, and it is not in the middle of another. */
static inline bool runtime_is_ready(const mcam_runtime *runtime)
{
    return runtime && runtime->host.depth == 0;
}

/* Fails a public call: "CALL: PROBLEM". The runtime may be null. One that is not ready gives that as the problem. */
mcam_status runtime_refuse(mcam_runtime *runtime, mcam_status status, const char *call, const char *problem);

/* For a getter: whether it may go ahead, with the scripts up to date. */
static inline bool runtime_can_answer(mcam_runtime *runtime, const char *call)
{
    return (runtime_is_ready(runtime) ? runtime_sync(runtime)
                                      : runtime_refuse(runtime, MCAM_ERROR_ARGUMENT, call, "")) == MCAM_OK;
}

#define REQUIRE_RUNTIME(runtime) REQUIRE(runtime, true, "")

/* Returns MCAM_ERROR_ARGUMENT from the public call that it stands in, unless the runtime is ready and the condition
 * holds. */
#define REQUIRE(runtime, condition, problem)                                 \
    do {                                                                     \
        if (!runtime_is_ready(runtime) || !(condition)) {                    \
            runtime_refuse(runtime, MCAM_ERROR_ARGUMENT, __func__, problem); \
            return MCAM_ERROR_ARGUMENT;                                      \
        }                                                                    \
    } while (0)
