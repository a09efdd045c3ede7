/* The getters for tools: mods, scripts, and why a camera did what it did. */
#include "api/camera.h"

const mcam_mod_info *mcam_get_mod(mcam_runtime *runtime, uint32_t index)
{
    const Mod *mod = runtime_can_answer(runtime, __func__) ? library_mod(runtime->library, index) : NULL;
    if (!mod) {
        return NULL;
    }
    mcam_mod_info *info = &runtime->info.mod;
    *info = (mcam_mod_info){sizeof *info,
                            mod->name.text,
                            mod->version,
                            mod->path,
                            mod->enabled,
                            mod->loaded,
                            mod->fault,
                            mod->digest,
                            scripts_memory(&runtime->scripts, mod->id),
                            0};
    const SourceList *present = &runtime->scripts.sources.present;
    for (uint32_t i = 0; i < present->count; i++) {
        if (present->items[i]->mod_id == mod->id) {
            info->error = info->error ? info->error : source_error(present->items[i]);
            info->seconds += present->items[i]->seconds;
        }
    }
    return info;
}

const mcam_action_info *mcam_get_action(mcam_runtime *runtime, uint32_t index)
{
    if (!runtime_can_answer(runtime, __func__)) {
        return NULL;
    }
    const Mod *mod = NULL;
    for (uint32_t i = 0; (mod = library_mod(runtime->library, i)) != NULL && mod->loaded; i++) {
        if (index < mod->actions.count) {
            const ModAction *action = &mod->actions.items[index];
            mcam_action_info *info = &runtime->info.action;
            *info = (mcam_action_info){sizeof *info, action->name, mod->name.text,
                                       action->help, action->key,  action->button};
            return info;
        }
        index -= mod->actions.count;
    }
    return NULL;
}

static const mcam_script_info *describe_script(mcam_runtime *runtime, Source *source)
{
    static const mcam_value no_events = {.type = MCAM_TABLE};
    const Script *script = source->script;
    const Source *winner = sources_find(&runtime->scripts.sources, source->kind, source->name.text, UINT32_MAX);
    mcam_script_info *info = &runtime->info.script;
    *info = (mcam_script_info){
        .size = sizeof *info,
        .kind = (mcam_script_kind)source->kind,
        .name = source->name.text,
        .key = sources_key(&runtime->scripts.sources, source),
        .mod = source->mod->name.text,
        .path = source->path,
        .help = script ? script->help : "",
        .extends = script && script->lineage_count > 1 ? script->lineage[1]->full_name : NULL,
        .replaced_by = winner && winner->order > source->order ? winner->mod->name.text : NULL,
        .error = source_error(source),
        .usable = script != NULL,
        .on = script && script->on ? script->on : &no_events,
        .seconds = source->seconds,
        .calls = source->calls,
    };
    return info;
}

const mcam_script_info *mcam_get_script(mcam_runtime *runtime, uint32_t index)
{
    if (!runtime_can_answer(runtime, __func__)) {
        return NULL;
    }
    const SourceList *present = &runtime->scripts.sources.present;
    for (uint32_t i = 0; i < present->count; i++) {
        if ((int)present->items[i]->kind < SCRIPT_KIND_COUNT && index-- == 0) {
            return describe_script(runtime, present->items[i]);
        }
    }
    return NULL;
}

mcam_status mcam_set_profiling(mcam_runtime *runtime, bool on)
{
    REQUIRE_RUNTIME(runtime);
    runtime->scripts.is_profiling = on;
    return MCAM_OK;
}

const mcam_share_info *mcam_get_share(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index)
{
    const HostCamera *found = host_camera_find(runtime, camera, __func__);
    if (!found || index >= found->camera.state.stack.count) {
        return NULL;
    }
    const ModeEntry *entry = &found->camera.state.stack.entries[index];
    mcam_share_info *info = &runtime->info.share;
    *info =
        (mcam_share_info){sizeof *info, entry->mode.text, entry->key.text, entry->share, .frozen = !entry_runs(entry)};
    return info;
}

