/* The sun's shadow map. Static geometry is drawn once; in each frame only the patches under moving things are cleared
 * and drawn again. In a large level it follows the subject, in jumps. */
#pragma once

#include "viewer/render/shaders.h"

typedef struct Patch {
    int left, bottom, right, top; /* texels */
} Patch;

typedef struct Shadow {
    int size;                             /* texels a side */
    GLuint texture, target;               /* what surfaces read */
    GLuint static_texture, static_target; /* static geometry alone: a texture and its framebuffer */
    Patch *dirty;                         /* an stb_ds array: where `texture` differs from that */

    bool drawn;
    bool follows;
    vec3s centre;
    float reach; /* metres from its centre to its edge */
    mat4s to_clip;
} Shadow;

Shadow shadow_create(int size);
void shadow_destroy(Shadow *shadow);

/* True when static geometry, whose bounds are `level`, must be drawn anew. Its map is then bound and empty. */
bool shadow_begin(Shadow *shadow, const Upright *upright, Bounds level, vec3s focus);

/* Leaves the map bound and holding static geometry alone, ready for what moves. */
void shadow_clear_dirty(Shadow *shadow);

/* Notes that something within these bounds is drawn into it in this frame. */
void shadow_mark_dirty(Shadow *shadow, Bounds bounds);
void shadow_end(void);
