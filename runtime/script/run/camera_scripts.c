/* Which rules and layers a camera has. */
#include "script/run/instance.h"

static void release_all(const Allocator *allocator, InstanceList *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        instance_release(list->items[i]);
    }
    ARRAY_FREE(allocator, list);
}

void crew_free(CameraScripts *crew)
{
    release_all(crew->scripts->allocator, &crew->rules);
    release_all(crew->scripts->allocator, &crew->layers);
    overrides_free(&crew->set, crew->scripts->allocator);
}

void crew_fetch_early(const CameraScripts *crew)
{
    for (uint32_t i = 0; i < crew->rules.count; i++) {
        memory_fetch_early(crew->rules.items[i], CACHE_LINE);
    }
    for (uint32_t i = 0; i < crew->layers.count; i++) {
        memory_fetch_early(crew->layers.items[i], CACHE_LINE);
    }
    const ModeEntry *top = stack_top(&crew->camera->stack);
    if (top) {
        memory_fetch_early(top, offsetof(ModeEntry, view.channels));
        memory_fetch_early(top->instance, offsetof(Instance, adjusted));
        const Slots *slots = &top->instance->slots;
        memory_fetch_early(slots->slots.items, slots->slots.count * sizeof(Slot));
    }
}

/* Puts an instance of each script in force at the front of the list, in order, and lets the rest go. */
static bool muster(CameraScripts *crew, FileKind kind, InstanceList *list)
{
    const ScriptList *active = &crew->scripts->active[kind];
    uint32_t placed = 0;
    for (uint32_t i = 0; i < active->count; i++) {
        const Script *script = active->items[i];
        if (!script->hooks[HOOK_UPDATE] && !script->handlers) {
            continue;
        }
        uint32_t found = placed;
        while (found < list->count && list->items[found]->script != script) {
            found++;
        }
        if (found == list->count) {
            Instance *added = ARRAY_RESERVE(crew->scripts->allocator, list, (size_t)list->count + 1)
                                  ? instance_take(crew, kind, &script_source(script)->name, 0)
                                  : NULL;
            if (!added) {
                return false;
            }
            list->items[list->count++] = added;
        }
        Instance *instance = list->items[found];
        list->items[found] = list->items[placed];
        list->items[placed++] = instance;
    }
    while (list->count > placed) {
        instance_release(list->items[--list->count]);
    }
    return true;
}

bool crew_muster(CameraScripts *crew)
{
    if (crew->generation != crew->scripts->generation) {
        if (!muster(crew, FILE_RULE, &crew->rules) || !muster(crew, FILE_LAYER, &crew->layers)) {
            return false;
        }
        crew->generation = crew->scripts->generation;
    }
    return true;
}
