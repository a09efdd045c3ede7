/* A host in ISO C alone, whose output on another system is compared with this one's.
 *
 *   cross_host sweeps KERNEL COUNT   how far each of some seeded sweeps and feelers goes
 *   cross_host tour KERNEL COUNT     the eye of `third_person` in each frame of a walk
 *   cross_host work KERNEL COUNT     the same sweeps with nothing printed, for counting instructions
 *
 * KERNEL is `portable` or `best`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <mooncam/mooncam.h>

enum { TRIANGLE_COUNT = 3000, FEELER_COUNT = 7 };

static void require(mcam_status status, const mcam_runtime *runtime)
{
    if (status != MCAM_OK) {
        fprintf(stderr, "%s\n", mcam_last_error(runtime));
        exit(1);
    }
}

/* From -reach to reach, in steps that a float holds exactly, so that every system makes the same scene. */
static float random_within(uint32_t *state, float reach)
{
    *state = *state * 1664525U + 1013904223U;
    return (float)((int32_t)(*state >> 20U) - 2048) / 2048 * reach;
}

static mcam_vec3 random_vector(uint32_t *state, float level, float upright)
{
    const float x = random_within(state, level);
    const float y = random_within(state, upright);
    return (mcam_vec3){x, y, random_within(state, level)};
}

static void add_shards(mcam_runtime *runtime)
{
    static mcam_vec3 corners[3 * TRIANGLE_COUNT];
    uint32_t random = 1;
    for (mcam_vec3 *corner = corners; corner < corners + sizeof corners / sizeof *corners;) {
        const mcam_vec3 centre = random_vector(&random, 32, 4);
        for (int i = 0; i < 3; i++) {
            const mcam_vec3 offset = random_vector(&random, 1, 1);
            *corner++ = (mcam_vec3){centre.x + offset.x, centre.y + offset.y, centre.z + offset.z};
        }
    }
    mcam_mesh_def mesh = mcam_default_mesh_def();
    mesh.vertices = corners;
    mesh.vertex_count = 3 * TRIANGLE_COUNT;
    mesh.triangle_count = TRIANGLE_COUNT;
    mcam_body_def body = mcam_default_body_def();
    body.shape = MCAM_SHAPE_MESH;
    require(mcam_create_mesh(runtime, &mesh, &body.mesh), runtime);
    require(mcam_create_body(runtime, &body, NULL), runtime);
}

/* A ray, a sphere, a capsule and a fan from each place. */
static void sweep(mcam_runtime *runtime, long count, bool prints)
{
    uint32_t random = 2;
    for (long i = 0; i < count; i++) {
        const mcam_vec3 from = random_vector(&random, 32, 4);
        const mcam_vec3 move = random_vector(&random, 4, 2);
        const mcam_capsule shapes[] = {{from, {0, 0, 0}, 0}, {from, {0, 0, 0}, 0.125F}, {from, {0, 0.5F, 0}, 0.25F}};
        mcam_hit hits[3 + FEELER_COUNT];
        for (int shape = 0; shape < 3; shape++) {
            require(mcam_sweep(runtime, &shapes[shape], move, NULL, &hits[shape]), runtime);
        }
        mcam_feeler feelers[FEELER_COUNT];
        for (int feeler = 0; feeler < FEELER_COUNT; feeler++) {
            const mcam_vec3 spread = random_vector(&random, 1, 1);
            feelers[feeler] =
                (mcam_feeler){{move.x + spread.x, move.y + spread.y, move.z + spread.z}, feeler == 0 ? 0.125F : 0, 0};
        }
        require(mcam_sweep_fan(runtime, from, feelers, FEELER_COUNT, NULL, hits + 3), runtime);
        for (int hit = 0; prints && hit < 3 + FEELER_COUNT; hit++) {
            const mcam_vec3 way = hit < 3 ? move : feelers[hit - 3].move;
            printf("%.6f %.6f %.6f\n", way.x * hits[hit].fraction, way.y * hits[hit].fraction,
                   way.z * hits[hit].fraction);
        }
    }
}

static void tour(mcam_runtime *runtime, long count)
{
    mcam_camera_def def = mcam_default_camera_def();
    def.mode = "third_person";
    mcam_camera_id camera;
    require(mcam_create_camera(runtime, &def, &camera), runtime);
    for (long i = 0; i < count; i++) {
        mcam_frame frame = mcam_default_frame();
        frame.dt = 1.0 / 64;
        frame.position = (mcam_vec3){(float)i / 32 - 24, 4, 0};
        frame.look_yaw = 0.75;
        frame.look_pitch = i % 256 < 128 ? 0.5 : -0.5;
        const mcam_view *view = NULL;
        require(mcam_update_runtime(runtime), runtime);
        require(mcam_update_camera(runtime, camera, &frame, &view), runtime);
        printf("%.6f %.6f %.6f\n", view->eye.x, view->eye.y, view->eye.z);
    }
}

int main(int count, char **words)
{
    if (count != 4) {
        fprintf(stderr, "usage: cross_host sweeps|tour|work portable|best COUNT\n");
        return 2;
    }
    mcam_runtime_def def = mcam_default_runtime_def();
    def.simd = strcmp(words[2], "portable") == 0 ? MCAM_SIMD_PORTABLE : MCAM_SIMD_BEST;
    def.max_call_seconds = 10;
    mcam_runtime *runtime = NULL;
    require(mcam_create_runtime(&def, &runtime), runtime);
    add_shards(runtime);
    if (strcmp(words[1], "tour") == 0) {
        tour(runtime, strtol(words[3], NULL, 10));
    } else {
        sweep(runtime, strtol(words[3], NULL, 10), strcmp(words[1], "sweeps") == 0);
    }
    mcam_destroy_runtime(runtime);
    return 0;
}
