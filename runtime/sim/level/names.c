#include "sim/level/names.h"

void name_list_add(NameList *list, const char *name)
{
    if (name) {
        *MUST_PUSH(list) = name;
    }
}

NameList level_names(const Level *level, bool with_markers)
{
    NameList names = {0};
    name_list_add(&names, "subject");
    name_list_add(&names, "player");
    for (uint32_t i = 0; i < level->npc_count; i++) {
        name_list_add(&names, level->npcs[i].name);
    }
    for (uint32_t i = 0; with_markers && i < level->marker_count; i++) {
        name_list_add(&names, level->markers[i].def.name);
    }
    return names;
}
