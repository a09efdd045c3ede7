/* What a level's characters were read from. Each file is read once, however many of them use it. */
#pragma once

#include "sim/skeleton/cast.h"

typedef struct CastFile {
    char *path;
    char *stem;             /* its name, without folder or extension */
    Model *model;           /* or null, for a Lua file */
    const mcam_value *data; /* of a Lua file */
} CastFile;

typedef struct CastMember {
    const char *path;        /* of the file that has the table, or of the model when there is no table */
    const mcam_value *table; /* may be null */
    Character *character;
} CastMember;

typedef struct Cast {
    mcam_runtime *runtime;
    ARRAY(CastFile) files;
    ARRAY(CastMember) members;
    ARRAY(char *) notes;
} Cast;

/* Reads a model or a Lua file, unless that has been done, and has the level watch it. */
bool cast_open_file(Level *level, const char *path, CastFile *result, Fault *fault);

/* The same, for a model that a table names. */
bool cast_open_model(Level *level, const Fields *fields, const mcam_value *name, CastFile *result);

/* Reads a character's table. `file` has its model, or is null for a mannequin. */
bool character_read(Level *level, const Fields *fields, const CastFile *file, Character *character);
