/* mcam_capture: the take's file, its header and its clock. */
#include "api/capture.h"

#include <errno.h>
#include <inttypes.h>

#include "core/platform/disk.h"
#include "core/platform/platform.h"

/* What is not known at the start has a fixed width, so that it can be rewritten in place. */
#define HEADER_START "{\"mooncam_take\":1,\"duration\":%-24.17g,\"aspect\":%-12.9g"

#define SECONDS_BETWEEN_WRITES 0.5

/* A take's own limits. */
#define LONGEST_TAKE 86400.0
#define FARTHEST_PLACE 1e6
#define LEAST_ASPECT 0.05F
#define MOST_ASPECT 19.999999F

enum { MOST_WAITING_BYTES = 1 << 16, HEADER_START_CAPACITY = 96 };

static void format_header_start(const Capture *capture, char text[HEADER_START_CAPACITY])
{
    snprintf(text, HEADER_START_CAPACITY, HEADER_START, capture->time, (double)capture->aspect);
}

/* ISO C cannot shorten a file, but a take may end in blanks, and writing over bytes needs no more room. */
static void blank_out_tail(Capture *capture)
{
    clearerr(capture->file);
    const long end = fseek(capture->file, 0, SEEK_END) == 0 ? ftell(capture->file) : 0;
    if (end > capture->size && end - capture->size <= (long)capture->json.text.count &&
        fseek(capture->file, capture->size, SEEK_SET) == 0) {
        memset(capture->json.text.items, ' ', capture->json.text.count);
        fwrite(capture->json.text.items, 1, (size_t)(end - capture->size), capture->file);
    }
}

static bool write_at(FILE *file, long offset, const char *bytes, size_t length)
{
    return fseek(file, offset, SEEK_SET) == 0 && fwrite(bytes, 1, length, file) == length;
}

/* The lines go first and the duration after them, so that the file is a take at every moment. */
static void save(Capture *capture)
{
    char start[HEADER_START_CAPACITY];
    format_header_start(capture, start);
    Json *json = &capture->json;
    if (!write_at(capture->file, capture->size, json->text.items, json->text.count) ||
        !write_at(capture->file, 0, start, strlen(start))) {
        error_set(&capture->ending, MCAM_ERROR_FILE, "%s: cannot write the capture: %s; its first %.1f s are kept",
                  capture->path, strerror(errno), capture->saved_time);
        blank_out_tail(capture);
        return;
    }
    capture->size += (long)json->text.count;
    capture->saved_time = capture->time;
    json->text.count = 0;
}

static void end_file(Capture *capture)
{
    if (capture->ending.status != MCAM_ERROR_FILE) {
        void *host_locale = platform_locale_use(capture->locale);
        save(capture);
        platform_locale_use(host_locale);
    }
    if (fclose(capture->file) != 0 && capture->ending.status == MCAM_OK) {
        error_set(&capture->ending, MCAM_ERROR_FILE, "%s: cannot write the capture: %s", capture->path,
                  strerror(errno));
    }
    capture->file = NULL;
}

/* Finishes the file and frees the capture. Null is allowed. Gives the status of its writing, with `error` set. */
static mcam_status capture_close(Capture *capture, Error *error)
{
    if (!capture) {
        return MCAM_OK;
    }
    if (capture->file) {
        end_file(capture);
    }
    const Allocator *allocator = capture->json.allocator;
    const mcam_status status = capture->ending.status;
    if (status != MCAM_OK) {
        *error = capture->ending;
    }
    facts_free(&capture->told.facts, allocator);
    facts_free(&capture->told.actions, allocator);
    value_box_free(&capture->told.request_args, allocator);
    ARRAY_FREE(allocator, &capture->json.text);
    platform_locale_destroy(capture->locale);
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
    const double *origin = capture->told.origin;
    return fmax(fabs(position.x - origin[0]), fmax(fabs(position.y - origin[1]), fabs(position.z - origin[2]))) <=
           FARTHEST_PLACE;
}

static void add_frame(Capture *capture, const HostCamera *found, const mcam_frame *frame, const Capsule *capsule)
{
    /* Kahan's sum, for the same reason. */
    const double step = capture->has_frame ? round_to_rate(capture_step(frame)) + capture->lost_time : 0;
    const double time = fmax(capture->time + step, capture->time);
    const uint32_t whole = capture->json.text.count;
    if (time > LONGEST_TAKE || !is_in_reach(capture, capsule->position)) {
        error_set(&capture->ending, MCAM_ERROR_LIMIT,
                  "%s: the capture ends at %.1f s: a take holds 24 hours, within 1,000 km of the origin", capture->path,
                  capture->time);
        return;
    }
    capture_add_frame(capture, found, frame, capsule, time);
    if (capture->json.was_refused) {
        capture->json.text.count = whole;
        error_set(&capture->ending, MCAM_ERROR_MEMORY, "%s: the capture ends at %.1f s: out of memory", capture->path,
                  capture->time);
        return;
    }
    capture->aspect = capture->has_frame ? capture->aspect : glm_clamp(frame->aspect, LEAST_ASPECT, MOST_ASPECT);
    capture->has_frame = true;
    capture->lost_time = step - (time - capture->time);
    capture->time = time;
    if (time >= capture->saved_time + SECONDS_BETWEEN_WRITES || capture->json.text.count > MOST_WAITING_BYTES) {
        save(capture);
    }
}

