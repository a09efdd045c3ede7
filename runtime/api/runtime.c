/* Making a runtime, and the calls that reach all of it. */
#include <stdio.h>

#include "api/capture/capture.h"
#include "core/platform/platform.h"
#include "script/data/plain.h"

#define TEXT_OF(number) #number
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *mcam_version(void)
{
    return VERSION_TEXT(MCAM_VERSION_MAJOR, MCAM_VERSION_MINOR, MCAM_VERSION_PATCH);
}

static void log_to_standard_error(void *user, mcam_log_level level, const char *message)
{
    (void)user;
    fprintf(stderr, "%s%s\n", level == MCAM_LOG_WARNING ? "warning: " : "", message);
}

void mcam_init_runtime_def(mcam_runtime_def *value, uint32_t size)
{
    const mcam_runtime_def defaults = {
        .allocate = memory_default_allocate,
        .log = log_to_standard_error,
        .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1},
        .reload = true,
        .simd = MCAM_SIMD_BEST,
        .max_mods = 256,
        .max_script_bytes = 1U << 20U,
        .max_mod_memory = 32U << 20U,
        .max_mod_bytes = 64U << 20U,
        .max_mod_files = 4096,
        .max_instructions = 1000000,
        .max_call_seconds = 0.04F,
    };
    growable_init(value, size, &defaults, sizeof defaults);
}

mcam_status runtime_refuse(mcam_runtime *runtime, mcam_status status, const char *call, const char *problem)
{
    if (runtime) {
        const char *reason =
            runtime->host.depth > 0 ? "the library cannot be called from one of its own callbacks" : problem;
        error_set(&runtime->error, status, "%s: %s", call, reason);
    }
    return status;
}

static mcam_status read_manifest(void *context, const char *path, const char *text, size_t length, mcam_value **data,
                                 Error *error)
{
    const mcam_runtime *runtime = context;
    return plain_parse(&runtime->allocator, &runtime->log, runtime->limits, path, text, length, data, error);
}

static void report_mod_fault(void *context, const char *message)
{
    sources_report(&((mcam_runtime *)context)->scripts.sources, message);
}

static const char *find_fault(const mcam_runtime_def *def, const mcam_collision *collision)
{
    Space space;
    if (!def->allocate) {
        return "`allocate` must not be null";
    }
    if (!space_init(&space, &def->axes)) {
        return "the axes must be unit vectors at right angles, and units_per_metre must be above 0";
    }
    if (def->collision && (!collision->sweep || !collision->overlap)) {
        return "the host's collision needs both `sweep` and `overlap`";
    }
    return def->max_call_seconds > 0 && def->max_instructions > 0 ? NULL : "a call's budget must be above 0";
}

static mcam_status fill(mcam_runtime *runtime, mcam_runtime_def *def, mcam_collision *collision)
{
    mcam_files files = mcam_default_files();
    if (def->files) {
        growable_read(&files, sizeof files, def->files);
    }
    callbacks_wrap(&runtime->host, def, &files, collision);
    runtime->allocator = (Allocator){def->allocate, def->allocate_user};
    runtime->log = (Log){def->log, def->log_user};
    runtime->limits = (SandboxLimits){def->max_mod_memory, def->max_instructions, def->max_call_seconds};
    runtime->cameras = pool_make(sizeof(HostCamera *));
    space_init(&runtime->space, &def->axes);
    scene_init(&runtime->scene);
    scripts_init(&runtime->scripts, &runtime->allocator, &runtime->log, runtime->limits);
    runtime->world = world_create(&runtime->allocator, def->simd, def->collision, &runtime->space);
    if (!runtime->world) {
        return error_no_memory(&runtime->error);
    }
    camera_init(&runtime->spare, &runtime->scripts, &runtime->scene, runtime->world, 0);
    choosers_init(&runtime->choosers, &runtime->scripts, &runtime->scene, runtime->world);
    /* Scripts load when they are first needed, but a process with the wrong Lua is to be refused here. */
    Sandbox *trial = NULL;
    const mcam_status status =
        sandbox_create(&runtime->allocator, &runtime->log, runtime->limits, NULL, &trial, &runtime->error);
    sandbox_destroy(trial);
    if (status != MCAM_OK) {
        return status;
    }
    return library_create(&runtime->allocator, def, read_manifest, report_mod_fault, runtime, &runtime->library,
                          &runtime->error);
}

mcam_status mcam_create_runtime(const mcam_runtime_def *def, mcam_runtime **result)
{
    mcam_runtime_def whole = mcam_default_runtime_def();
    mcam_collision collision = mcam_default_collision();
    if (def) {
        growable_read(&whole, sizeof whole, def);
    }
    if (whole.collision) {
        growable_read(&collision, sizeof collision, whole.collision);
    }
    const Log log = {whole.log, whole.log_user};
    const char *fault = result ? find_fault(&whole, &collision) : "`result` must not be null";
    fault = def && !has_size(def) ? "`def` must come from mcam_default_runtime_def" : fault;
    if (result) {
        *result = NULL;
    }
    if (fault) {
        log_write(&log, MCAM_LOG_ERROR, "mcam_create_runtime: %s", fault);
        return MCAM_ERROR_ARGUMENT;
    }
    mcam_runtime *runtime = memory_allocate(&(Allocator){whole.allocate, whole.allocate_user}, sizeof *runtime);
    const mcam_status status = runtime ? fill(runtime, &whole, &collision) : MCAM_ERROR_MEMORY;
    if (status != MCAM_OK) {
        log_write(&log, MCAM_LOG_ERROR, "mcam_create_runtime: %s", runtime ? runtime->error.text : "out of memory");
        mcam_destroy_runtime(runtime);
        return status;
    }
    *result = runtime;
    return MCAM_OK;
}

