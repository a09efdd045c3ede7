#include "script/load/names.h"

/* A script that makes up texts without end is not heard past this many. */
enum { MOST_SEEN = 512 };

bool names_is_new(NameChecks *checks, const Allocator *allocator, const char *role, const char *text)
{
    const uint32_t hash = name_hash(role) + name_hash(text);
    for (uint32_t i = 0; i < checks->seen.count; i++) {
        if (checks->seen.items[i] == hash) {
            return false;
        }
    }
    uint32_t *added = checks->seen.count < MOST_SEEN ? ARRAY_PUSH(allocator, &checks->seen) : NULL;
    if (added) {
        *added = hash;
    }
    return added != NULL;
}

bool names_has_action(const NameChecks *checks, const char *name, Suggestion *suggestion)
{
    static const char *const stock[] = {"jump", "climb", "sprint", "crouch", "aim", "fire", "die", "respawn"};
    suggestion_begin(suggestion, name);
    for (size_t i = 0; i < COUNT_OF(stock); i++) {
        if (strcmp(stock[i], name) == 0) {
            return true;
        }
        suggestion_offer(suggestion, stock[i]);
    }
    const Mod *mod = NULL;
    for (uint32_t i = 0; (mod = library_mod(checks->library, i)) != NULL && mod->loaded; i++) {
        for (uint32_t j = 0; j < mod->actions.count; j++) {
            if (strcmp(mod->actions.items[j].name, name) == 0) {
                return true;
            }
            suggestion_offer(suggestion, mod->actions.items[j].name);
        }
    }
    return false;
}

const char *names_meant_motion(const char *name)
{
    static const char *const stock[] = {"walk", "fall", "climb", "mantle", "climb_down", "vault", "hop"};
    const char *nearest = NULL;
    Suggestion suggestion;
    suggestion_begin(&suggestion, name);
    for (size_t i = 0; i < COUNT_OF(stock); i++) {
        if (strcmp(stock[i], name) == 0) {
            return NULL;
        }
        nearest = suggestion_offer(&suggestion, stock[i]) ? stock[i] : nearest;
    }
    const bool is_ing_form = nearest && strncmp(name, nearest, strlen(nearest) - 1) == 0 && strstr(name, "ing");
    /* Another first letter makes another word, as "wall" is beside "fall". */
    const bool is_slip = nearest && suggestion.distance <= 1 && name[0] != '\0' && (name[0] | ' ') == nearest[0];
    return is_slip || is_ing_form ? nearest : NULL;
}
