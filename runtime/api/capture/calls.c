/* The calls of mooncam/capture.h. */
#include "api/capture/capture.h"

enum { LEAST_LIMIT = 1 << 16, WATCH_LIMIT = 256 << 20 };

void host_camera_end_capture(HostCamera *found)
{
    const bool was_writing = found->capture && !found->capture->has_ended;
    Error error;
    if (capture_destroy(found->capture, &error) != MCAM_OK && was_writing) {
        log_write(found->camera.scripts.scripts->sources.log, MCAM_LOG_ERROR, "%s", error.text);
    }
    found->capture = NULL;
}

static void end_captures_in(const mcam_runtime *runtime, const FilePath *path)
{
    for (uint32_t i = 0; i < pool_end(&runtime->cameras); i++) {
        HostCamera *found = host_camera_at(runtime, i);
        if (found && found->capture && path_names_match(found->capture->files.path.text, path->text)) {
            host_camera_end_capture(found);
        }
    }
}

/* The file, and a capture that is running, are touched only once little else can fail. */
static mcam_status start(mcam_runtime *runtime, mcam_camera_id camera, const char *path, const char *level,
                         bool keeps_earlier)
{
    const Allocator *allocator = &runtime->allocator;
    const mcam_status status = runtime_sync(runtime);
    Capture *capture = status == MCAM_OK ? memory_allocate(allocator, sizeof *capture) : NULL;
    if (!capture) {
        return status == MCAM_OK ? error_no_memory(&runtime->error) : status;
    }
    capture->runtime = runtime;
    capture->camera = camera;
    capture->level = level ? memory_copy_text(allocator, level, strlen(level)) : NULL;
    capture->json = (Json){allocator, .out_of_memory = level && !capture->level};
    capture->files.take.aspect = mcam_default_frame().aspect;
    const char *cause = capture_files_locate(&capture->files, path);
    capture_fail_to_write(capture, cause || !keeps_earlier ? cause : capture_files_keep(&capture->files));
    if (capture->error.status == MCAM_OK) {
        capture_open(capture);
    }
    HostCamera *found = host_camera_find(runtime, camera, __func__);
    if (capture->error.status == MCAM_OK) {
        host_camera_end_capture(found);
        end_captures_in(runtime, &capture->files.path);
        capture_begin(capture);
    }
    if (capture->error.status != MCAM_OK) {
        return capture_destroy(capture, &runtime->error);
    }
    found->capture = capture;
    return MCAM_OK;
}

mcam_status mcam_capture(mcam_runtime *runtime, mcam_camera_id camera, const char *path, const char *level)
{
    REQUIRE_CAMERA(runtime, camera)
    if (!path) {
        const mcam_status status = capture_destroy(found->capture, &runtime->error);
        found->capture = NULL;
        return status;
    }
    REQUIRE(runtime, path[0] && (!level || level[0]), "a path must not be empty");
    return start(runtime, camera, path, level, false);
}

mcam_status mcam_limit_capture(mcam_runtime *runtime, mcam_camera_id camera, uint64_t bytes)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, found->capture, "the camera has no capture");
    REQUIRE(runtime, bytes >= LEAST_LIMIT, "the limit must be 65,536 bytes or more");
    found->capture->limit = bytes;
    return MCAM_OK;
}

/* A host's own files may have no way to that folder, and the capture is still worth having without it. */
static void add_watch_mod(mcam_runtime *runtime, const char *capture)
{
    FilePath folder;
    if (!disk_path_from_variable("MOONCAM_WATCH_MOD", folder.text)) {
        folder = path_renamed(capture, "", ".mod");
    }
    disk_make_folder(folder.text);
    library_turn_on_reload(runtime->library);
    Error error;
    if (library_add(runtime->library, folder.text, &error) != MCAM_OK) {
        log_write(&runtime->log, MCAM_LOG_WARNING, "the workbench cannot reach this game: %s", error.text);
    }
}

mcam_status mcam_allow_watch(mcam_runtime *runtime, mcam_camera_id camera, const char *level)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, !level || level[0], "a path must not be empty");
    FilePath path;
    if (!disk_path_from_variable("MOONCAM_WATCH", path.text)) {
        return MCAM_OK;
    }
    add_watch_mod(runtime, path.text);
    const mcam_status status = start(runtime, camera, path.text, level, true);
    if (status != MCAM_OK) {
        log_write(&runtime->log, MCAM_LOG_ERROR, "MOONCAM_WATCH: %s", runtime->error.text);
        return status;
    }
    found->capture->limit = WATCH_LIMIT;
    return MCAM_OK;
}
