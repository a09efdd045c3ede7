#include "sim/game/capture/scene.h"

#include "sim/take/capture_log.h"

const mcam_vec3 *captured_vertices(const CapturedScene *scene, const CapturedBody *body)
{
    return scene->log->vertices.items + body->first_vertex;
}

Pawn captured_pawn(const CapturedActor *actor, const Upright *space)
{
    Pawn pawn = pawn_standing_in(space, vec3_from_public(actor->def.position), 0);
    pawn.velocity = upright_in(space, vec3_from_public(actor->velocity));
    pawn.rotation = upright_angles_in(space, actor->def.rotation);
    pawn.size = body_size_for(NULL, fmaxf(actor->def.height, 0.01F));
    pawn.radius = actor->def.radius;
    pawn.height = actor->def.height;
    return pawn;
}
