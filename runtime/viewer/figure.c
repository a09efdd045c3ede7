#include "viewer/figure.h"

static const Colour SKIN = 0xF4E6D4FFU;
static const Colour DARK = 0x2F3A52FFU;
static const float STRIDE = 2; /* metres for a step with each foot */

void figure_draw(Shapes *shapes, const Figure *figure)
{
    const Pawn *pawn = figure->pawn;
    mcam_angles angles = pawn->rotation;
    angles.pitch += pawn->dead ? 88 * fminf(pawn->dead_time * 2, 1) : 0;
    const Pose body = {raised(pawn->position, pawn->dead ? 0.15F : 0), rotation_of(angles)};
    const float drop = pawn->crouched ? PAWN_HEIGHT - PAWN_CROUCHED_HEIGHT : 0;
    const float pace = fminf(glms_vec3_norm(pawn->velocity) / 3.6F, 1);
    const float swing = 0.35F * pace * sinf((float)fmod(pawn->walked, STRIDE) / STRIDE * 2 * GLM_PIf);

    shapes_tapered(shapes, pose_to_world(body, xyz(0, 0.98F - drop, 0)), pose_to_world(body, xyz(0, 1.3F - drop, 0)),
                   0.15F, 0.19F, figure->colour);
    shapes_sphere(shapes, pose_to_world(body, xyz(0, 1.65F - drop, 0)), 0.14F, SKIN);
    shapes_box(shapes, pose_to_world(body, xyz(0, 1.67F - drop, -0.11F)), xyz(0.09F, 0.025F, 0.04F), body.rotation,
               DARK);
    for (int index = 0; index < 2; index++) {
        const float side = index == 0 ? 1.0F : -1.0F;
        shapes_tapered(shapes, pose_to_world(body, xyz(0.08F * side, 0.88F - drop, 0)),
                       pose_to_world(body, xyz(0.1F * side, 0.07F, swing * side)), 0.09F, 0.065F, DARK);
        shapes_capsule(shapes, pose_to_world(body, xyz(0.22F * side, 1.38F - drop, 0)),
                       pose_to_world(body, xyz(0.27F * side, 0.88F - drop, -swing * side)), 0.052F, figure->colour);
    }
}
