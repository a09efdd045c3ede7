/* Plays parity_spec.lua's calls from standard input, with the mod that is named, and prints each frame's eye. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <mooncam/mooncam.h>

enum { MOST_VERTICES = 4096 };

static char word[128];

static bool read_word(void)
{
    return scanf("%127s", word) == 1;
}

static double read_number(void)
{
    return read_word() ? strtod(word, NULL) : 0;
}

static mcam_vec3 read_vector(void)
{
    const float x = (float)read_number();
    const float y = (float)read_number();
    return (mcam_vec3){x, y, (float)read_number()};
}

static mcam_status add_mesh(mcam_runtime *runtime)
{
    static mcam_vec3 vertices[MOST_VERTICES];
    mcam_mesh_def mesh = mcam_default_mesh_def();
    mcam_body_def body = mcam_default_body_def();
    mesh.vertices = vertices;
    mesh.vertex_count = (uint32_t)read_number() % MOST_VERTICES;
    mesh.triangle_count = mesh.vertex_count / 3;
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        vertices[i] = read_vector();
    }
    body.shape = MCAM_SHAPE_MESH;
    const mcam_status status = mcam_create_mesh(runtime, &mesh, &body.mesh);
    return status == MCAM_OK ? mcam_create_body(runtime, &body, NULL) : status;
}

static mcam_status add_box(mcam_runtime *runtime)
{
    mcam_body_def body = mcam_default_body_def();
    body.position = read_vector();
    body.half_size = read_vector();
    const mcam_vec3 axis = read_vector();
    body.rotation = (mcam_quat){axis.x, axis.y, axis.z, (float)read_number()};
    return mcam_create_body(runtime, &body, NULL);
}

static mcam_status run_frame(mcam_runtime *runtime, mcam_camera_id camera)
{
    mcam_frame frame = mcam_default_frame();
    frame.dt = read_number();
    frame.look_yaw = read_number();
    frame.look_pitch = read_number();
    frame.position = read_vector();
    frame.velocity = read_vector();
    const mcam_view *view = NULL;
    mcam_update_runtime(runtime);
    const mcam_status status = mcam_update_camera(runtime, camera, &frame, &view);
    if (view) {
        printf("[%.9g,%.9g,%.9g]\n", view->eye.x, view->eye.y, view->eye.z);
    }
    return status;
}

static mcam_status play_call(mcam_runtime *runtime, mcam_camera_id camera)
{
    if (strcmp(word, "mesh") == 0) {
        return add_mesh(runtime);
    }
    if (strcmp(word, "box") == 0) {
        return add_box(runtime);
    }
    if (strcmp(word, "frame") == 0) {
        return run_frame(runtime, camera);
    }
    const bool is_fact = strcmp(word, "fact") == 0;
    const bool holds = read_number() != 0;
    read_word();
    return is_fact ? mcam_set_fact(runtime, camera, mcam_boolean(word, holds))
                   : mcam_set_action(runtime, camera, word, holds);
}

int main(int count, char **words)
{
    mcam_runtime *runtime = NULL;
    mcam_camera_id camera = {0};
    bool is_good = count == 2 && mcam_create_runtime(NULL, &runtime) == MCAM_OK &&
                   mcam_add_mod(runtime, words[1]) == MCAM_OK && mcam_create_camera(runtime, NULL, &camera) == MCAM_OK;
    while (is_good && read_word()) {
        is_good = play_call(runtime, camera) == MCAM_OK;
    }
    fputs(is_good ? "" : mcam_last_error(runtime), stderr);
    mcam_destroy_runtime(runtime);
    return !is_good;
}
