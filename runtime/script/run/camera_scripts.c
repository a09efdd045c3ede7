#include "script/run/camera_scripts.h"

#include "math/random.h"
#include "script/run/self.h"

void camera_scripts_init(CameraScripts *own, Scripts *scripts, CameraState *camera, FrameScratch *scratch)
{
    *own = (CameraScripts){scripts, camera, scratch, .next = scripts->cameras, .link = &scripts->cameras};
    if (own->next) {
        own->next->link = &own->next;
    }
    scripts->cameras = own;
}

/* Until a script has run, its state may be anything. */
static uint64_t wake_bits_at_start(const Script *script)
{
    return script ? when_wake_bits(&script->when, script->when.reads_state) : 0;
}

bool instance_take(CameraScripts *own, FileKind kind, const Name *name, uint64_t variant, uint32_t *index)
{
    *index = 0;
    while (*index < own->instances.count && instance_at(own, *index)->is_used) {
        ++*index;
    }
    if (*index == own->instances.count) {
        Instance *added = ARRAY_PUSH(own->scripts->allocator, &own->instances);
        if (!added) {
            return false;
        }
        *added = (Instance){0};
    }
    Instance *instance = instance_at(own, *index);
    const uint64_t seed = random_branch(random_branch(own->camera->seed, (uint64_t)kind << 32U | name->hash), variant);
    Script *script = scripts_find(own->scripts, kind, name->text);
    *instance = (Instance){.script = script,
                           .wake_bits = wake_bits_at_start(script),
                           .is_used = true,
                           .random = seed,
                           .slots = instance->slots,
                           .args = instance->args,
                           .seed = seed,
                           .key = kind == FILE_MODE ? (uint32_t)variant : 0,
                           .kind = kind,
                           .name = *name};
    return true;
}

/* An unused instance keeps its arrays, so that steady play allocates nothing. */
void instance_release(Instance *instance)
{
    self_release(instance);
    slots_forget(&instance->slots);
    instance->args.value = NULL;
    instance->script = NULL;
    instance->is_used = false;
}

bool instance_set_args(Instance *instance, const Allocator *allocator, const mcam_value *args)
{
    if (args == instance->args.value || value_equal(args, instance->args.value)) {
        return true;
    }
    instance->has_args = false;
    return value_box_store(&instance->args, allocator, args);
}

void camera_scripts_clear(CameraScripts *own)
{
    for (uint32_t i = 0; i < own->instances.count; i++) {
        instance_release(instance_at(own, i));
    }
    own->rules.count = own->layers.count = own->faults.count = 0;
    overrides_free(&own->set, own->scripts->allocator);
}

void camera_scripts_free(CameraScripts *own)
{
    const Allocator *allocator = own->scripts->allocator;
    camera_scripts_clear(own);
    for (uint32_t i = 0; i < own->instances.count; i++) {
        ARRAY_FREE(allocator, &instance_at(own, i)->slots.slots);
        value_box_free(&instance_at(own, i)->args, allocator);
    }
    ARRAY_FREE(allocator, &own->instances);
    ARRAY_FREE(allocator, &own->rules);
    ARRAY_FREE(allocator, &own->layers);
    ARRAY_FREE(allocator, &own->faults);
    *own->link = own->next;
    if (own->next) {
        own->next->link = own->link;
    }
}

static mcam_status copy_instance(Instance *to, const Allocator *allocator, const Instance *from, Error *error)
{
    const Slots slots = to->slots;
    const ValueBox args = to->args;
    *to = *from;
    to->slots = slots;
    to->args = args;
    to->self = to->values = 0;
    if (!slots_copy(&to->slots, allocator, &from->slots) || !value_box_store(&to->args, allocator, from->args.value)) {
        return error_no_memory(error);
    }
    return self_copy(to, from, error);
}

