#include "camera/sketch.h"

#include <string.h>

enum { MAX_SHAPES = 1024 };

static void add(Sketch *sketch, SketchShape shape)
{
    SketchShape *added = sketch->shapes.count < MAX_SHAPES ? ARRAY_PUSH(sketch->allocator, &sketch->shapes) : NULL;
    if (added) {
        *added = shape;
    }
}

void sketch_line(Sketch *sketch, vec3s from, vec3s to, uint32_t colour)
{
    add(sketch, (SketchShape){.kind = MCAM_DEBUG_LINE, .from = from, .to = to, .colour = colour});
}

void sketch_sphere(Sketch *sketch, vec3s centre, float radius, uint32_t colour)
{
    add(sketch, (SketchShape){.kind = MCAM_DEBUG_SPHERE, .from = centre, .radius = radius, .colour = colour});
}

void sketch_label(Sketch *sketch, vec3s place, const char *text, uint32_t colour)
{
    SketchShape shape = {.kind = MCAM_DEBUG_LABEL, .from = place, .colour = colour};
    size_t length = strlen(text);
    if (length >= sizeof shape.text) {
        length = sizeof shape.text - 1;
        while (length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80U) {
            length--;
        }
    }
    memcpy(shape.text, text, length);
    add(sketch, shape);
}

void sketch_sweep(Sketch *sketch, vec3s from, vec3s to, float radius, const mcam_hit *hit)
{
    const vec3s stop = vec3_mix(from, to, hit->fraction);
    sketch_line(sketch, from, stop, COLOUR_CLEAR);
    if (hit->hit) {
        sketch_line(sketch, stop, to, COLOUR_BLOCKED);
        add(sketch, (SketchShape){.kind = MCAM_DEBUG_SPHERE,
                                  .from = stop,
                                  .radius = fmaxf(radius, 0.03F),
                                  .colour = COLOUR_BLOCKED,
                                  .body = hit->body});
    }
}

void sketch_arm(Sketch *sketch, vec3s start, vec3s wanted, vec3s eye)
{
    sketch_sphere(sketch, start, 0.04F, COLOUR_START);
    sketch_sphere(sketch, wanted, 0.06F, COLOUR_WANTED);
    sketch_sphere(sketch, eye, 0.05F, COLOUR_EYE);
}
