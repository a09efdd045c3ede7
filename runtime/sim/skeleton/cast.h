/* The characters that a level or the command line gives to the player and the NPCs. The format is in
 * scripts/types/characters.lua. */
#pragma once

#include "sim/level/fields.h"
#include "sim/level/level.h"
#include "sim/skeleton/skeleton.h"

/* Another file's model, carried on a bone. */
typedef struct Attachment {
    const Model *model;
    uint32_t bone;
    mat4s place; /* in the bone's frame */
} Attachment;

typedef struct Character {
    const char *path;  /* of its model; null for a mannequin */
    float height;      /* metres; 0 when it gives none */
    Skeleton skeleton; /* of its model */
    bool *hidden;      /* for each node */
    ARRAY(Attachment) attachments;
    ARRAY(Clip *) borrowed_clips; /* from other files */
} Character;

/* Reads the field `character`, if there is one. The level owns the result, and shares it between equal fields. */
bool cast_read_field(Level *level, const Fields *fields, const Character **result);

/* The same, from a model or from a Lua file that returns the table. */
bool cast_read_file(Level *level, const char *path, const Character **result, Fault *fault);

/* Whether a string ends as a model's or a Lua file's path does, where a clip's name or a note would not. */
bool is_character_path(const char *text);

/* Null is allowed. */
void cast_destroy(struct Cast *cast);

/* A message for the user about what was found in each model, from index 0 until null. */
const char *cast_note(const struct Cast *cast, uint32_t index);

/* Null when there is no character, or it is a mannequin. */
static inline const Skeleton *character_skeleton(const Character *character)
{
    return character && character->path ? &character->skeleton : NULL;
}
