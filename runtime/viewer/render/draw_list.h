/* The dynamic geometry of one frame: people, where the solids are, explosions and debug volumes. */
#pragma once

#include "sim/game/game.h"
#include "sim/model/model.h"
#include "viewer/render/drawn_scene.h"
#include "viewer/render/shapes.h"
#include "viewer/render/viewport.h"

typedef enum DrawGroup {
    GROUP_SUBJECT, /* each view fades it by its own amount */
    GROUP_PEOPLE,
    GROUP_FLOOR,       /* an endless one, which casts no shadow */
    GROUP_TRANSLUCENT, /* explosions and debug volumes */
    GROUP_COUNT
} DrawGroup;

/* One node's mesh of a posed model. */
typedef struct PosedMesh {
    const Model *model;
    uint32_t mesh;
    DrawGroup group;
    uint32_t dye;                      /* 0xRRGGBB, which multiplies its colours */
    mat4s transform;                   /* to the world, for the parts that have no joints */
    uint32_t first_joint, joint_count; /* in the list's joints; none when it is rigid */
} PosedMesh;

typedef struct DrawList {
    Transform *solids; /* an stb_ds array, with the pose of each of the level's */
    DrawnScene scene;
    Shapes groups[GROUP_COUNT];
    PosedMesh *meshes; /* an stb_ds array */
    mat4s *joints;     /* an stb_ds array: from a skinned mesh's own space to the world */
    Bounds *casters;   /* an stb_ds array: where each of the shapes that cast a shadow is */
    vec3s focus;       /* where shadows matter most */
    bool shows_unseen; /* camera-only solids and collision stand-ins */
} DrawList;

/* Leaves out people who are outside every viewport. `debug` adds what is invisible in play, such as triggers. */
void draw_list_build(DrawList *draw_list, const Game *game, const Viewport *viewports, size_t viewport_count,
                     bool debug);

/* Forgets the game that it was built from. */
void draw_list_clear(DrawList *draw_list);
void draw_list_free(DrawList *draw_list);

/* A volume that shows in debug views has this colour. */
#define COLOUR_CAMERA_ONLY 0x4DD2FFFFU
#define COLOUR_STAND_IN 0x5CE07AFFU
#define COLOUR_TRIGGER 0xFFB84DFFU
#define VOLUME_OPACITY 0.2F
