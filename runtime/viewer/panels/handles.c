#include "viewer/panels/handles.h"

#include <cglm/struct/quat.h>

#include "viewer/list.h"
#include "viewer/panels/gizmo.h"

enum { MAX_HANDLES = 12, RING_SIDES = 32 };

/* Points. */
static const float ARROW_LENGTH = 70;
static const float RING_RADIUS = 46;
static const float REACH = 8;      /* within which the mouse is on something */
static const float LEAST_DRAG = 3; /* so that a click only selects */

/* Metres and degrees: without and with snapping. */
static const float LENGTH_STEPS[] = {0.001F, 0.25F};
static const float ANGLE_STEPS[] = {0.1F, 15};
static const float LEAST_SIDE = 0.05F;
static const float FARTHEST_DRAG = 500;

static const Colour AXIS_COLOURS[] = {0xFF6B6BFFU, 0x6BE07FFFU, 0x6B9BFFFFU};

typedef struct HandleList {
    Handle items[MAX_HANDLES];
    size_t count;
} HandleList;

static vec3s unit_axis(int dimension)
{
    vec3s axis = glms_vec3_zero();
    axis.raw[dimension] = 1;
    return axis;
}

static float metres_per_point(const Viewport *viewport, vec3s place)
{
    const vec3s offset = glms_vec3_sub(place, vec3_from_public(viewport->view.eye));
    const float depth = fmaxf(glms_vec3_dot(offset, vec3_from_public(viewport->view.forward)), 0.1F);
    return 2 * view_half_height(&viewport->view, depth) / viewport->area.height;
}

/* Those that are dots come first, since they lie on the others. */
static HandleList list_handles(MarkerEditor *editor)
{
    const MarkerDraft *draft = &editor->draft;
    const vec3s origin = *editor_position(editor);
    HandleList list = {{{HANDLE_SLIDE, origin, unit_axis(1), 0}}, 1};
    for (int face = 0; draft->kind == MCAM_MARKER_VOLUME && face < 6; face++) {
        const vec3s own = glms_vec3_scale(unit_axis(face % 3), face < 3 ? 1.0F : -1.0F);
        const vec3s outward = glms_quat_rotatev(rotation_of(draft->rotation), own);
        list.items[list.count++] =
            (Handle){HANDLE_FACE, vec3_along(origin, outward, draft->size.raw[face % 3] / 2), outward, face % 3};
    }
    for (int dimension = 0; dimension < 3; dimension++) {
        list.items[list.count++] = (Handle){HANDLE_ARROW, origin, unit_axis(dimension), dimension};
    }
    if (draft->kind != MCAM_MARKER_PATH) {
        list.items[list.count++] = (Handle){HANDLE_YAW, origin, unit_axis(1), 1};
    }
    if (draft->kind == MCAM_MARKER_POSE) {
        list.items[list.count++] = (Handle){HANDLE_PITCH, origin, right_of(draft->rotation.yaw), 0};
    }
    return list;
}

/* In points, and infinite when the segment is out of view. */
static float gap_to_segment(const Viewport *viewport, Spot mouse, vec3s from, vec3s to)
{
    Spot ends[2];
    if (!viewport_project_segment(viewport, from, to, ends)) {
        return INFINITY;
    }
    const Spot along = {ends[1].x - ends[0].x, ends[1].y - ends[0].y};
    const Spot offset = {mouse.x - ends[0].x, mouse.y - ends[0].y};
    const float share =
        glm_clamp_zo((offset.x * along.x + offset.y * along.y) / fmaxf(along.x * along.x + along.y * along.y, 1e-6F));
    return hypotf(offset.x - share * along.x, offset.y - share * along.y);
}

/* A handle's outline as a line of points, which for a dot is that point twice. Gives their count. */
static size_t outline(const Viewport *viewport, const Handle *handle, vec3s points[RING_SIDES + 1])
{
    const float scale = metres_per_point(viewport, handle->origin);
    if (handle->kind != HANDLE_YAW && handle->kind != HANDLE_PITCH) {
        points[0] = handle->origin;
        points[1] = vec3_along(handle->origin, handle->axis, handle->kind == HANDLE_ARROW ? ARROW_LENGTH * scale : 0);
        return 2;
    }
    const vec3s spoke = glms_vec3_scale(direction_across(handle->axis), RING_RADIUS * scale);
    for (size_t i = 0; i <= RING_SIDES; i++) {
        points[i] =
            glms_vec3_add(handle->origin, glms_vec3_rotate(spoke, 2 * GLM_PIf * (float)i / RING_SIDES, handle->axis));
    }
    return RING_SIDES + 1;
}

