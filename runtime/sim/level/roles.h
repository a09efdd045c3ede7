/* What each node of a mesh file is to a level, going by its name and its properties. The rules are in docs/levels.md.
 */
#pragma once

#include "sim/level/level.h"

typedef enum NodeKind {
    NODE_UNUSED,   /* a group, a bone or a light */
    NODE_SKIPPED,  /* with all under it */
    NODE_MESH,     /* drawn */
    NODE_STAND_IN, /* collides unseen */
    NODE_SPAWN,
    NODE_POSE,
    NODE_VOLUME,
    NODE_PATH
} NodeKind;

typedef enum Collider {
    COLLIDER_NONE,
    COLLIDER_TRIANGLES,
    COLLIDER_HULL,
    COLLIDER_HULLS, /* one for each piece of the mesh that touches no other */
    COLLIDER_COUNT
} Collider;

/* An exporter may split one object into a node and a child that holds its mesh or camera. That child's role has the
 * object's name and properties. */
typedef struct NodeRole {
    NodeKind kind;
    Collider collider;
    mcam_tags tags;
    const char *name;
    json_t *properties; /* or null */
} NodeRole;

typedef struct LevelModel {
    char *path;
    const Model *model;
    NodeRole *roles;     /* one for each node */
    json_t *tag_bits;    /* an object that gives the bit of each tag in use */
    bool has_z_up_nodes; /* an empty's own up is +Z and its front +Y, as in Blender */
} LevelModel;

/* What cannot be used is a warning of the level's. */
LevelModel roles_assign(Level *level, const Model *model, ModelSource source);
void roles_free(LevelModel *file);
