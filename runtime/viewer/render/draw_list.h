/* The dynamic geometry of one frame: people, moving solids, explosions and debug volumes. */
#pragma once

#include "sim/game/game.h"
#include "viewer/render/shapes.h"
#include "viewer/render/viewport.h"

typedef enum DrawGroup {
    GROUP_SUBJECT, /* each view fades it by its own amount */
    GROUP_PEOPLE,
    GROUP_SOLIDS,
    GROUP_FLOOR,       /* an endless one, which casts no shadow */
    GROUP_TRANSLUCENT, /* translucent */
    GROUP_COUNT
} DrawGroup;

typedef struct DrawList {
    Shapes groups[GROUP_COUNT];
    Bounds *casters; /* an stb_ds array: where each thing that casts a shadow is */
    vec3s focus;     /* where shadows matter most */
} DrawList;

/* Leaves out people who are outside every viewport. `debug` adds what is invisible in play, such as triggers. */
void draw_list_build(DrawList *draw_list, const Game *game, const Viewport *viewports, size_t viewport_count,
                     bool debug);
void draw_list_free(DrawList *draw_list);

/* A volume that shows in debug views has this colour. */
#define COLOUR_CAMERA_ONLY 0x4DD2FFFFU
#define COLOUR_TRIGGER 0xFFB84DFFU
