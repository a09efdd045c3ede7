/* All that moves in one frame of the game, as shapes. */
#pragma once

#include "sim/game/game.h"
#include "viewer/render/shapes.h"
#include "viewer/render/viewport.h"

typedef enum DrawGroup {
    GROUP_SUBJECT, /* each view fades it by its own amount */
    GROUP_PEOPLE,
    GROUP_SOLIDS,
    GROUP_FLOOR, /* an endless one, which casts no shadow */
    GROUP_GLASS, /* translucent */
    GROUP_COUNT
} DrawGroup;

typedef struct DrawList {
    Shapes groups[GROUP_COUNT];
    Bounds *casters; /* an stb_ds array: where each thing that casts a shadow is */
    vec3s focus;     /* where shadows matter most */
} DrawList;

/* Leaves out people whom none of the lenses can see. `debug` adds what is unseen in play, such as triggers. */
void scene_build(DrawList *scene, mcam_runtime *runtime, const Game *game, const Viewport *lenses, size_t lens_count,
                 bool debug);
void scene_free(DrawList *scene);

/* A volume that shows in debug views has this colour. */
#define COLOUR_CAMERA_ONLY 0x4DD2FFFFU
#define COLOUR_TRIGGER 0xFFB84DFFU
