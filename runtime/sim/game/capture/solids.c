#include "sim/game/capture/solids.h"

#include <string.h>

enum {
    CAPSULE_SIDES = 24,
    CAP_RINGS = 7,      /* from a pole to the rim */
    LENGTH_STEPS = 64,  /* to a radius. Capsules whose proportions are within one step share a mesh */
    LONGEST = 1U << 20U /* in those steps */
};

/* Metres. A box with no thickness is given this, so that its scale can be undone. */
static const float THINNEST = 1e-6F;

/* Of radius 1, with its caps' centres at plus and minus `half_length` along Y. */
static LevelMesh capsule_mesh(float half_length)
{
    const size_t count = (size_t)2 * CAP_RINGS * CAPSULE_SIDES;
    LevelMesh mesh = mesh_with_room(count, 2 * count);
    mesh.closed = true;
    for (uint32_t ring = 0; ring < 2 * CAP_RINGS; ring++) {
        const bool is_upper = ring >= CAP_RINGS;
        const float angle = GLM_PI_2f * (float)(ring - is_upper) / (CAP_RINGS - 1);
        for (uint32_t side = 0; side < CAPSULE_SIDES; side++) {
            const vec3s out = glms_vec3_scale(ahead_of(360.0F * (float)side / CAPSULE_SIDES), sinf(angle));
            mesh.vertices[mesh.vertex_count++] =
                vec3_to_public(vec3_raised(out, (is_upper ? half_length : -half_length) - cosf(angle)));
            const uint32_t here = ring * CAPSULE_SIDES + side;
            const uint32_t next = ring * CAPSULE_SIDES + (side + 1) % CAPSULE_SIDES;
            if (ring + 1 < 2 * CAP_RINGS) {
                const uint32_t quad[] = {
                    here, next, next + CAPSULE_SIDES, here, next + CAPSULE_SIDES, here + CAPSULE_SIDES};
                memcpy(&mesh.indices[(size_t)3 * mesh.triangle_count], quad, sizeof quad);
                mesh.triangle_count += 2;
            }
        }
    }
    return mesh;
}

static LevelMesh copy_triangles(const CapturedScene *scene, const CapturedBody *body)
{
    LevelMesh mesh = mesh_with_room(body->vertex_count, body->vertex_count / 3);
    mesh.triangle_count = body->vertex_count / 3;
    for (; mesh.vertex_count < 3 * mesh.triangle_count; mesh.vertex_count++) {
        mesh.vertices[mesh.vertex_count] = captured_vertices(scene, body)[mesh.vertex_count];
        mesh.indices[mesh.vertex_count] = mesh.vertex_count;
    }
    return mesh;
}

void body_meshes_free(BodyMeshes *meshes)
{
    for (uint32_t i = 0; i < meshes->all.count; i++) {
        mesh_free(&meshes->all.items[i]);
    }
    ARRAY_FREE(&must_allocator, &meshes->all);
    ARRAY_FREE(&must_allocator, &meshes->keys);
    meshes->era = 0;
}

bool body_meshes_follow(BodyMeshes *meshes, const CapturedScene *scene)
{
    const uint64_t era = scene ? scene->mesh_era + 1 : 0;
    if (era == meshes->era) {
        return false;
    }
    body_meshes_free(meshes);
    meshes->era = era;
    return true;
}

/* A key that is new gets the index of the next mesh to be added. */
static uint32_t index_for(BodyMeshes *meshes, uint64_t key)
{
    uint32_t low = 0;
    for (uint32_t high = meshes->keys.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (meshes->keys.items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == meshes->keys.count || meshes->keys.items[low].key != key) {
        (void)MUST_PUSH(&meshes->keys);
        BodyMeshKey *place = &meshes->keys.items[low];
        memmove(place + 1, place, (meshes->keys.count - 1 - low) * sizeof *place);
        *place = (BodyMeshKey){key, meshes->all.count};
    }
    return meshes->keys.items[low].index;
}

BodySolid body_solid(BodyMeshes *meshes, const CapturedScene *scene, const CapturedBody *body)
{
    const mcam_body_def *def = &body->def;
    const versors rotation = {{def->rotation.x, def->rotation.y, def->rotation.z, def->rotation.w}};
    BodySolid solid = {.pose = {vec3_from_public(def->position), glms_quat_normalize(rotation)}};
    float half_length = 0;
    if (def->shape == MCAM_SHAPE_MESH) {
        solid.mesh = index_for(meshes, ((uint64_t)body->first_vertex + 1) << 32U | body->vertex_count);
        solid.scale = vec3_from_public(def->scale);
    } else if (def->shape == MCAM_SHAPE_BOX) {
        solid.mesh = index_for(meshes, 0);
        solid.scale = glms_vec3_maxv(vec3_from_public(def->half_size), glms_vec3_fill(THINNEST));
    } else {
        const float half_height = fmaxf(def->half_height, def->radius);
        const float steps = fminf(floorf((half_height / def->radius - 1) * LENGTH_STEPS), LONGEST);
        half_length = steps / LENGTH_STEPS;
        solid.mesh = index_for(meshes, 1 + (uint64_t)steps);
        solid.scale = vec3_make(def->radius, half_height / (1 + half_length), def->radius);
    }
    if (solid.mesh == meshes->all.count) {
        const LevelMesh mesh = def->shape == MCAM_SHAPE_MESH  ? copy_triangles(scene, body)
                               : def->shape == MCAM_SHAPE_BOX ? mesh_box(glms_vec3_fill(2))
                                                              : capsule_mesh(half_length);
        *MUST_PUSH(&meshes->all) = mesh;
    }
    return solid;
}
