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
    NUMBER_OPTION(CameraSettings, up_rate, 1, 100000),
    NUMBER_OPTION(CameraSettings, aim_range, 0, 100000),
    NUMBER_OPTION(CameraSettings, resume_pitch, -MAX_LOOK_PITCH, MAX_LOOK_PITCH),
    OPTION(CameraSettings, default_mode, OPTION_STRING),
    OPTION(CameraSettings, fallback_mode, OPTION_STRING),
    {0},
};

const Option input_options[] = {
    NUMBER_OPTION(InputSettings, sensitivity, 0, 1000),
    OPTION(InputSettings, invert_x, OPTION_BOOLEAN),
    OPTION(InputSettings, invert_y, OPTION_BOOLEAN),
    NUMBER_OPTION(InputSettings, fov_scaling, 0, 10),
    NUMBER_OPTION(InputSettings, stick_yaw_speed, 0, 100000),
    NUMBER_OPTION(InputSettings, stick_pitch_speed, 0, 100000),
    NUMBER_OPTION(InputSettings, dead_zone, 0, 0.99F),
    NUMBER_OPTION(InputSettings, curve, 0, 100),
    NUMBER_OPTION(InputSettings, acceleration, 0, 100),
    NUMBER_OPTION(InputSettings, acceleration_time, 0, 1000),
    NUMBER_OPTION(InputSettings, min_pitch, -MAX_LOOK_PITCH, MAX_LOOK_PITCH),
    NUMBER_OPTION(InputSettings, max_pitch, -MAX_LOOK_PITCH, MAX_LOOK_PITCH),
    NUMBER_OPTION(InputSettings, zoom_step, 1, 100),
    NUMBER_OPTION(InputSettings, min_zoom, 1 / MAX_ZOOM, MAX_ZOOM),
    NUMBER_OPTION(InputSettings, max_zoom, 1 / MAX_ZOOM, MAX_ZOOM),
    NUMBER_OPTION(InputSettings, zoom_speed, 0, 1000),
    {0},
};
