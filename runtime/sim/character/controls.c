#include "sim/character/controls.h"

#include <string.h>

const char *action_name(Action action)
{
    static const char *const names[] = {"jump", "climb", "die", "respawn", "fire", "sprint", "crouch", "aim"};
    return names[action];
}

Action action_named(const char *name)
{
    Action action = 0;
    while (action < ACTION_COUNT && strcmp(action_name(action), name) != 0) {
        action++;
    }
    return action;
}

vec3s controls_direction(const Controls *controls)
{
    return vec3_along(glms_vec3_scale(right_of(controls->move_yaw), controls->right), ahead_of(controls->move_yaw),
                      controls->forward);
}