bool capture_before_update(mcam_runtime *runtime, HostCamera *found, const mcam_frame *frame, const Capsule *capsule)
{
    Capture *capture = found->capture;
    if (!capture->file) {
        return true;
    }
    void *host_locale = platform_locale_use(capture->locale);
    add_frame(capture, found, frame, capsule);
    platform_locale_use(host_locale);
    if (capture->ending.status != MCAM_OK) {
        end_file(capture);
        log_write(&runtime->log, MCAM_LOG_ERROR, "%s", capture->ending.text);
    }
    return capture->ending.status != MCAM_ERROR_MEMORY;
}

void capture_after_update(HostCamera *found)
{
    Told *told = &found->capture->told;
    told->player_yaw = found->camera.state.player_yaw;
    told->steer = found->camera.state.stack.steer;
    told->shake_orders = found->camera.state.commands.shakes.count;
}

void capture_shift(Capture *capture, vec3s offset)
{
    for (int axis = 0; capture && axis < 3; axis++) {
        capture->told.origin[axis] += offset.raw[axis];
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
    json_add_raw(json, "}");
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
    json_add_raw(json, "}");
}

static void add_header(Capture *capture, mcam_runtime *runtime, mcam_camera_id camera, const char *level)
{
    const HostCamera *found = host_camera_find(runtime, camera, "mcam_capture");
    Json *json = &capture->json;
    char text[HEADER_START_CAPACITY];
    format_header_start(capture, text);
    json_add_raw(json, text);
    if (level) {
        json_add_string(json, "level", level);
    }
    /* A reader of JSON keeps 53 bits of a number, so a longer seed goes in quotes. */
    snprintf(text, sizeof text, "%" PRIu64, found->camera.state.seed);
    (found->camera.state.seed >> 53U ? json_add_string : json_add_word)(json, "seed", text);
    if (!name_is_empty(&found->camera.state.default_mode)) {
        json_add_string(json, "mode", found->camera.state.default_mode.text);
    }
    add_mods(json, runtime);
    add_tuning(json, runtime, camera);
    json_add_raw(json, "}\n");
    capture->told = (Told){.time_scale = NAN, .shake_scale = 1, .default_mode = found->camera.state.default_mode};
}

/* Leaves the cause of a failure in `ending`. The file is touched only once nothing else can fail. */
static void begin(Capture *capture, mcam_runtime *runtime, mcam_camera_id camera, const char *path, const char *level)
{
    capture->json.allocator = &runtime->allocator;
    capture->aspect = mcam_default_frame().aspect;
    capture->path = memory_copy_text(&runtime->allocator, path, strlen(path));
    capture->locale = platform_locale_create();
    if (capture->locale) {
        void *host_locale = platform_locale_use(capture->locale);
        add_header(capture, runtime, camera, level);
        platform_locale_use(host_locale);
    }
    const DiskKind kind = disk_look(path).kind;
    if (!capture->path || !capture->locale || capture->json.was_refused) {
        error_no_memory(&capture->ending);
    } else if (kind != DISK_NOTHING && kind != DISK_FILE) {
        error_set(&capture->ending, MCAM_ERROR_FILE, "%s: a capture needs an ordinary file", path);
    } else {
        capture->file = fopen(path, "ab");
    }
    if (!capture->file && capture->ending.status == MCAM_OK) {
        error_set(&capture->ending, MCAM_ERROR_FILE, "%s: cannot write the capture: %s", path, strerror(errno));
    }
}

/* Empties the file, which the capture before this one may have been writing, and gives it its header. */
static void take_over_file(Capture *capture)
{
    capture->file = freopen(capture->path, "wb", capture->file);
    if (!capture->file) {
        error_set(&capture->ending, MCAM_ERROR_FILE, "%s: cannot write the capture: %s", capture->path,
                  strerror(errno));
        return;
    }
    setvbuf(capture->file, NULL, _IONBF, 0);
    void *host_locale = platform_locale_use(capture->locale);
    save(capture);
    platform_locale_use(host_locale);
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
    begin(capture, runtime, camera, path, level);
    if (capture->ending.status == MCAM_OK) {
        host_camera_end_capture(found);
        take_over_file(capture);
    }
    if (capture->ending.status != MCAM_OK) {
        return capture_close(capture, &runtime->error);
    }
    found->capture = capture;
    return MCAM_OK;
}

void host_camera_end_capture(HostCamera *found)
{
    const bool was_writing = found->capture && found->capture->file;
    Error error;
    if (capture_close(found->capture, &error) != MCAM_OK && was_writing) {
        log_write(found->camera.scripts.scripts->sources.log, MCAM_LOG_ERROR, "%s", error.text);
    }
    found->capture = NULL;
}
