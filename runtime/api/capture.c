/* mcam_capture: the take's file, its header and its clock. */
#include "api/capture.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/number.h"
#include "core/platform/disk.h"

enum { MAX_PENDING_BYTES = 1 << 16 };

/* For messages. */
static NumberText format_seconds(double seconds)
{
    return number_format(round(seconds * 10) / 10);
}

static void fail_to_write(Capture *capture, const char *cause)
{
    error_set(&capture->error, MCAM_ERROR_FILE, "%s: cannot write the capture: %s", capture->path, cause);
}

static void flush(Capture *capture)
{
    const char *cause = take_file_append(&capture->file, &capture->json, capture->time);
    if (cause) {
        error_set(&capture->error, MCAM_ERROR_FILE, "%s: cannot write the capture: %s; its first %s s are kept",
                  capture->path, cause, format_seconds(capture->file.duration).text);
    }
}

static void end_file(Capture *capture)
{
    if (capture->error.status != MCAM_ERROR_FILE) {
        flush(capture);
    }
    const char *cause = disk_close(capture->file.descriptor);
    if (cause && capture->error.status == MCAM_OK) {
        fail_to_write(capture, cause);
    }
    capture->is_open = false;
}

/* Finishes the file and frees the capture. Null is allowed. Gives the status of its writing, with `error` set. */
static mcam_status capture_close(Capture *capture, Error *error)
{
    if (!capture) {
        return MCAM_OK;
    }
    if (capture->is_open) {
        end_file(capture);
    }
    const Allocator *allocator = capture->json.allocator;
    const mcam_status status = capture->error.status;
    if (status != MCAM_OK) {
        *error = capture->error;
    }
    facts_free(&capture->written.facts, allocator);
    facts_free(&capture->written.actions, allocator);
    value_box_free(&capture->written.request_args, allocator);
    text_free(&capture->json);
    memory_free(allocator, capture->path);
    memory_free(allocator, capture);
    return status;
}

/* A step that is 1/N to a float's precision counts as exactly that, so that a replay at N frames a second stays on the
 * host's own frames however long the take. */
static double round_to_rate(double step)
{
    const double rate = step > 0 ? round(1 / step) : 0;
    return fabs(step * rate - 1) < 1e-7 ? 1 / rate : step;
}

static bool is_in_reach(const Capture *capture, vec3s position)
{
    const double *origin = capture->written.origin;
    return fmax(fabs(position.x - origin[0]), fmax(fabs(position.y - origin[1]), fabs(position.z - origin[2]))) <=
           TAKE_MAX_COORDINATE;
}

static void add_frame(Capture *capture, const HostCamera *found, const mcam_frame *frame, const SubjectInput *subject)
{
    /* Kahan summation, so that rounding does not drift off the host's frames either. */
    const double step = capture->has_frame ? round_to_rate(capture_step(frame)) + capture->time_error : 0;
    const double time = fmax(capture->time + step, capture->time);
    const uint32_t whole = capture->json.chars.count;
    if (time > TAKE_MAX_SECONDS || !is_in_reach(capture, subject->capsule.position)) {
        error_set(&capture->error, MCAM_ERROR_LIMIT,
                  "%s: the capture ends at %s s: a take holds 24 hours, within 1,000 km of the origin", capture->path,
                  format_seconds(capture->time).text);
        return;
    }
    capture_add_frame(capture, found, frame, subject, time);
    if (capture->json.out_of_memory) {
        capture->json.chars.count = whole;
        error_set(&capture->error, MCAM_ERROR_MEMORY, "%s: the capture ends at %s s: out of memory", capture->path,
                  format_seconds(capture->time).text);
        return;
    }
    if (!capture->has_frame) {
        capture->file.aspect = glm_clamp(frame->aspect, (float)TAKE_MIN_ASPECT, (float)TAKE_MAX_ASPECT);
    }
    capture->has_frame = true;
    capture->time_error = step - (time - capture->time);
    capture->time = time;
    if (time >= capture->file.duration + TAKE_FLUSH_SECONDS || capture->json.chars.count > MAX_PENDING_BYTES) {
        flush(capture);
    }
}

bool capture_before_update(mcam_runtime *runtime, HostCamera *found, const mcam_frame *frame,
                           const SubjectInput *subject)
{
    Capture *capture = found->capture;
    if (!capture->is_open) {
        return true;
    }
    add_frame(capture, found, frame, subject);
    if (capture->error.status != MCAM_OK) {
        end_file(capture);
        log_write(&runtime->log, MCAM_LOG_ERROR, "%s", capture->error.text);
    }
    return capture->error.status != MCAM_ERROR_MEMORY;
}

void capture_after_update(HostCamera *found)
{
    CapturedInput *written = &found->capture->written;
    written->player_yaw = found->camera.state.player_yaw;
    written->steer = found->camera.state.stack.steer;
    written->zoom = found->camera.state.zoom.target;
    written->shake_commands = found->camera.state.commands.shakes.count;
}

