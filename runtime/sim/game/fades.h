/* How far each thing that hides the subject has faded. It is part of the game's state, so a seek shows what play did.
 */
#pragma once

#include "mooncam/camera.h"

enum { MAX_FADES = 32 };

typedef struct BodyFade {
    mcam_body_id body;
    float progress; /* from 0, solid, to 1 */
    bool hides;     /* in the last frame */
} BodyFade;

/* A zeroed one has nothing faded. */
typedef struct Fades {
    BodyFade items[MAX_FADES];
    uint32_t count;
} Fades;

/* Call it after the camera's update. At a cut, every fade is at its end at once. */
void fades_advance(Fades *fades, mcam_runtime *runtime, mcam_camera_id camera, float seconds, bool is_cut);

/* 1 for a body that has not faded. */
float fades_opacity(const Fades *fades, mcam_body_id body);
