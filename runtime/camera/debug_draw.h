/* The debug shapes of one frame. Drawing never fails: what finds no room is left out. */
#pragma once

#include "camera/pose.h"
#include "core/memory.h"
#include "math/vector.h"
#include "mooncam/collision.h"
#include "mooncam/inspect.h"

enum {
    COLOUR_CLEAR = 0x58D68D,
    COLOUR_BLOCKED = 0xFF5A4F,
    COLOUR_START = 0x4FC3F7,
    COLOUR_WANTED = 0xFFD54F,
    COLOUR_EYE = 0xFFFFFF,
    COLOUR_GUIDE = 0xB39DDB,
    COLOUR_DEAD_ZONE = 0xE91E63,
    COLOUR_SOFT_ZONE = 0x2E86FF
};

typedef struct DebugShape {
    mcam_debug_kind kind;
    vec3s from, to;
    float radius;
    uint32_t colour;
    mcam_body_id body;
    bool is_on_screen; /* its ends are in the units of pose_project, until debug_place_on_screen */
    char text[64];
} DebugShape;

typedef struct DebugDraw {
    uint32_t flags;
    const Allocator *allocator;
    ARRAY(DebugShape) shapes;
} DebugDraw;

void debug_line(DebugDraw *debug, vec3s from, vec3s to, uint32_t colour);
void debug_sphere(DebugDraw *debug, vec3s centre, float radius, uint32_t colour);
void debug_label(DebugDraw *debug, vec3s place, const char *text, uint32_t colour);

void debug_box(DebugDraw *debug, vec3s low, vec3s high, uint32_t colour);

/* A rectangle on the screen, which runs from -1 to 1. What reaches past an edge is drawn just inside it. */
void debug_screen_box(DebugDraw *debug, vec2s middle, vec2s half_size, uint32_t colour);

/* Puts what was drawn on the screen into space, just beyond the near plane of the frame's final view. */
void debug_place_on_screen(DebugDraw *debug, const Pose *view, float aspect);

/* A sweep: its clear part, its blocked part, and its sphere where it hit. */
void debug_sweep(DebugDraw *debug, vec3s from, vec3s to, float radius, const mcam_hit *hit);

/* An arm's start, and its wanted and real eye. */
void debug_arm(DebugDraw *debug, vec3s start, vec3s wanted, vec3s eye);
