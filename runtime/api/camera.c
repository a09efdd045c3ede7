/* Making cameras, and what a host tells and asks one between frames. */
#include "api/camera.h"

#include "camera/occluders.h"
#include "collide/convert.h"

void mcam_init_camera_def(mcam_camera_def *value, uint32_t size)
{
    const mcam_camera_def defaults = {0};
    growable_init(value, size, &defaults, sizeof defaults);
}

mcam_status runtime_check_script(mcam_runtime *runtime, FileKind kind, const char *name, const char *call)
{
    if (!is_name(name)) {
        return runtime_refuse(runtime, MCAM_ERROR_ARGUMENT, call, BAD_NAME);
    }
    const mcam_status status = runtime_sync(runtime);
    const Sources *sources = &runtime->scripts.sources;
    if (status != MCAM_OK || sources_have(sources, kind, name)) {
        return status;
    }
    Suggestion suggestion;
    return error_set(&runtime->error, MCAM_ERROR_NOT_FOUND, "there is no %s '%s'%s", script_kinds[kind].name, name,
                     sources_hint(sources, kind, name, &suggestion));
}

mcam_status mcam_create_camera(mcam_runtime *runtime, const mcam_camera_def *def, mcam_camera_id *result)
{
    mcam_camera_def whole = mcam_default_camera_def();
    if (def) {
        growable_read(&whole, sizeof whole, def);
    }
    REQUIRE(runtime, !def || has_size(def), "`def` must come from mcam_default_camera_def");
    REQUIRE(runtime, result, "`result` must not be null");
    REQUIRE(runtime, isfinite(whole.yaw) && isfinite(whole.pitch), "yaw and pitch must be finite");
    const mcam_status status =
        whole.mode ? runtime_check_script(runtime, FILE_MODE, whole.mode, __func__) : runtime_sync(runtime);
    if (status != MCAM_OK) {
        return status;
    }
    Id id;
    HostCamera *found = memory_allocate(&runtime->allocator, sizeof *found);
    HostCamera **place = found ? pool_add(&runtime->cameras, &runtime->allocator, &id) : NULL;
    if (!place) {
        memory_free(&runtime->allocator, found);
        return error_no_memory(&runtime->error);
    }
    *place = found;
    found->rolls_back = whole.rolls_back;
    camera_init(&found->camera, &runtime->scripts, &runtime->scene, runtime->world, whole.seed);
    camera_set_look(&found->camera.state, whole.yaw, whole.pitch);
    /* Errors from the first load are news to every camera that is there for the first frame. */
    found->notice_cursor = runtime->has_run ? runtime->scripts.sources.notices.count : 0;
    name_set(&found->camera.state.default_mode, whole.mode);
    *result = ID_AS(mcam_camera_id, id);
    return MCAM_OK;
}

void host_camera_destroy(HostCamera *found)
{
    if (found) {
        const Allocator *allocator = found->camera.state.allocator;
        host_camera_end_capture(found);
        camera_free(&found->camera);
        memory_free(allocator, found);
    }
}

mcam_status mcam_destroy_camera(mcam_runtime *runtime, mcam_camera_id camera)
{
    REQUIRE_CAMERA(runtime, camera)
    host_camera_destroy(found);
    pool_remove(&runtime->cameras, ID_OF(camera));
    return MCAM_OK;
}

mcam_status mcam_copy_camera(mcam_runtime *runtime, mcam_camera_id from, mcam_camera_id to)
{
    REQUIRE_CAMERA(runtime, from)
    HostCamera *target = host_camera_find(runtime, to, __func__);
    const mcam_status status = target ? runtime_sync(runtime) : MCAM_ERROR_STALE_ID;
    if (status != MCAM_OK || target == found) {
        return status;
    }
    const mcam_status copied = camera_copy(&target->camera, &found->camera, &runtime->spare, &runtime->error);
    if (copied == MCAM_OK && found->rolls_back) {
        CameraState *state = &target->camera.state;
        state->guard.last_move = state->input.last_move = world_close_moves(runtime->world);
    }
    return copied;
}

mcam_status mcam_set_look(mcam_runtime *runtime, mcam_camera_id camera, float yaw, float pitch)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, isfinite(yaw) && isfinite(pitch), "yaw and pitch must be finite");
    camera_set_look(&found->camera.state, yaw, pitch);
    return MCAM_OK;
}

mcam_status mcam_set_default_mode(mcam_runtime *runtime, mcam_camera_id camera, const char *mode)
{
    REQUIRE_CAMERA(runtime, camera)
    const mcam_status status = mode ? runtime_check_script(runtime, FILE_MODE, mode, __func__) : MCAM_OK;
    if (status == MCAM_OK) {
        name_set(&found->camera.state.default_mode, mode);
    }
    return status;
}