mcam_status camera_scripts_copy(CameraScripts *to, const CameraScripts *from, Error *error)
{
    const Allocator *allocator = to->scripts->allocator;
    to->generation = from->generation;
    to->settings_are_adjusted = from->settings_are_adjusted;
    to->has_changed = from->has_changed;
    if (!ARRAY_RESERVE(allocator, &to->instances, from->instances.count) ||
        !ARRAY_COPY(allocator, &to->rules, &from->rules) || !ARRAY_COPY(allocator, &to->layers, &from->layers) ||
        !ARRAY_COPY(allocator, &to->faults, &from->faults)) {
        return error_no_memory(error);
    }
    while (to->instances.count < from->instances.count) {
        to->instances.items[to->instances.count++] = (Instance){0};
    }
    mcam_status status = MCAM_OK;
    for (uint32_t i = 0; i < from->instances.count && status == MCAM_OK; i++) {
        status = copy_instance(instance_at(to, i), allocator, instance_at(from, i), error);
    }
    for (uint32_t i = 0; i < from->set.count && status == MCAM_OK; i++) {
        status = overrides_add(&to->set, allocator, &from->set.items[i]) ? MCAM_OK : error_no_memory(error);
    }
    /* The settings may point at a string that `from` had set. */
    to->params_version = from->set.count > 0 ? 0 : from->params_version;
    return status;
}

void camera_scripts_swap(CameraScripts *a, CameraScripts *b)
{
    const size_t first = offsetof(CameraScripts, instances);
    memory_swap((char *)a + first, (char *)b + first, sizeof *a - first);
}

bool camera_scripts_migrate(CameraScripts *own)
{
    bool is_whole = true;
    for (uint32_t i = 0; i < own->instances.count; i++) {
        Instance *instance = instance_at(own, i);
        Script *script = instance->is_used ? scripts_find(own->scripts, instance->kind, instance->name.text) : NULL;
        if (script == instance->script) {
            continue;
        }
        if (instance->had_effect && instance->script && (!script || script->digest != instance->script->digest)) {
            own->has_changed = true;
        }
        instance->wake_bits = wake_bits_at_start(script);
        is_whole = self_migrate(instance, script) && is_whole;
    }
    return is_whole;
}

/* Puts an instance of each active script at the front of the list, in order, and releases the rest. */
static bool sync_list(CameraScripts *own, FileKind kind, InstanceList *list)
{
    const ScriptList *active = &own->scripts->active[kind];
    uint32_t placed = 0;
    for (uint32_t i = 0; i < active->count; i++) {
        const Script *script = active->items[i];
        if (!script->hooks[HOOK_UPDATE] && !script->handlers) {
            continue;
        }
        uint32_t found = placed;
        while (found < list->count && instance_at(own, list->items[found])->script != script) {
            found++;
        }
        if (found == list->count) {
            if (!ARRAY_RESERVE(own->scripts->allocator, list, (size_t)found + 1) ||
                !instance_take(own, kind, &script_source(script)->name, 0, &list->items[found])) {
                return false;
            }
            list->count++;
        }
        const uint32_t instance = list->items[found];
        list->items[found] = list->items[placed];
        list->items[placed++] = instance;
    }
    while (list->count > placed) {
        instance_release(instance_at(own, list->items[--list->count]));
    }
    return true;
}

bool camera_scripts_sync(CameraScripts *own)
{
    if (own->generation != own->scripts->generation) {
        if (!sync_list(own, FILE_RULE, &own->rules) || !sync_list(own, FILE_LAYER, &own->layers)) {
            return false;
        }
        own->generation = own->scripts->generation;
    }
    return true;
}

void camera_scripts_shift(CameraScripts *own, vec3s offset)
{
    for (uint32_t i = 0; i < own->instances.count; i++) {
        slots_shift(&instance_at(own, i)->slots, offset);
    }
}

void camera_scripts_settle(CameraScripts *own, FileKind kind)
{
    for (uint32_t i = 0; i < own->instances.count; i++) {
        if (instance_at(own, i)->kind == kind) {
            slots_forget(&instance_at(own, i)->slots);
        }
    }
}

void camera_scripts_prefetch(const CameraScripts *own)
{
    for (uint32_t i = 0; i < own->instances.count; i++) {
        memory_fetch_early(instance_at(own, i), CACHE_LINE);
    }
    const ModeEntry *top = stack_top(&own->camera->stack);
    if (top) {
        const Instance *mode = instance_at(own, top->instance);
        memory_fetch_early(mode, offsetof(Instance, seed));
        memory_fetch_early(mode->slots.slots.items, mode->slots.slots.count * sizeof(Slot));
    }
}