static Handle handle_under(const Viewport *viewport, const HandleList *list, Spot mouse)
{
    for (size_t i = 0; i < list->count; i++) {
        vec3s points[RING_SIDES + 1];
        for (size_t end = outline(viewport, &list->items[i], points); end-- > 1;) {
            if (gap_to_segment(viewport, mouse, points[end - 1], points[end]) < REACH) {
                return list->items[i];
            }
        }
    }
    return (Handle){0};
}

static void draw_dot(const Viewport *viewport, vec3s place, float radius, Colour colour)
{
    Spot spot;
    if (viewport_project(viewport, place, &spot)) {
        ui_draw_disc(spot, radius + 1.5F, COLOUR_PANEL);
        ui_draw_disc(spot, radius, colour);
    }
}

static void draw_handles(const Viewport *viewport, const HandleList *list, const Handle *lit)
{
    for (size_t i = list->count; i-- > 0;) {
        const Handle *handle = &list->items[i];
        const bool is_lit = handle->kind == lit->kind && glms_vec3_dot(handle->axis, lit->axis) > 0.9F;
        const Colour own = handle->kind == HANDLE_SLIDE ? COLOUR_TEXT : AXIS_COLOURS[handle->dimension];
        const Colour colour = is_lit ? COLOUR_WARNING : own;
        vec3s points[RING_SIDES + 1];
        const size_t count = outline(viewport, handle, points);
        for (size_t end = 1; end < count; end++) {
            gizmo_stroke(viewport, points[end - 1], points[end], handle->kind == HANDLE_ARROW ? 3 : 2, colour);
        }
        if (count == 2) {
            draw_dot(viewport, points[1], handle->kind == HANDLE_ARROW ? 3.5F : 5, colour);
        }
    }
}

/* Where the mouse's ray comes nearest to a handle's line, or meets its plane. False when it is seen too nearly edge on.
 */
static bool find_grip(const Viewport *viewport, const Handle *handle, Spot mouse, vec3s *grip)
{
    const vec3s eye = vec3_from_public(viewport->view.eye);
    const vec3s ray = viewport_ray(viewport, mouse);
    const vec3s offset = glms_vec3_sub(handle->origin, eye);
    const float slant = glms_vec3_dot(ray, handle->axis);
    const float height = glms_vec3_dot(offset, handle->axis);
    const bool is_line = handle->kind == HANDLE_ARROW || handle->kind == HANDLE_FACE;
    const float distance =
        is_line ? (glms_vec3_dot(offset, ray) - slant * height) / (1 - slant * slant) : height / slant;
    *grip =
        is_line ? vec3_along(handle->origin, handle->axis, distance * slant - height) : vec3_along(eye, ray, distance);
    return distance > 0 && glms_vec3_distance(*grip, handle->origin) < FARTHEST_DRAG;
}

static float stepped(float value, float step)
{
    return (float)rounded(roundf(value / step) * step);
}

static void drag(const Handles *handles, MarkerEditor *editor, vec3s grip, bool snaps)
{
    const Handle *handle = &handles->held;
    MarkerDraft *draft = &editor->draft;
    const vec3s from = glms_vec3_sub(handles->grip, handle->origin);
    const vec3s to = glms_vec3_sub(grip, handle->origin);
    const vec3s move = glms_vec3_sub(to, from);
    const float turn = glm_deg(atan2f(glms_vec3_dot(glms_vec3_cross(from, to), handle->axis), glms_vec3_dot(from, to)));
    if (handle->kind == HANDLE_YAW) {
        draft->rotation.yaw = stepped(remainderf(handles->rotation.yaw + turn, 360), ANGLE_STEPS[snaps]);
    } else if (handle->kind == HANDLE_PITCH) {
        draft->rotation.pitch = stepped(glm_clamp(handles->rotation.pitch + turn, -90, 90), ANGLE_STEPS[snaps]);
    } else if (handle->kind == HANDLE_FACE) {
        /* The opposite face stays where it is. */
        const float before = handles->size.raw[handle->dimension];
        const float after = fmaxf(stepped(before + glms_vec3_dot(move, handle->axis), LENGTH_STEPS[snaps]), LEAST_SIDE);
        draft->size.raw[handle->dimension] = after;
        draft->position = vec3_along(handles->position, handle->axis, (after - before) / 2);
    } else {
        for (int i = 0; i < 3; i++) {
            if (handle->kind == HANDLE_SLIDE ? i != 1 : i == handle->dimension) {
                editor_position(editor)->raw[i] = stepped(handles->position.raw[i] + move.raw[i], LENGTH_STEPS[snaps]);
            }
        }
    }
    editor->is_changed = true;
}

static uint32_t dot_count(const mcam_marker_def *def)
{
    return def->kind == MCAM_MARKER_PATH ? def->point_count : 1;
}