void mcam_destroy_runtime(mcam_runtime *runtime)
{
    if (!runtime_is_ready(runtime)) {
        runtime_refuse(runtime, MCAM_ERROR_ARGUMENT, __func__, "");
        return;
    }
    const Allocator allocator = runtime->allocator;
    for (uint32_t i = 0; i < pool_end(&runtime->cameras); i++) {
        host_camera_destroy(host_camera_at(runtime, i));
    }
    pool_free(&runtime->cameras, &allocator);
    camera_free(&runtime->spare);
    choosers_free(&runtime->choosers);
    ARRAY_FREE(&allocator, &runtime->posed_joints);
    scripts_free(&runtime->scripts);
    scene_free(&runtime->scene, &allocator);
    if (runtime->library) {
        library_destroy(runtime->library);
    }
    if (runtime->world) {
        world_destroy(runtime->world);
    }
    value_box_free(&runtime->shown[0], &allocator);
    value_box_free(&runtime->shown[1], &allocator);
    const Allocator hosts = runtime->host.allocator;
    runtime->host.depth++;
    memory_free(&hosts, runtime);
}

mcam_status mcam_update_runtime(mcam_runtime *runtime)
{
    REQUIRE_RUNTIME(runtime);
    if (library_reloads(runtime->library)) {
        library_watch(runtime->library, platform_seconds());
    }
    return runtime_sync(runtime);
}

const char *mcam_last_error(const mcam_runtime *runtime)
{
    return runtime ? runtime->error.text : "the runtime is null";
}

mcam_status mcam_tag(mcam_runtime *runtime, const char *name, mcam_tags *result)
{
    REQUIRE(runtime, is_name(name), BAD_NAME);
    REQUIRE(runtime, result, "`result` must not be null");
    Scene *scene = &runtime->scene;
    if (!scene_tag(scene, name)) {
        if (scene->tag_count == MAX_TAGS) {
            return error_set(&runtime->error, MCAM_ERROR_LIMIT, "there is no room for the tag '%s': a runtime has %d",
                             name, MAX_TAGS);
        }
        name_set(&scene->tags[scene->tag_count++], name);
    }
    *result = scene_tag(scene, name);
    return MCAM_OK;
}

/* A queue keeps the memory of what it held, so after this no camera can be refused its event halfway through a shift.
 */
static bool make_room_for_shift(mcam_runtime *runtime)
{
    const mcam_value field = mcam_vector("offset", (mcam_vec3){0});
    for (uint32_t i = 0; i < pool_end(&runtime->cameras); i++) {
        HostCamera *found = host_camera_at(runtime, i);
        if (found &&
            !value_queue_push_event(&found->camera.state.events, &runtime->allocator, "origin_shift", &field, 1)) {
            return false;
        }
        if (found) {
            found->camera.state.events.count--;
        }
    }
    return true;
}

mcam_status mcam_shift_origin(mcam_runtime *runtime, mcam_vec3 offset)
{
    REQUIRE(runtime, is_in_extent(space_vector_in(&runtime->space, offset)), "the offset must be within 1e7 metres");
    const vec3s shift = space_vector_in(&runtime->space, offset);
    if (!make_room_for_shift(runtime)) {
        return error_no_memory(&runtime->error);
    }
    world_shift(runtime->world, shift);
    scene_shift(&runtime->scene, shift);
    camera_scripts_shift(&runtime->choosers.scripts, shift);
    for (uint32_t i = 0; i < pool_end(&runtime->cameras); i++) {
        HostCamera *found = host_camera_at(runtime, i);
        if (found && !found->rolls_back) {
            camera_shift(&found->camera, shift);
            capture_shift(found->capture, shift);
        }
    }
    return MCAM_OK;
}

static mcam_vec3 vector_in(const void *space, const mcam_value *field)
{
    return vec3_to_public(space_vector_in(space, field->as.vector));
}

static mcam_vec3 vector_out(const void *space, const mcam_value *field)
{
    return space_vector_out(space, vec3_from_public(field->as.vector));
}

void runtime_value_in(const mcam_runtime *runtime, mcam_value *value)
{
    if (value && !runtime->space.is_own) {
        value_map_vectors(value, vector_in, &runtime->space);
    }
}

void runtime_value_out(const mcam_runtime *runtime, mcam_value *value)
{
    if (value && !runtime->space.is_own) {
        value_map_vectors(value, vector_out, &runtime->space);
    }
}
