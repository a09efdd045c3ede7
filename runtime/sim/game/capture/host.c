#include "sim/game/capture/host.h"

#include <string.h>

bool captured_play(Captured *captured, Cameras *cameras, json_t *host, vec3s feet)
{
    captured->held = captured->held ? captured->held : json_object();
    captured->cut = captured->cut || json_is_true(json_object_get(host, "cut"));
    captured->carried_yaw += json_number_value(json_object_get(host, "carried_yaw"));
    json_object_update(captured->held, host);
    bool accepted = true;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(host, key, value)
    {
        if (strcmp(key, "press") == 0 || strcmp(key, "release") == 0) {
            cameras_set_action(cameras, json_string_value(value), strcmp(key, "press") == 0);
        }
        for (uint32_t i = 0; accepted && i < cameras->count; i++) {
            accepted = captured_call(captured, cameras, i, key, value, feet) == MCAM_OK;
        }
    }
    return accepted;
}

void captured_show(const Captured *captured, Pawn *player)
{
    const json_t *held = captured->held;
    const json_t *crouched = json_object_get(held, "crouched");
    const char *motion = key_text(held, "motion");
    const mcam_vec3 capsule = key_vector(held, "capsule", (mcam_vec3){player->radius, player->height, player->lift});
    if (json_object_get(held, "velocity")) {
        player->velocity = upright_in(&player->space, vec3_from_public(key_vector(held, "velocity", (mcam_vec3){0})));
    }
    if (json_object_get(held, "rotation")) {
        player->rotation = upright_angles_in(&player->space, key_angles(held, "rotation", (mcam_angles){0}));
    }
    player->radius = capsule.x;
    player->height = capsule.y;
    player->lift = capsule.z;
    player->crouched = crouched ? json_is_true(crouched) : player->crouched;
    for (Motion own = MOTION_WALK; motion && own <= MOTION_HOP; own++) {
        player->motion = strcmp(motion, motion_name(own)) == 0 ? own : player->motion;
    }
}

void captured_describe(Captured *captured, bool is_carried, mcam_frame *frame)
{
    const char *motion = key_text(captured->held, "motion");
    const json_t *first_dt = json_object_get(captured->held, "first_dt");
    if (first_dt) {
        frame->dt = json_number_value(first_dt);
        frame->real_dt = -1;
        json_object_del(captured->held, "first_dt");
    }
    /* As the host gave them, without the rounding of a trip through the player's space. */
    if (is_carried) {
        frame->velocity = key_vector(captured->held, "velocity", frame->velocity);
        frame->rotation = key_angles(captured->held, "rotation", frame->rotation);
    }
    frame->carried_yaw += (float)captured->carried_yaw;
    captured->carried_yaw = 0;
    frame->motion = motion ? motion : frame->motion;
    frame->cut = frame->cut || captured->cut;
    captured->cut = false;
}

double captured_time_scale(const Captured *captured, double own)
{
    const json_t *scale = json_object_get(captured->held, "time_scale");
    return scale ? json_number_value(scale) : own;
}

Captured captured_copy(const Captured *captured)
{
    Captured copy = *captured;
    copy.held = json_copy(captured->held);
    copy.shakes = json_deep_copy(captured->shakes);
    copy.params = json_copy(captured->params);
    return copy;
}

void captured_free(Captured *captured)
{
    json_decref(captured->held);
    json_decref(captured->shakes);
    json_decref(captured->params);
    *captured = (Captured){0};
}
