#include "viewer/panels/scene.h"

#include "viewer/panels/gizmo.h"
#include "viewer/render/draw_list.h"

/* Metres from the eye. */
static const float LABEL_DISTANCE = 16;
static const float ACTOR_DISTANCE = 40;

/* A path or a volume is drawn when any of it is near. */
static bool is_near(const mcam_marker_def *marker, const Viewport *viewport)
{
    const vec3s eye = vec3_from_public(viewport->view.eye);
    for (uint32_t i = 0; marker->kind == MCAM_MARKER_PATH && i + 1 < marker->point_count + marker->closed; i++) {
        const vec3s from = vec3_from_public(marker->points[i]);
        const vec3s to = vec3_from_public(marker->points[(i + 1) % marker->point_count]);
        if (glms_vec3_distance(glms_vec3_center(from, to), eye) < LABEL_DISTANCE + glms_vec3_distance(from, to) / 2) {
            return true;
        }
    }
    const float reach = LABEL_DISTANCE + glms_vec3_norm(vec3_from_public(marker->half_size));
    return marker->kind != MCAM_MARKER_PATH && glms_vec3_distance(vec3_from_public(marker->position), eye) < reach;
}

void scene_draw_markers(const Game *game, const Viewport *viewport)
{
    const Frame *frame = game_frame(game, 0);
    const Viewport of_level = viewport_shifted(viewport, frame_shift_since(frame, NULL));
    for (uint32_t i = 0; i < game_level(game)->marker_count; i++) {
        const LevelMarker *marker = &game_level(game)->markers[i];
        if (!marker->is_replaced && is_near(&marker->def, &of_level)) {
            gizmo_marker(&of_level, &marker->def, COLOUR_TRIGGER);
        }
    }
    for (uint32_t i = 0; i < captured_end(frame->scene, THING_MARKER); i++) {
        const mcam_marker_def *marker = captured_marker(frame->scene, i);
        if (marker && is_near(marker, viewport)) {
            gizmo_marker(viewport, marker, COLOUR_TRIGGER);
        }
    }
}

static void draw_actor(const Viewport *viewport, const CapturedActor *actor, bool names_points)
{
    const mcam_actor_def *def = &actor->def;
    const Transform pose = {vec3_from_public(def->position), rotation_of(def->rotation)};
    const float cap = fminf(def->radius, def->height / 2);
    gizmo_capsule(viewport, vec3_raised(pose.position, cap), vec3_raised(pose.position, def->height - cap), def->radius,
                  colour_faded(COLOUR_ACCENT, 0.5F));
    if (def->name && def->name[0]) {
        gizmo_label(viewport, vec3_raised(pose.position, def->height + 0.45F), def->name, COLOUR_ACCENT);
    }
    for (uint32_t i = 0; i < actor->points.count; i++) {
        const vec3s point = transform_to_world(pose, vec3_from_public(actor->points.items[i].offset));
        gizmo_sphere(viewport, point, 0, COLOUR_WARNING);
        if (names_points) {
            gizmo_label(viewport, point, actor->points.items[i].name, COLOUR_WARNING);
        }
    }
}

void scene_draw_actors(const Game *game, const Viewport *viewport)
{
    const Frame *frame = game_frame(game, 0);
    for (uint32_t i = 0; i < captured_end(frame->scene, THING_ACTOR); i++) {
        const CapturedActor *actor = captured_actor(frame->scene, i);
        const float distance =
            actor ? glms_vec3_distance(vec3_from_public(actor->def.position), vec3_from_public(viewport->view.eye))
                  : INFINITY;
        if (actor && distance < ACTOR_DISTANCE) {
            draw_actor(viewport, actor, distance < LABEL_DISTANCE);
        }
    }
}

/* A whole level in one mesh has no outline worth seeing, so only shapes have one. */
void scene_draw_body(const Game *game, const Viewport *viewport, mcam_body_id body, Colour colour)
{
    const Frame *frame = game_frame(game, 0);
    const Solid *solid = level_find_solid(game_level(game), body);
    const CapturedBody *captured = captured_body(frame->scene, body.index);
    if (solid && solid->mesh.closed) {
        const Bounds bounds = mesh_bounds(&solid->mesh);
        const vec3s centre = transform_to_world(solid->pose, middle_of(bounds));
        gizmo_box(viewport, glms_vec3_add(centre, frame_shift_since(frame, NULL)), half_size_of(bounds),
                  solid->pose.rotation, colour);
    } else if (captured && same_body(captured->def.id, body) && captured->def.shape == MCAM_SHAPE_BOX) {
        const mcam_quat turn = captured->def.rotation;
        gizmo_box(viewport, vec3_from_public(captured->def.position), vec3_from_public(captured->def.half_size),
                  (versors){{turn.x, turn.y, turn.z, turn.w}}, colour);
    }
}