const mcam_request_info *mcam_get_request(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index)
{
    HostCamera *found = host_camera_find(runtime, camera, __func__);
    if (!found || !camera_has_run(&found->camera.state) || runtime->scripts.needs_rebuild) {
        return NULL;
    }
    mcam_request_info *info = &runtime->info.request;
    if (index == 0) {
        camera_scripts_read_settings(&found->camera.scripts);
        const Name *mode = found->camera.state.winner ? &found->camera.state.default_mode : &found->camera.state.mode;
        const char *name = name_is_empty(mode) ? found->camera.state.settings.camera.default_mode : mode->text;
        *info = (mcam_request_info){sizeof *info, name, "default", -INFINITY, .won = !found->camera.state.winner};
        return info;
    }
    const Commands *commands = &found->camera.state.commands;
    const bool is_hosts = index == commands->requests.count + 1 && found->camera.state.has_request;
    if (!is_hosts && index > commands->requests.count) {
        return NULL;
    }
    const Request *request = is_hosts ? &found->camera.state.request : &commands->requests.items[index - 1];
    *info = (mcam_request_info){sizeof *info, request->mode.text, request->by, request->priority,
                                .won = index == found->camera.state.winner};
    return info;
}

static bool is_set_earlier(const Stack *stack, uint32_t entry, const Name *name)
{
    for (uint32_t i = 0; i < entry; i++) {
        const ModeView *view = &stack->entries[i].view;
        for (uint32_t j = 0; j < view->channel_count; j++) {
            if (name_equal(&view->channels[j].name, name)) {
                return true;
            }
        }
    }
    return false;
}

const mcam_value *mcam_get_channel(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index)
{
    const HostCamera *found = host_camera_find(runtime, camera, __func__);
    const Stack *stack = found ? &found->camera.state.stack : NULL;
    for (uint32_t i = 0; stack && i < stack->count; i++) {
        const ModeView *view = &stack->entries[i].view;
        for (uint32_t j = 0; j < view->channel_count; j++) {
            const Name *name = &view->channels[j].name;
            if (!is_set_earlier(stack, i, name) && index-- == 0) {
                runtime->info.value = mcam_number(name->text, stack_channel(stack, name->text, 0));
                return &runtime->info.value;
            }
        }
    }
    return NULL;
}

mcam_status mcam_set_debug(mcam_runtime *runtime, mcam_camera_id camera, uint32_t flags)
{
    REQUIRE_CAMERA(runtime, camera)
    CameraScripts *own = &found->camera.scripts;
    if (!(flags & MCAM_DEBUG_WHY)) {
        why_free(own);
    } else if (!own->why) {
        own->why = memory_allocate(&runtime->allocator, sizeof *own->why);
        if (!own->why) {
            return error_no_memory(&runtime->error);
        }
        *own->why = (Why){&runtime->space, .answer.allocator = &runtime->allocator};
    }
    found->camera.scratch.debug.flags = flags;
    return MCAM_OK;
}

const mcam_value *mcam_get_why(mcam_runtime *runtime, mcam_camera_id camera)
{
    const HostCamera *found = host_camera_find(runtime, camera, __func__);
    return found && found->camera.scripts.why ? value_tree_root(&found->camera.scripts.why->answer) : NULL;
}

const mcam_debug_shape *mcam_get_debug_shape(mcam_runtime *runtime, mcam_camera_id camera, uint32_t index)
{
    const HostCamera *found = host_camera_find(runtime, camera, __func__);
    if (!found || index >= found->camera.scratch.debug.shapes.count) {
        return NULL;
    }
    const DebugShape *shape = &found->camera.scratch.debug.shapes.items[index];
    const Space *space = &runtime->space;
    const OwnSpace *own = &found->camera.state.space;
    mcam_debug_shape *info = &runtime->info.shape;
    *info = (mcam_debug_shape){sizeof *info,
                               shape->kind,
                               space_vector_out(space, own_point_out(own, shape->from)),
                               space_vector_out(space, own_point_out(own, shape->to)),
                               space_length_out(space, shape->radius),
                               shape->colour,
                               shape->text,
                               shape->body};
    return info;
}
