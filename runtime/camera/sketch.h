/* The debug shapes of one frame. Drawing never fails: what finds no room is left out. */
#pragma once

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
    COLOUR_GUIDE = 0xB39DDB
};

typedef struct SketchShape {
    mcam_debug_kind kind;
    vec3s from, to;
    float radius;
    uint32_t colour;
    mcam_body_id body;
    char text[64];
} SketchShape;

typedef struct Sketch {
    uint32_t flags;
    const Allocator *allocator;
    ARRAY(SketchShape) shapes;
} Sketch;

void sketch_line(Sketch *sketch, vec3s from, vec3s to, uint32_t colour);
void sketch_sphere(Sketch *sketch, vec3s centre, float radius, uint32_t colour);
void sketch_label(Sketch *sketch, vec3s place, const char *text, uint32_t colour);

/* A sweep: its clear part, its blocked part, and its sphere where it hit. */
void sketch_sweep(Sketch *sketch, vec3s from, vec3s to, float radius, const mcam_hit *hit);

/* An arm's start, and its wanted and real eye. */
void sketch_arm(Sketch *sketch, vec3s start, vec3s wanted, vec3s eye);
