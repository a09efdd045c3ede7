/* What a capture's scene adds to a frame's picture: its bodies, and a figure for each actor that has none to show. */
#pragma once

#include "sim/game/capture/solids.h"
#include "sim/game/game.h"

typedef struct DrawnBody {
    mcam_body_id id;
    uint32_t mesh; /* among the scene's meshes */
    mat4s transform;
    uint32_t colour; /* 0xRRGGBB */
    bool moves;
    bool is_unseen; /* but in debug views */
} DrawnBody;

typedef struct DrawnActor {
    Pawn pawn;
    uint32_t colour; /* 0xRRGGBB */
} DrawnActor;

/* A zeroed one is empty. It points to nothing of the game's, so it can be drawn while that seeks. */
typedef struct DrawnScene {
    BodyMeshes meshes;
    DrawnBody *bodies;     /* an stb_ds array */
    DrawnActor *actors;    /* an stb_ds array */
    uint64_t still_digest; /* changes with the shift, or any body that is seen and does not move */
    vec3s shift;           /* to add to the level's places */
    vec3s grid_origin;     /* a place near zero that the level's grid has a corner at */
} DrawnScene;

/* With no capture, it is left empty. */
void drawn_scene_build(DrawnScene *drawn, const Frame *frame);

/* Leaves it empty. */
void drawn_scene_free(DrawnScene *drawn);