void capture_shift(Capture *capture, vec3s offset)
{
    for (int axis = 0; capture && axis < 3; axis++) {
        capture->written.origin[axis] += offset.raw[axis];
    }
}

static void add_mods(Json *json, mcam_runtime *runtime)
{
    json_add_word(json, "mods", "{");
    const Mod *mod = NULL;
    for (uint32_t i = 0; (mod = library_mod(runtime->library, i)) != NULL; i++) {
        char digest[24];
        snprintf(digest, sizeof digest, "%016" PRIx64, mod->digest);
        if (mod->loaded) {
            json_add_string(json, mod->name.text, digest);
        }
    }
    text_add(json, "}");
}

/* The params that are not at their defaults. Of scripts that replace one another, the one in force gives them. */
static void add_tuning(Json *json, mcam_runtime *runtime, mcam_camera_id camera)
{
    const mcam_script_info *script = NULL;
    json_add_word(json, "tuning", "{");
    for (uint32_t i = 0; (script = mcam_get_script(runtime, i)) != NULL; i++) {
        const char *key = script->key;
        const bool is_in_force = script->usable && !script->replaced_by;
        const mcam_param_info *param = NULL;
        for (uint32_t j = 0; is_in_force && (param = mcam_get_param(runtime, camera, key, j)) != NULL; j++) {
            if (param->source != MCAM_FROM_SCRIPT) {
                char name[3 * sizeof(Name)];
                snprintf(name, sizeof name, "%s.%s", key, param->name);
                json_add_value(json, name, param->value, MCAM_MAX_VALUE_DEPTH);
            }
        }
    }
    text_add(json, "}");
}

static void add_header(Capture *capture, mcam_runtime *runtime, mcam_camera_id camera, const char *level)
{
    const HostCamera *found = host_camera_find(runtime, camera, "mcam_capture");
    const Name *mode = &found->camera.state.default_mode;
    Json *json = &capture->json;
    const TakeHeaderKeys keys = {.aspect = capture->file.aspect,
                                 .level = level,
                                 .seed = found->camera.state.seed,
                                 .mode = name_is_empty(mode) ? NULL : mode->text};
    take_begin_header(json, &keys, true);
    add_mods(json, runtime);
    add_tuning(json, runtime, camera);
    take_end_header(json);
    capture->written = (CapturedInput){.time_scale = NAN, .shake_scale = 1, .default_mode = *mode};
}

/* Leaves the cause of a failure in `error`. The file is touched only once nothing else can fail. */
static void prepare(Capture *capture, mcam_runtime *runtime, mcam_camera_id camera, const char *path, const char *level)
{
    capture->json.allocator = &runtime->allocator;
    capture->file.aspect = mcam_default_frame().aspect;
    capture->path = memory_copy_text(&runtime->allocator, path, strlen(path));
    add_header(capture, runtime, camera, level);
    const DiskKind kind = disk_look(path).kind;
    if (!capture->path || capture->json.out_of_memory) {
        error_no_memory(&capture->error);
    } else if (kind != DISK_NOTHING && kind != DISK_FILE) {
        error_set(&capture->error, MCAM_ERROR_FILE, "%s: a capture needs an ordinary file", path);
    } else {
        const char *cause = disk_open(path, &capture->file.descriptor);
        capture->is_open = !cause;
        if (cause) {
            fail_to_write(capture, cause);
        }
    }
}

/* Empties the file, which the capture before this one may have been writing, and gives it its header. */
static void start_file(Capture *capture)
{
    const char *cause = disk_truncate(capture->file.descriptor, 0);
    if (cause) {
        fail_to_write(capture, cause);
    } else {
        flush(capture);
    }
}

mcam_status mcam_capture(mcam_runtime *runtime, mcam_camera_id camera, const char *path, const char *level)
{
    REQUIRE_CAMERA(runtime, camera)
    if (!path) {
        const mcam_status status = capture_close(found->capture, &runtime->error);
        found->capture = NULL;
        return status;
    }
    REQUIRE(runtime, path[0] && (!level || level[0]), "a path must not be empty");
    const mcam_status status = runtime_sync(runtime);
    if (status != MCAM_OK) {
        return status;
    }
    Capture *capture = memory_allocate(&runtime->allocator, sizeof *capture);
    if (!capture) {
        return error_no_memory(&runtime->error);
    }
    prepare(capture, runtime, camera, path, level);
    if (capture->error.status == MCAM_OK) {
        host_camera_end_capture(found);
        start_file(capture);
    }
    if (capture->error.status != MCAM_OK) {
        return capture_close(capture, &runtime->error);
    }
    found->capture = capture;
    return MCAM_OK;
}

void host_camera_end_capture(HostCamera *found)
{
    const bool was_writing = found->capture && found->capture->is_open;
    Error error;
    if (capture_close(found->capture, &error) != MCAM_OK && was_writing) {
        log_write(found->camera.scripts.scripts->sources.log, MCAM_LOG_ERROR, "%s", error.text);
    }
    found->capture = NULL;
}
