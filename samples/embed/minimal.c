/* A first camera: it follows a subject that runs ahead for a second while the player looks to the left. */
#include <mooncam/mooncam.h>
#include <stdio.h>

int main(void)
{
    mcam_runtime *runtime = NULL;
    mcam_camera_id camera = {0, 0};
    if (mcam_create_runtime(NULL, &runtime) != MCAM_OK) {
        return 1;
    }
    mcam_status status = mcam_create_camera(runtime, NULL, &camera);
    mcam_frame frame = mcam_default_frame();
    const mcam_view *view = NULL;
    for (int i = 1; i <= 60 && status == MCAM_OK; i++) {
        frame.dt = 1.0 / 60;
        frame.mouse_right = -12.5F; /* counts; or give degrees, as look_yaw */
        frame.position.z = -5.0F * (float)i / 60;
        frame.velocity.z = -5;
        status = mcam_update_runtime(runtime);
        if (status == MCAM_OK) {
            status = mcam_update_camera(runtime, camera, &frame, &view);
        }
    }
    if (status == MCAM_OK) {
        printf("eye %.2f %.2f %.2f, yaw %.0f\n", view->eye.x, view->eye.y, view->eye.z, view->rotation.yaw);
    } else {
        fprintf(stderr, "%s\n", mcam_last_error(runtime));
    }
    mcam_destroy_runtime(runtime);
    return status != MCAM_OK;
}
