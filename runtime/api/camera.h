/* What the public calls keep beside a camera. None of it is copied with the camera. */
#pragma once

#include "api/runtime.h"

typedef struct HostCamera {
    mcam_view view;
    uint64_t notice_cursor;
    struct Capture *capture; /* null unless mcam_capture made one */
    bool rolls_back;
    Camera camera;
    mcam_aim aim;
    mcam_sequence_info sequence;
} HostCamera;

/* Null, with the runtime's error set in the name of `call`, when the runtime is not ready or the id is stale. */
static inline HostCamera *host_camera_find(mcam_runtime *runtime, mcam_camera_id id, const char *call)
{
    HostCamera *const *found = runtime_is_ready(runtime) ? pool_get(&runtime->cameras, ID_OF(id)) : NULL;
    if (!found) {
        runtime_refuse(runtime, MCAM_ERROR_STALE_ID, call, "the camera was destroyed, or never made");
    }
    return found ? *found : NULL;
}

/* Declares `found`, or returns from the public call that it stands in. */
#define REQUIRE_CAMERA(runtime, id)                                                   \
    HostCamera *found = host_camera_find(runtime, id, __func__);                      \
    if (!found) {                                                                     \
        return runtime_is_ready(runtime) ? MCAM_ERROR_STALE_ID : MCAM_ERROR_ARGUMENT; \
    }

/* The camera at an index below pool_end(&runtime->cameras), or null. */
static inline HostCamera *host_camera_at(const mcam_runtime *runtime, uint32_t index)
{
    HostCamera *const *found = pool_at(&runtime->cameras, index);
    return found ? *found : NULL;
}

/* Null is allowed. */
void host_camera_destroy(HostCamera *found);

/* Finishes its capture, if it has one, and logs a failure. */
void host_camera_end_capture(HostCamera *found);