static mcam_status store(mcam_runtime *runtime, Facts *facts, const mcam_value *value, Fact **fact)
{
    if (facts->count == MAX_FACTS && !facts_find(facts, name_hash(value->key), value->key)) {
        return error_set(&runtime->error, MCAM_ERROR_LIMIT,
                         "there is no room for '%s': a camera holds %d facts and %d "
                         "actions",
                         value->key, MAX_FACTS, MAX_FACTS);
    }
    *fact = facts_store(facts, &runtime->allocator, value);
    return *fact ? MCAM_OK : error_no_memory(&runtime->error);
}

mcam_status mcam_set_fact(mcam_runtime *runtime, mcam_camera_id camera, mcam_value fact)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, is_name(fact.key), "the fact's key must not be null, empty or over 120 bytes");
    if (value_fault(&fact)) {
        return error_set(&runtime->error, MCAM_ERROR_ARGUMENT, "the fact '%s' %s", fact.key, value_fault(&fact));
    }
    if (fact.type == MCAM_NIL) {
        facts_remove(&found->camera.state.facts, &runtime->allocator, fact.key);
        return MCAM_OK;
    }
    Fact *stored = NULL;
    const mcam_status status = store(runtime, &found->camera.state.facts, &fact, &stored);
    runtime_value_in(runtime, stored ? stored->box.value : NULL);
    return status;
}

mcam_status mcam_set_action(mcam_runtime *runtime, mcam_camera_id camera, const char *name, bool held)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, is_name(name), BAD_NAME);
    Facts *actions = &found->camera.state.actions;
    const bool was_held = fact_holds(facts_find(actions, name_hash(name), name));
    const mcam_value value = mcam_boolean(name, held);
    Fact *action = NULL;
    const mcam_status status = held == was_held ? MCAM_OK : store(runtime, actions, &value, &action);
    if (action) {
        action->pressed = action->pressed || held;
    }
    return status;
}

mcam_status mcam_send_event(mcam_runtime *runtime, mcam_camera_id camera, const char *type, const mcam_value *fields,
                            uint32_t count)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, is_name(type), "the type must not be null, empty or over 120 bytes");
    REQUIRE(runtime, count <= MAX_EVENT_FIELDS, "an event may have 64 fields, and no more");
    const mcam_value table = mcam_table(NULL, fields, count);
    if (value_fault(&table)) {
        return error_set(&runtime->error, MCAM_ERROR_ARGUMENT, "the event '%s' %s", type, value_fault(&table));
    }
    if (found->camera.state.events.count >= MAX_QUEUED_EVENTS) {
        return runtime_refuse(runtime, MCAM_ERROR_LIMIT, __func__, "1,024 events are waiting already");
    }
    mcam_value *event = value_queue_push_event(&found->camera.state.events, &runtime->allocator, type, fields, count);
    runtime_value_in(runtime, event);
    return event ? MCAM_OK : error_no_memory(&runtime->error);
}

const mcam_value *mcam_get_event(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index)
{
    const HostCamera *found = host_camera_find(runtime, camera, __func__);
    return found ? value_queue_at(&found->camera.state.commands.events, index) : NULL;
}

float mcam_mode_share(mcam_runtime *runtime, mcam_camera_id camera, const char *mode)
{
    const HostCamera *found = host_camera_find(runtime, camera, __func__);
    return found && mode ? stack_share(&found->camera.state.stack, mode) : 0;
}

float mcam_channel(mcam_runtime *runtime, mcam_camera_id camera, const char *name, float fallback)
{
    const HostCamera *found = host_camera_find(runtime, camera, __func__);
    return found && name ? stack_channel(&found->camera.state.stack, name, fallback) : fallback;
}

mcam_status mcam_find_occluders(mcam_runtime *runtime, mcam_camera_id camera, mcam_hit *hits, uint32_t capacity,
                                uint32_t *count)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, count && (hits || capacity == 0), "`hits` and `count` must not be null");
    *count = camera_find_occluders(&found->camera.state, hits, capacity);
    for (uint32_t i = 0; i < *count; i++) {
        convert_hit_out(&runtime->space, &hits[i]);
    }
    return MCAM_OK;
}

mcam_status mcam_ignore_actor(mcam_runtime *runtime, mcam_camera_id camera, mcam_actor_id actor, bool ignored)
{
    REQUIRE_CAMERA(runtime, camera)
    if (ignored && !pool_get(&runtime->scene.actors, ID_OF(actor))) {
        return runtime_refuse(runtime, MCAM_ERROR_STALE_ID, __func__, "the actor was destroyed, or never made");
    }
    for (uint32_t i = found->camera.state.ignored_count; i-- > 0;) {
        if (ID_EQUAL(found->camera.state.ignored[i], actor) ||
            !pool_get(&runtime->scene.actors, found->camera.state.ignored[i])) {
            found->camera.state.ignored[i] = found->camera.state.ignored[--found->camera.state.ignored_count];
        }
    }
    if (ignored && found->camera.state.ignored_count == MAX_IGNORED_ACTORS) {
        return runtime_refuse(runtime, MCAM_ERROR_LIMIT, __func__, "the camera ignores 32 actors already");
    }
    if (ignored) {
        found->camera.state.ignored[found->camera.state.ignored_count++] = ID_OF(actor);
    }
    return MCAM_OK;
}
