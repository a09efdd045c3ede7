#include "camera/settings.h"

/* The ranges here are only what the C code can bear. The scripts give the values. */

const Option camera_options[] = {
    NUMBER_OPTION(CameraSettings, subject_height, 0, 1000),
    NUMBER_OPTION(CameraSettings, pivot_height, -1000, 1000),
    NUMBER_OPTION(CameraSettings, crouch_drop, -1000, 1000),
    NUMBER_OPTION(CameraSettings, crouch_time, 0, 1000),
    NUMBER_OPTION(CameraSettings, chest_height, 0, 1000),
    NUMBER_OPTION(CameraSettings, fov, 1, 170),
    NUMBER_OPTION(CameraSettings, near_plane, 0.001F, 100),
    NUMBER_OPTION(CameraSettings, least_near_plane, 0.001F, 100),
    NUMBER_OPTION(CameraSettings, fade_from, 0, 1000),
    NUMBER_OPTION(CameraSettings, fade_to, 0, 1000),
    NUMBER_OPTION(CameraSettings, too_close, 0, 1),
    NUMBER_OPTION(CameraSettings, shake_ceiling, 1, 1000),
    NUMBER_OPTION(CameraSettings, reload_time, 0, 1000),
    NUMBER_OPTION(CameraSettings, turn_step, 0.0001F, 1),
    NUMBER_OPTION(CameraSettings, pole_rate, 1, 100000),
    OPTION(CameraSettings, default_mode, OPTION_STRING),
    OPTION(CameraSettings, fallback_mode, OPTION_STRING),
    {0},
};
