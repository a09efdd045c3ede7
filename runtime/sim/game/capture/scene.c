#include "sim/game/capture/scene.h"

#include "sim/take/capture_log.h"

const mcam_vec3 *captured_vertices(const CapturedScene *scene, const CapturedBody *body)
{
    return scene->log->vertices.items + body->first_vertex;
}
