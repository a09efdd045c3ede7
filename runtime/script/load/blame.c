/* Which file to give up when a script fails. The line that raised is not always the one that changed. */
#include "script/load/mod_state.h"

enum { MAX_SUSPECTS = 128 };

/* A file and all that it uses, nearest first. */
typedef struct Suspects {
    uint32_t count;
    Source *items[MAX_SUSPECTS];
} Suspects;

static void add_suspect(Suspects *suspects, Source *source)
{
    for (uint32_t i = 0; i < suspects->count; i++) {
        if (suspects->items[i] == source) {
            return;
        }
    }
    if (source_version(source) && suspects->count < MAX_SUSPECTS) {
        suspects->items[suspects->count++] = source;
    }
}

static void gather(const ModState *mod_state, Source *source, Suspects *suspects)
{
    suspects->count = 0;
    add_suspect(suspects, source);
    for (uint32_t i = 0; i < suspects->count; i++) {
        for (const Dependency *dependency = mod_state->dependencies; dependency; dependency = dependency->next) {
            if (dependency->from == suspects->items[i]) {
                add_suspect(suspects, dependency->found);
            }
        }
    }
}

void mod_state_mark_run(ModState *mod_state, Source *source)
{
    Suspects used;
    gather(mod_state, source, &used);
    for (uint32_t i = 0; i < used.count; i++) {
        source_version(used.items[i])->has_run = true;
    }
}

static bool is_named_in(const Source *source, const char *message)
{
    const PrintableText path = printable(source->path);
    const size_t length = strlen(path.text);
    return strncmp(message, path.text, length) == 0 && message[length] == ':';
}

/* Higher is likelier, and 0 is cleared. A later mod's file is here only as the parent of an earlier mod's script, which
 * worked without it; an earlier mod's file that has run is more likely misused than wrong. */
static int suspicion(const Source *suspect, const Source *script, const char *message)
{
    const bool is_named = is_named_in(suspect, message);
    const bool is_new_edit = source_has_fallback(suspect) && !source_version(suspect)->has_run;
    const bool is_own = suspect->order == script->order;
    if (is_named && (is_new_edit || suspect->order > script->order)) {
        return 6;
    }
    if (is_new_edit && suspect->order >= script->order) {
        return 5;
    }
    if (is_named && is_own && source_has_fallback(suspect)) {
        return 4;
    }
    if (suspect->order > script->order) {
        return 3;
    }
    if (is_named && is_own && suspect->kind != FILE_LIB) {
        return 2;
    }
    return suspect == script;
}

Source *mod_state_blame(ModState *mod_state, Source *source, const char *message)
{
    Source *failed = mod_state->depth > 0 ? mod_state->loading[mod_state->depth - 1] : source;
    mod_state->depth = 0;
    /* A file of an earlier mod loaded in its own state, so here it is this mod's doing. */
    failed = failed->order < source->order ? source : failed;
    Suspects suspects;
    gather(mod_state, failed, &suspects);
    Source *likeliest = source;
    int highest = 0;
    for (uint32_t i = 0; i < suspects.count; i++) {
        const int level = suspicion(suspects.items[i], failed, message);
        likeliest = level > highest ? suspects.items[i] : likeliest;
        highest = level > highest ? level : highest;
    }
    return likeliest;
}
