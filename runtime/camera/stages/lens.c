/* cam:lens: sets the field of view, the near plane and the projection. What is not given, and so is NaN here, stays. */
#include "camera/stages/stage.h"

typedef struct LensInput {
    float fov, near, orthographic;
    float max_horizontal; /* degrees, or 0 for any */
    float focal_length;   /* or 0 for none; in the unit of the next two */
    float sensor_width, sensor_height;
} LensInput;

static void set_lens(Rig *rig, Memory memory, const void *input)
{
    (void)memory;
    const LensInput *given = input;
    Lens *lens = &rig->pose.lens;
    float fov = isnan(given->fov) ? lens->fov : given->fov;
    if (given->focal_length > 0) {
        /* The picture is the largest of its shape that fits on the sensor. */
        const float height = glm_min(given->sensor_height, given->sensor_width / rig->aspect);
        fov = 2 * atanf(height / 2 / given->focal_length) / RADIANS_PER_DEGREE;
    }
    if (given->max_horizontal > 0) {
        const float slope = tanf(given->max_horizontal * RADIANS_PER_DEGREE / 2) / rig->aspect;
        fov = glm_min(fov, 2 * atanf(slope) / RADIANS_PER_DEGREE);
    }
    lens->fov = lens_clamp_fov(fov);
    lens->near_plane = isnan(given->near) ? lens->near_plane : given->near;
    lens->orthographic = isnan(given->orthographic) ? lens->orthographic : given->orthographic;
}

static const Option options[] = {
    NUMBER_OPTION(LensInput, max_horizontal, 1, 179),
    NUMBER_OPTION(LensInput, near, 0.001F, 100),
    NUMBER_OPTION(LensInput, orthographic, 0, MAX_MAGNITUDE),
    NUMBER_OPTION(LensInput, focal_length, 0, 10000),
    NUMBER_OPTION(LensInput, sensor_width, 0.1F, 1000),
    NUMBER_OPTION(LensInput, sensor_height, 0.1F, 1000),
    {0},
};

const Stage lens_stage = {
    STAGE_NAME(lens),   .arguments = {{STAGE_ARGUMENT(lens, LensInput, fov, ARGUMENT_NUMBER), .is_optional = true}},
    .options = options, STAGE_DEFAULTS(LensInput, NAN, NAN, NAN, .sensor_width = 36, .sensor_height = 24),
    .run = set_lens,
};
