/* The runtime's scripts and params, as panels need to list and name them. */
#pragma once

#include "mooncam/mooncam.h"

/* Room for KIND/SCRIPT, and for KIND/SCRIPT.PARAM. */
enum { SCRIPT_KEY_SIZE = MCAM_MAX_NAME + 16, PARAM_KEY_SIZE = SCRIPT_KEY_SIZE + MCAM_MAX_NAME + 2 };

typedef char NameText[MCAM_MAX_NAME + 1];

typedef struct ListedScript {
    mcam_script_kind kind;
    NameText name;
    char key[SCRIPT_KEY_SIZE]; /* what the library's param calls know it by */
    char *path, *help;
    bool has_params;
} ListedScript;

/* The active scripts, without those that are replaced or never loaded. */
typedef struct Catalogue {
    ListedScript *scripts; /* an stb_ds array, by kind and then by name */
    char **events;         /* an stb_ds array: the event types that they handle, in order */
} Catalogue;

/* Call again when scripts change. */
void catalogue_read(Catalogue *catalogue, mcam_runtime *runtime);
void catalogue_free(Catalogue *catalogue);

/* Null when there is none. A mode's key is its name. */
const ListedScript *catalogue_find(const Catalogue *catalogue, const char *key);
