/* A game's own character climbs a wall for two seconds. See docs/climbing.md. */
#include <mooncam/mooncam.h>
#include <stdio.h>

int main(void)
{
    mcam_runtime *runtime = NULL;
    if (mcam_create_runtime(NULL, &runtime) != MCAM_OK) {
        return 1;
    }
    mcam_body_def wall = mcam_default_body_def();
    wall.half_size = (mcam_vec3){5, 5, 1};
    wall.position = (mcam_vec3){0, 5, -2};
    mcam_create_body(runtime, &wall, NULL);

    mcam_climber climber = mcam_default_climber();
    climber.centre = (mcam_vec3){0, 0.9F, -0.5F};
    bool climbing = false;
    mcam_probe_surface(runtime, &climber);
    mcam_can_climb(runtime, &climber, &climbing);

    const float dt = 1.0F / 60;
    for (int step = 0; climbing && step < 120; step++) {
        /* Your own mover goes here. This one goes up the surface at 1 m/s and meets nothing. */
        climber.velocity = climber.surface.up;
        climber.centre.y += climber.velocity.y * dt;

        mcam_climb_stop stop = MCAM_CLIMB_GOES_ON;
        mcam_probe_surface(runtime, &climber);
        mcam_test_climb_stop(runtime, &climber, &stop);
        mcam_face_surface(runtime, &climber, dt);
        mcam_snap_to_surface(runtime, &climber, dt);
        climbing = stop == MCAM_CLIMB_GOES_ON;
    }
    printf("%.2F %.2F\n", climber.centre.y, climber.centre.z); /* 2.90 -0.70 */
    mcam_destroy_runtime(runtime);
}
