/* The sun's shadow map. The backdrop is drawn into it once; in each frame only the patches under what moves are wiped
 * and drawn again. In a large level it follows the subject, in strides. */
#pragma once

#include "viewer/render/backdrop.h"

typedef struct Patch {
    int left, bottom, right, top; /* texels */
} Patch;

typedef struct Shadow {
    int size;                 /* texels a side */
    GLuint texture, target;   /* what surfaces read */
    GLuint still, still_copy; /* the backdrop alone: a texture and its framebuffer */
    Patch *spoiled;           /* an stb_ds array: where `texture` differs from that */

    bool drawn;
    bool follows;
    vec3s centre;
    float reach; /* metres from its centre to its edge */
    mat4s to_clip;
} Shadow;

Shadow shadow_create(int size);
void shadow_destroy(Shadow *shadow);

/* Leaves the map bound and holding the backdrop alone, with the depth program in use, ready for what moves. */
void shadow_begin(Shadow *shadow, GLuint program, const Backdrop *backdrop, vec3s focus);

/* Notes that something within these bounds is drawn into it in this frame. */
void shadow_spoil(Shadow *shadow, Bounds bounds);
void shadow_end(void);
