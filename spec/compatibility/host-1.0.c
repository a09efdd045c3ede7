/* A game written against version 1.0. It soils the padding at the end of each struct that it hands over, and keeps a
 * marked word after the one that the library writes to. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <mooncam/mooncam.h>

#define SOIL(value, last)                                      \
    memset((char *)&(value).last + sizeof((value).last), 0xFF, \
           (size_t)((char *)(&(value) + 1) - (char *)&(value).last) - sizeof((value).last))

static void require(bool holds, const mcam_runtime *runtime)
{
    if (!holds) {
        fprintf(stderr, "%s\n", mcam_last_error(runtime));
        exit(1);
    }
}

static void add_wall(mcam_runtime *runtime)
{
    static const mcam_vec3 corners[] = {{-20, -10, 2}, {20, -10, 2}, {0, 30, 2}};
    mcam_mesh_def mesh = mcam_default_mesh_def();
    mesh.vertices = corners;
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    SOIL(mesh, triangle_count);
    mcam_body_def body = mcam_default_body_def();
    body.shape = MCAM_SHAPE_MESH;
    SOIL(body, actor);
    require(mcam_create_mesh(runtime, &mesh, &body.mesh) == MCAM_OK, runtime);
    require(mcam_create_body(runtime, &body, NULL) == MCAM_OK, runtime);
}

static mcam_view play_for_half_a_second(mcam_runtime *runtime, mcam_camera_id camera)
{
    const mcam_view *view = NULL;
    for (int i = 0; i < 30; i++) {
        mcam_frame frame = mcam_default_frame();
        frame.dt = 1.0 / 60;
        SOIL(frame, safe_actor);
        require(mcam_update_runtime(runtime) == MCAM_OK, runtime);
        require(mcam_update_camera(runtime, camera, &frame, &view) == MCAM_OK, runtime);
        require(view->size >= sizeof *view, runtime);
    }
    return *view;
}

static void aim_and_shake(mcam_runtime *runtime, mcam_camera_id camera)
{
    mcam_request request = mcam_default_request();
    request.mode = "aim";
    SOIL(request, freeze);
    require(mcam_request_mode(runtime, camera, &request) == MCAM_OK, runtime);
    const mcam_view steady = play_for_half_a_second(runtime, camera);
    printf("aim: %g %g\n", mcam_mode_share(runtime, camera, "aim"), steady.fov);

    mcam_shake_def shake = mcam_default_shake_def();
    shake.name = "explosion";
    shake.duration = 0;
    SOIL(shake, falloff);
    require(mcam_start_shake(runtime, camera, &shake, NULL) == MCAM_OK, runtime);
    printf("shaken: %d\n", play_for_half_a_second(runtime, camera).rotation.pitch != steady.rotation.pitch);
}

static void climb(mcam_runtime *runtime)
{
    struct {
        mcam_climber climber;
        uint64_t mark;
    } kept = {mcam_default_climber(), 77};
    kept.climber.centre = (mcam_vec3){0, 1, 1.6F};
    kept.climber.rotation.yaw = 180;
    SOIL(kept.climber, surface);
    require(mcam_probe_surface(runtime, &kept.climber) == MCAM_OK && kept.mark == 77, runtime);
    const mcam_vec3 normal = kept.climber.surface.normal;
    printf("surface: %f %f %f\n", normal.x, normal.y, normal.z);
}

static void print_default_fov(mcam_runtime *runtime, mcam_camera_id camera)
{
    const mcam_param_info *param = NULL;
    for (uint32_t i = 0; (param = mcam_get_param(runtime, camera, "third_person", i)) != NULL; i++) {
        if (strcmp(param->name, "fov") == 0) {
            printf("fov: %g\n", param->default_value->as.number);
        }
    }
}

int main(void)
{
    mcam_runtime_def def = mcam_default_runtime_def();
    def.max_call_seconds = 10;
    SOIL(def, max_call_seconds);
    mcam_runtime *runtime = NULL;
    require(mcam_create_runtime(&def, &runtime) == MCAM_OK, runtime);
    add_wall(runtime);

    mcam_camera_def camera_def = mcam_default_camera_def();
    camera_def.mode = "spring_arm";
    SOIL(camera_def, pitch);
    mcam_camera_id camera;
    require(mcam_create_camera(runtime, &camera_def, &camera) == MCAM_OK, runtime);
    const mcam_vec3 eye = play_for_half_a_second(runtime, camera).eye;
    printf("eye: %f %f %f\n", eye.x, eye.y, eye.z);

    aim_and_shake(runtime, camera);
    climb(runtime);
    print_default_fov(runtime, camera);
    mcam_destroy_runtime(runtime);
    return 0;
}