static vec3s dot_place(const mcam_marker_def *def, uint32_t index)
{
    return vec3_from_public(def->kind == MCAM_MARKER_PATH ? def->points[index] : def->position);
}

typedef struct MarkerDot {
    uint32_t marker, point;
    float gap; /* from the mouse, in points */
} MarkerDot;

static MarkerDot nearest_dot(const Viewport *viewport, const Level *level, Spot mouse)
{
    MarkerDot nearest = {UINT32_MAX, 0, INFINITY};
    for (uint32_t i = 0; i < level->marker_count; i++) {
        for (uint32_t point = 0; !level->markers[i].is_replaced && point < dot_count(&level->markers[i].def); point++) {
            const vec3s place = dot_place(&level->markers[i].def, point);
            const float gap = gap_to_segment(viewport, mouse, place, place);
            nearest = gap <= nearest.gap ? (MarkerDot){i, point, gap} : nearest;
        }
    }
    return nearest;
}

static void draw_marker(const Viewport *viewport, const mcam_marker_def *def, Colour colour)
{
    gizmo_marker(viewport, def, colour);
    for (uint32_t i = 0; i < dot_count(def); i++) {
        draw_dot(viewport, dot_place(def, i), 3.5F, colour);
    }
}

static void draw_markers(const Viewport *viewport, const MarkerEditor *editor, const Level *level)
{
    for (uint32_t i = 0; i < level->marker_count; i++) {
        if (!level->markers[i].is_replaced && !(editor->has_selection && i == editor->selected)) {
            const bool is_placed = i >= level->marker_count - level->placed.count;
            draw_marker(viewport, &level->markers[i].def, is_placed ? COLOUR_ACCENT : COLOUR_WARNING);
        }
    }
    if (editor->has_selection) {
        const mcam_marker_def draft = marker_draft_def(&editor->draft);
        draw_marker(viewport, &draft, COLOUR_TEXT);
    }
}

static void take_hold(Handles *handles, MarkerEditor *editor, const Viewport *viewport, Handle handle, Spot mouse)
{
    handles->held = find_grip(viewport, &handle, mouse, &handles->grip) ? handle : (Handle){0};
    handles->position = *editor_position(editor);
    handles->size = editor->draft.size;
    handles->rotation = editor->draft.rotation;
}

/* With the button up, or just pressed. Gives the handle that the mouse is on. */
static Handle hover(Handles *handles, MarkerEditor *editor, Playtest *playtest, const Viewport *viewport,
                    UiPointer pointer)
{
    const Level *level = game_level(playtest->playback.game);
    const HandleList list = editor_can_change(editor, level) ? list_handles(editor) : (HandleList){0};
    const MarkerDot dot = nearest_dot(viewport, level, pointer.spot);
    Handle handle = handle_under(viewport, &list, pointer.spot);
    /* Another marker's dot is picked through the arrows and rings. */
    const bool picks = dot.gap < REACH && handle.kind != HANDLE_SLIDE && handle.kind != HANDLE_FACE;
    handles->has_mouse = picks || handle.kind != HANDLE_NONE;
    if (pointer.left && picks) {
        editor_select(editor, playtest, dot.marker);
        editor->point = editor->has_selection ? dot.point : 0;
        handle = editor_can_change(editor, level) ? list_handles(editor).items[0] : (Handle){0};
    }
    if (pointer.left && handle.kind != HANDLE_NONE) {
        take_hold(handles, editor, viewport, handle, pointer.spot);
    }
    return picks && !pointer.left ? (Handle){0} : handle;
}

void handles_update(Handles *handles, MarkerEditor *editor, Playtest *playtest, const Viewport *viewport,
                    UiPointer pointer, bool snaps)
{
    const Level *level = game_level(playtest->playback.game);
    Handle lit = {0};
    if (!pointer.left || !editor->has_selection) {
        handles->held = (Handle){0};
    }
    if (!pointer.left || !handles->was_down) {
        handles->pressed_at = pointer.spot;
        handles->has_moved = handles->has_mouse = false;
        lit = pointer.present ? hover(handles, editor, playtest, viewport, pointer) : lit;
    } else if (handles->held.kind != HANDLE_NONE) {
        handles->has_moved |=
            hypotf(pointer.spot.x - handles->pressed_at.x, pointer.spot.y - handles->pressed_at.y) > LEAST_DRAG;
        vec3s grip;
        if (handles->has_moved && find_grip(viewport, &handles->held, pointer.spot, &grip)) {
            drag(handles, editor, grip, snaps);
        }
        lit = handles->held;
    }
    handles->was_down = pointer.left;

    ui_push_clip(viewport->area);
    draw_markers(viewport, editor, level);
    if (editor_can_change(editor, level)) {
        const HandleList list = list_handles(editor);
        draw_handles(viewport, &list, &lit);
    }
    ui_pop_clip();
}
