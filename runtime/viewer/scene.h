/* All that moves in one frame of the game, as shapes. */
#pragma once

#include "sim/game.h"
#include "viewer/lens.h"
#include "viewer/shapes.h"

typedef enum Group {
    GROUP_SUBJECT, /* each view fades it by its own amount */
    GROUP_PEOPLE,
    GROUP_SOLIDS,
    GROUP_FLOOR, /* an endless one, which casts no shadow */
    GROUP_GLASS, /* translucent */
    GROUP_COUNT
} Group;

typedef struct Scene {
    Shapes groups[GROUP_COUNT];
    Bounds *casters; /* an stb_ds array: where each thing that casts a shadow is */
    vec3s focus;     /* where shadows matter most */
} Scene;

/* Leaves out people whom none of the lenses can see. `debug` adds what is unseen in play, such as triggers. */
void scene_build(Scene *scene, mcam_runtime *runtime, const Game *game, const Lens *lenses, size_t lens_count,
                 bool debug);
void scene_free(Scene *scene);

/* A volume that shows in debug views has this colour. */
#define COLOUR_CAMERA_ONLY 0x4DD2FFFFU
#define COLOUR_TRIGGER 0xFFB84DFFU
