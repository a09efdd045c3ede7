#include "camera/debug_draw.h"

#include <string.h>

enum { MAX_SHAPES = 1024 };

static void add(DebugDraw *debug, DebugShape shape)
{
    DebugShape *added = debug->shapes.count < MAX_SHAPES ? ARRAY_PUSH(debug->allocator, &debug->shapes) : NULL;
    if (added) {
        *added = shape;
    }
}

void debug_line(DebugDraw *debug, vec3s from, vec3s to, uint32_t colour)
{
    add(debug, (DebugShape){.kind = MCAM_DEBUG_LINE, .from = from, .to = to, .colour = colour});
}

void debug_sphere(DebugDraw *debug, vec3s centre, float radius, uint32_t colour)
{
    add(debug, (DebugShape){.kind = MCAM_DEBUG_SPHERE, .from = centre, .radius = radius, .colour = colour});
}

void debug_label(DebugDraw *debug, vec3s place, const char *text, uint32_t colour)
{
    DebugShape shape = {.kind = MCAM_DEBUG_LABEL, .from = place, .colour = colour};
    size_t length = strlen(text);
    if (length >= sizeof shape.text) {
        length = sizeof shape.text - 1;
        while (length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80U) {
            length--;
        }
    }
    memcpy(shape.text, text, length);
    add(debug, shape);
}

void debug_sweep(DebugDraw *debug, vec3s from, vec3s to, float radius, const mcam_hit *hit)
{
    const vec3s stop = vec3_mix(from, to, hit->fraction);
    debug_line(debug, from, stop, COLOUR_CLEAR);
    if (hit->hit) {
        debug_line(debug, stop, to, COLOUR_BLOCKED);
        add(debug, (DebugShape){.kind = MCAM_DEBUG_SPHERE,
                                .from = stop,
                                .radius = fmaxf(radius, 0.03F),
                                .colour = COLOUR_BLOCKED,
                                .body = hit->body});
    }
}

void debug_arm(DebugDraw *debug, vec3s start, vec3s wanted, vec3s eye)
{
    debug_sphere(debug, start, 0.04F, COLOUR_START);
    debug_sphere(debug, wanted, 0.06F, COLOUR_WANTED);
    debug_sphere(debug, eye, 0.05F, COLOUR_EYE);
}
