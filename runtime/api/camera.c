/* Making cameras, and what a host tells and asks one between frames. */
#include "api/camera.h"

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

static void set_look(CameraState *camera, float yaw, float pitch)
{
    camera->player_yaw = angle_wrap(yaw);
    camera->move_yaw = (float)camera->player_yaw;
    camera->steer = (Steer){0};
    steer_turn(&camera->steer, 0, pitch);
    for (uint32_t i = 0; i < camera->stack.count; i++) {
        camera->stack.entries[i]->view.steer = camera->steer;
    }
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
    Unit *unit = memory_allocate(&runtime->allocator, sizeof *unit);
    Unit **place = unit ? pool_add(&runtime->units, &runtime->allocator, &id) : NULL;
    if (!place) {
        memory_free(&runtime->allocator, unit);
        return error_no_memory(&runtime->error);
    }
    *place = unit;
    camera_init(&unit->camera, &runtime->allocator, &runtime->scene, runtime->world, whole.seed);
    set_look(&unit->camera, whole.yaw, whole.pitch);
    unit->crew = (CameraScripts){.scripts = &runtime->scripts, .camera = &unit->camera};
    unit->blend_out.time = -1;
    /* Errors from the first load are news to every camera that is there for the first frame. */
    unit->notice_cursor = runtime->has_run ? runtime->scripts.sources.notices.count : 0;
    name_set(&unit->default_mode, whole.mode);
    *result = ID_AS(mcam_camera_id, id);
    return MCAM_OK;
}

void unit_destroy(Unit *unit)
{
    if (unit) {
        const Allocator *allocator = unit->camera.allocator;
        unit_end_capture(unit);
        unit_free_entries(unit);
        unit_free_shakes(unit);
        crew_free(&unit->crew);
        camera_free(&unit->camera);
        value_box_free(&unit->request_args, allocator);
        memory_free(allocator, unit);
    }
}

mcam_status mcam_destroy_camera(mcam_runtime *runtime, mcam_camera_id camera)
{
    REQUIRE_UNIT(runtime, camera)
    unit_destroy(unit);
    pool_remove(&runtime->units, ID_OF(camera));
    return MCAM_OK;
}

mcam_status mcam_set_look(mcam_runtime *runtime, mcam_camera_id camera, float yaw, float pitch)
{
    REQUIRE_UNIT(runtime, camera)
    REQUIRE(runtime, isfinite(yaw) && isfinite(pitch), "yaw and pitch must be finite");
    set_look(&unit->camera, yaw, pitch);
    return MCAM_OK;
}

mcam_status mcam_set_default_mode(mcam_runtime *runtime, mcam_camera_id camera, const char *mode)
{
    REQUIRE_UNIT(runtime, camera)
    const mcam_status status = mode ? runtime_check_script(runtime, FILE_MODE, mode, __func__) : MCAM_OK;
    if (status == MCAM_OK) {
        name_set(&unit->default_mode, mode);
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
    REQUIRE_UNIT(runtime, camera)
    REQUIRE(runtime, is_name(fact.key), "the fact's key must not be null, empty or over 120 bytes");
    if (value_fault(&fact)) {
        return error_set(&runtime->error, MCAM_ERROR_ARGUMENT, "the fact '%s' %s", fact.key, value_fault(&fact));
    }
    if (fact.type == MCAM_NIL) {
        facts_remove(&unit->camera.facts, &runtime->allocator, fact.key);
        return MCAM_OK;
    }
    Fact *stored = NULL;
    const mcam_status status = store(runtime, &unit->camera.facts, &fact, &stored);
    runtime_value_in(runtime, stored ? stored->box.value : NULL);
    return status;
}

mcam_status mcam_set_action(mcam_runtime *runtime, mcam_camera_id camera, const char *name, bool held)
{
    REQUIRE_UNIT(runtime, camera)
    REQUIRE(runtime, is_name(name), BAD_NAME);
    Facts *actions = &unit->camera.actions;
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
    REQUIRE_UNIT(runtime, camera)
    REQUIRE(runtime, is_name(type), "the type must not be null, empty or over 120 bytes");
    REQUIRE(runtime, count <= MAX_EVENT_FIELDS, "an event may have 64 fields, and no more");
    const mcam_value table = mcam_table(NULL, fields, count);
    if (value_fault(&table)) {
        return error_set(&runtime->error, MCAM_ERROR_ARGUMENT, "the event '%s' %s", type, value_fault(&table));
    }
    if (unit->camera.events.count >= MAX_QUEUED_EVENTS) {
        return runtime_refuse(runtime, MCAM_ERROR_LIMIT, __func__, "1,024 events are waiting already");
    }
    mcam_value *event = value_queue_push_event(&unit->camera.events, &runtime->allocator, type, fields, count);
    runtime_value_in(runtime, event);
    return event ? MCAM_OK : error_no_memory(&runtime->error);
}

const mcam_value *mcam_get_event(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index)
{
    const Unit *unit = unit_find(runtime, camera, __func__);
    return unit ? value_queue_at(&unit->camera.commands.events, index) : NULL;
}

float mcam_mode_share(mcam_runtime *runtime, mcam_camera_id camera, const char *mode)
{
    const Unit *unit = unit_find(runtime, camera, __func__);
    return unit && mode ? stack_share(&unit->camera.stack, mode) : 0;
}

float mcam_channel(mcam_runtime *runtime, mcam_camera_id camera, const char *name, float fallback)
{
    const Unit *unit = unit_find(runtime, camera, __func__);
    return unit && name ? stack_channel(&unit->camera.stack, name, fallback) : fallback;
}

mcam_status mcam_ignore_actor(mcam_runtime *runtime, mcam_camera_id camera, mcam_actor_id actor, bool ignored)
{
    REQUIRE_UNIT(runtime, camera)
    if (ignored && !pool_get(&runtime->scene.actors, ID_OF(actor))) {
        return runtime_refuse(runtime, MCAM_ERROR_STALE_ID, __func__, "the actor was destroyed, or never made");
    }
    for (uint32_t i = unit->ignored_count; i-- > 0;) {
        if (ID_EQUAL(unit->ignored[i], actor) || !pool_get(&runtime->scene.actors, unit->ignored[i])) {
            unit->ignored[i] = unit->ignored[--unit->ignored_count];
        }
    }
    if (ignored && unit->ignored_count == MAX_IGNORED_ACTORS) {
        return runtime_refuse(runtime, MCAM_ERROR_LIMIT, __func__, "the camera ignores 32 actors already");
    }
    if (ignored) {
        unit->ignored[unit->ignored_count++] = ID_OF(actor);
    }
    return MCAM_OK;
}
