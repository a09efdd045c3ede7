/* The names by which scripts and events may speak of what is in a level. */
#pragma once

#include "sim/level/level.h"

typedef ARRAY(const char *) NameList;

/* Those of the player and the NPCs and, if wanted, of the markers. They point into the level; free the list. */
NameList level_names(const Level *level, bool with_markers);

/* Null is left out. */
void name_list_add(NameList *list, const char *name);
