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

void debug_box(DebugDraw *debug, vec3s low, vec3s high, uint32_t colour)
{
    for (unsigned edge = 0; edge < 12; edge++) {
        const unsigned axis = edge / 4;
        vec3s from = low;
        from.raw[(axis + 1) % 3] = (edge & 1U ? high : low).raw[(axis + 1) % 3];
        from.raw[(axis + 2) % 3] = (edge & 2U ? high : low).raw[(axis + 2) % 3];
        vec3s to = from;
        to.raw[axis] = high.raw[axis];
        debug_line(debug, from, to, colour);
    }
}

void debug_screen_box(DebugDraw *debug, vec2s middle, vec2s half_size, uint32_t colour)
{
    const float edge = 0.995F;
    vec3s corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = vec3_make(glm_clamp(middle.x + (i == 1 || i == 2 ? half_size.x : -half_size.x), -edge, edge),
                               glm_clamp(middle.y + (i >= 2 ? half_size.y : -half_size.y), -edge, edge), 0);
    }
    for (int i = 0; i < 4; i++) {
        add(debug,
            (DebugShape){MCAM_DEBUG_LINE, corners[i], corners[(i + 1) % 4], .colour = colour, .is_on_screen = true});
    }
}

static vec3s unproject(const Pose *view, float aspect, vec3s on_screen)
{
    const Basis basis = basis_from_angles(view->rotation);
    const float depth = 2 * view->lens.near_plane;
    const float high = lens_half_height(&view->lens, depth);
    return glms_vec3_add(view->eye,
                         basis_to_world(&basis, vec3_make(on_screen.x * high * aspect, on_screen.y * high, -depth)));
}

void debug_place_on_screen(DebugDraw *debug, const Pose *view, float aspect)
{
    for (uint32_t i = 0; i < debug->shapes.count; i++) {
        DebugShape *shape = &debug->shapes.items[i];
        if (shape->is_on_screen) {
            shape->from = unproject(view, aspect, shape->from);
            shape->to = unproject(view, aspect, shape->to);
            shape->is_on_screen = false;
        }
    }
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
