#include "viewer/render/drawn_scene.h"

#include <cglm/struct/affine.h>
#include <stdlib.h>

#include "core/digest.h"
#include "viewer/list.h"
#include "viewer/render/draw_list.h"

static const uint32_t MOVER_COLOUR = 0xD9A65BU;
static const uint32_t OCCLUDER_COLOUR = 0x7FA86AU;
static const uint32_t PAWN_COLOUR = 0x5B8FD9U;
static const uint32_t ACTOR_COLOUR = 0x9AA3B2U;

static const double GRID_PERIOD = 2; /* metres */
static const double CADENCE = 1.2;   /* strides a second: a capture does not say where an actor's feet are */

static const CapturedActor *owner_of(const Frame *frame, const mcam_body_def *body)
{
    const CapturedActor *actor = captured_actor(frame->scene, body->actor.index);
    return actor && ID_EQUAL(actor->def.id, body->actor) ? actor : NULL;
}

/* Whether a figure stands for it. A game need not say whose a pawn's capsule is, so one round the subject is its own.
 */
static bool is_shown_as_figure(const Frame *frame, const mcam_body_def *body)
{
    const bool is_capsule = body->shape == MCAM_SHAPE_CAPSULE;
    const bool is_pawn = body->tags & MCAM_TAG_PAWN;
    if (owner_of(frame, body)) {
        return is_capsule || (is_pawn && ID_EQUAL(body->actor, frame->actor));
    }
    const vec3s centre = upright_out(&frame->player->space, pawn_centre(frame->player));
    return is_pawn && is_capsule && glms_vec3_distance(vec3_from_public(body->position), centre) < body->radius;
}

static uint32_t colour_of_body(const CapturedBody *body)
{
    const mcam_tags tags = body->def.tags;
    if (tags & MCAM_TAG_CAMERA_ONLY) {
        return COLOUR_CAMERA_ONLY >> 8U;
    }
    if (tags & (MCAM_TAG_PAWN | MCAM_TAG_IGNORE_CAMERA)) {
        return tags & MCAM_TAG_PAWN ? PAWN_COLOUR : OCCLUDER_COLOUR;
    }
    return body->has_moved ? MOVER_COLOUR : SOLID_COLOUR;
}

static void add_body(DrawnScene *drawn, const CapturedScene *scene, const CapturedBody *body)
{
    const BodySolid solid = body_solid(&drawn->meshes, scene, body);
    const DrawnBody added = {.id = body->def.id,
                             .mesh = solid.mesh,
                             .transform = glms_scale(matrix_of_pose(solid.pose), solid.scale),
                             .colour = colour_of_body(body),
                             .moves =
                                 body->has_moved || body->def.tags & MCAM_TAG_PAWN || body->def.actor.generation != 0,
                             .is_unseen = body->def.tags & MCAM_TAG_CAMERA_ONLY};
    arrput(drawn->bodies, added);
    if (!added.moves && !added.is_unseen) {
        drawn->still_digest = digest_bytes(drawn->still_digest, &solid, sizeof solid);
    }
}

static void add_actor(DrawnScene *drawn, const Frame *frame, const CapturedActor *actor)
{
    DrawnActor added = {captured_pawn(actor, &(Upright){0}),
                        actor->def.tags & MCAM_TAG_PAWN ? PAWN_COLOUR : ACTOR_COLOUR};
    Pawn *pawn = &added.pawn;
    pawn->gait.speed = glms_vec3_norm(vec3_from_public(actor->velocity)) / pawn->size.scale;
    pawn->gait.strides = CADENCE * frame->game_time + 0.37 * actor->def.id.index;
    pawn->gait.clock_lead = (float)(actor->def.id.index % 16);
    arrput(drawn->actors, added);
}

void drawn_scene_build(DrawnScene *drawn, const Frame *frame)
{
    const CapturedScene *scene = frame->scene;
    body_meshes_follow(&drawn->meshes, scene);
    list_cut(drawn->bodies, 0);
    list_cut(drawn->actors, 0);
    drawn->shift = frame_shift_since(frame, NULL);
    for (int axis = 0; axis < 3; axis++) {
        drawn->grid_origin.raw[axis] = (float)fmod(frame->origin[axis], GRID_PERIOD);
    }
    drawn->still_digest = digest_bytes(DIGEST_START + drawn->meshes.era, &drawn->shift, sizeof drawn->shift);

    bool *shows_body = must_allocate(captured_end(scene, THING_ACTOR), sizeof *shows_body);
    for (uint32_t i = 0; i < captured_end(scene, THING_BODY); i++) {
        const CapturedBody *body = captured_body(scene, i);
        if (body && !is_shown_as_figure(frame, &body->def)) {
            add_body(drawn, scene, body);
            if (owner_of(frame, &body->def) && !(body->def.tags & MCAM_TAG_CAMERA_ONLY)) {
                shows_body[body->def.actor.index] = true;
            }
        }
    }
    for (uint32_t i = 0; i < captured_end(scene, THING_ACTOR); i++) {
        const CapturedActor *actor = captured_actor(scene, i);
        if (actor && !shows_body[i] && !ID_EQUAL(actor->def.id, frame->actor)) {
            add_actor(drawn, frame, actor);
        }
    }
    free(shows_body);
}

void drawn_scene_free(DrawnScene *drawn)
{
    body_meshes_free(&drawn->meshes);
    arrfree(drawn->bodies);
    arrfree(drawn->actors);
    *drawn = (DrawnScene){0};
}
