#include "script/run/why.h"

#include "sandbox/internal.h"
#include "script/load/mod_state.h"

void why_free(CameraScripts *own)
{
    Why *why = own->why;
    if (why) {
        const Allocator *allocator = why->answer.allocator;
        ARRAY_FREE(allocator, &why->poses);
        ARRAY_FREE(allocator, &why->adjustments);
        value_tree_free(&why->answer);
        memory_free(allocator, why);
        own->why = NULL;
    }
}

CodeLine why_line_in_file(const CameraScripts *own, const char *path, int number)
{
    const SourceList *present = &own->scripts->sources.present;
    for (uint32_t i = 0; path && i < present->count; i++) {
        if (strcmp(present->items[i]->path, path) == 0) {
            return (CodeLine){present->items[i], number};
        }
    }
    return (CodeLine){0};
}

CodeLine why_running_line(const CameraScripts *own, lua_State *lua)
{
    const SourceLine line = sandbox_current_line(sandbox_state(lua));
    return why_line_in_file(own, line.path, line.line);
}

/* Where the function that makes its view begins. One that overrides another stands behind a closure of C's, as its
 * first upvalue. */
static CodeLine first_line(const CameraScripts *own, const Script *script)
{
    const int hook = script->hooks[script->kind == FILE_SHAKE ? HOOK_SAMPLE : HOOK_UPDATE];
    if (!hook) {
        return (CodeLine){script_source(script), 0};
    }
    lua_State *lua = script->mod_state->sandbox->lua;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, hook);
    if (lua_iscfunction(lua, -1) && lua_getupvalue(lua, -1, 1)) {
        lua_remove(lua, -2);
    }
    lua_Debug function;
    if (!lua_isfunction(lua, -1)) {
        lua_pop(lua, 1);
    } else if (lua_getinfo(lua, ">S", &function) && function.source[0] == '@') {
        return why_line_in_file(own, function.source + 1, function.linedefined);
    }
    return (CodeLine){script_source(script), 0};
}

static void add_pose(Why *why, PoseNote note)
{
    PoseNote *added = ARRAY_PUSH(why->answer.allocator, &why->poses);
    why->out_of_memory = why->out_of_memory || !added;
    if (added) {
        *added = note;
    }
}

void why_note_start(CameraScripts *own, const Instance *mode, const Pose *pose)
{
    Why *why = own->why;
    for (uint32_t i = why->poses.count; i-- > 0;) {
        if (why->poses.items[i].instance == instance_index(own, mode)) {
            ARRAY_REMOVE(&why->poses, i);
        }
    }
    add_pose(why, (PoseNote){"start", instance_index(own, mode), true, 0, first_line(own, mode->script), *pose});
}

void why_note_stage(CameraScripts *own, const Instance *mode, const char *stage, CodeLine line, const Pose *pose)
{
    Why *why = own->why;
    PoseNote note = {stage, instance_index(own, mode), true, 0, line, *pose};
    uint32_t noted = 0;
    while (noted < why->poses.count && why->poses.items[why->poses.count - 1 - noted].instance == note.instance) {
        noted++;
    }
    /* Past the limit each takes the place of the last, so that the chain still ends at the mode's view. */
    if (noted > MOST_NOTED_STAGES) {
        note.skipped = why->poses.items[--why->poses.count].skipped + 1;
    }
    add_pose(why, note);
}

void why_note_step(CameraScripts *own, const Instance *instance, const char *step, const Pose *pose)
{
    const CodeLine line = instance && instance->script ? first_line(own, instance->script) : (CodeLine){0};
    add_pose(own->why, (PoseNote){step, instance ? instance_index(own, instance) : NO_INSTANCE, false, 0, line, *pose});
}

void why_note_adjustment(CameraScripts *own, CodeLine line)
{
    const AdjustmentList *made = &own->camera->commands.adjustments;
    AdjustNote *added = ARRAY_PUSH(own->why->answer.allocator, &own->why->adjustments);
    own->why->out_of_memory = own->why->out_of_memory || !added;
    if (added) {
        *added = (AdjustNote){made->count - 1, made->items[made->count - 1].rule, line};
    }
}
