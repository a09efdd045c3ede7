#include "viewer/model/catalogue.h"

#include <stdio.h>
#include <stdlib.h>

#include "sim/fault.h"
#include "viewer/list.h"

static void add_event(Catalogue *catalogue, const char *type)
{
    /* Only the library may send these, when they really have happened. */
    if (strcmp(type, "teleport") == 0 || strcmp(type, "origin_shift") == 0 || strcmp(type, "sequence_ended") == 0) {
        return;
    }
    size_t place = 0;
    while (place < arrlenu(catalogue->events) && strcmp(catalogue->events[place], type) < 0) {
        place++;
    }
    if (place == arrlenu(catalogue->events) || strcmp(catalogue->events[place], type) != 0) {
        arrput(catalogue->events, NULL);
        char **slot = &catalogue->events[place];
        memmove(slot + 1, slot, (arrlenu(catalogue->events) - 1 - place) * sizeof *slot);
        *slot = must_copy(type);
    }
}

static void add_script(Catalogue *catalogue, const mcam_script_info *info)
{
    ListedScript script = {.kind = info->kind, .path = must_copy(info->path), .help = must_copy(info->help)};
    snprintf(script.name, sizeof script.name, "%s", info->name);
    snprintf(script.key, sizeof script.key, "%s", info->key);
    arrput(catalogue->scripts, script);
    for (uint32_t i = 0; info->on && info->on->type == MCAM_TABLE && i < info->on->as.table.count; i++) {
        add_event(catalogue, info->on->as.table.entries[i].as.string);
    }
}

static int compare_scripts(const void *left, const void *right)
{
    const ListedScript *a = left;
    const ListedScript *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->name, b->name);
}

void catalogue_read(Catalogue *catalogue, mcam_runtime *runtime)
{
    catalogue_free(catalogue);
    const mcam_script_info *info = NULL;
    for (uint32_t i = 0; (info = mcam_get_script(runtime, i)); i++) {
        if (info->usable && !info->replaced_by) {
            add_script(catalogue, info);
        }
    }
    if (!catalogue->scripts) {
        return;
    }
    qsort(catalogue->scripts, arrlenu(catalogue->scripts), sizeof(ListedScript), compare_scripts);
    for (size_t i = 0; i < arrlenu(catalogue->scripts); i++) {
        ListedScript *script = &catalogue->scripts[i];
        script->has_params = mcam_get_param(runtime, (mcam_camera_id){0}, script->key, 0) != NULL;
    }
}

void catalogue_free(Catalogue *catalogue)
{
    for (size_t i = 0; i < arrlenu(catalogue->scripts); i++) {
        free(catalogue->scripts[i].path);
        free(catalogue->scripts[i].help);
    }
    for (size_t i = 0; i < arrlenu(catalogue->events); i++) {
        free(catalogue->events[i]);
    }
    arrfree(catalogue->scripts);
    arrfree(catalogue->events);
}

const ListedScript *catalogue_find(const Catalogue *catalogue, const char *key)
{
    for (size_t i = 0; key && key[0] && i < arrlenu(catalogue->scripts); i++) {
        if (strcmp(catalogue->scripts[i].key, key) == 0) {
            return &catalogue->scripts[i];
        }
    }
    return NULL;
}
