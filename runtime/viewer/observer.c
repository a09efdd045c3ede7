#include "viewer/observer.h"

static const float DEGREES_PER_POINT = 0.3F;
static const float SLIDE_PER_POINT = 0.0015F; /* as a share of the distance */
static const float NEAREST = 1;
static const float FARTHEST = 300;
static const float FOV = 45;

static vec3s turned(const Observer *observer, vec3s direction)
{
    return glms_quat_rotatev(rotation_of((mcam_angles){observer->yaw, observer->pitch, 0}), direction);
}

void observer_handle(Observer *observer, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEWHEEL) {
        observer->distance = glm_clamp(observer->distance * powf(0.88F, (float)event->wheel.y), NEAREST, FARTHEST);
    }
    if (event->type != SDL_MOUSEMOTION) {
        return;
    }
    const float right = (float)event->motion.xrel;
    const float down = (float)event->motion.yrel;
    if (event->motion.state & SDL_BUTTON_LMASK) {
        observer->yaw -= right * DEGREES_PER_POINT;
        observer->pitch = glm_clamp(observer->pitch - down * DEGREES_PER_POINT, -89, 89);
    } else if (event->motion.state) {
        const vec3s slide = turned(observer, xyz(-right, down, 0));
        observer->focus = moved(observer->focus, slide, observer->distance * SLIDE_PER_POINT);
        observer->stays = true;
    }
}

/* How far the focus can see toward the eye. */
static float clear_distance(const Observer *observer, mcam_runtime *runtime, vec3s back)
{
    mcam_filter filter = mcam_default_filter();
    filter.ignored_tags = MCAM_TAG_PAWN | MCAM_TAG_CAMERA_ONLY;
    const mcam_capsule ray = {.centre = to_mcam(observer->focus)};
    mcam_hit hit = {.fraction = 1};
    mcam_sweep(runtime, &ray, to_mcam(glms_vec3_scale(back, observer->distance)), &filter, &hit);
    return hit.fraction * observer->distance;
}

mcam_view observer_view(Observer *observer, mcam_runtime *runtime, const Frame *frame, float aspect)
{
    if (!observer->placed) {
        *observer = (Observer){.placed = true, .yaw = frame->view.look_yaw + 55, .pitch = -32, .distance = 10};
    }
    if (!observer->stays) {
        observer->focus = raised(frame->subject, 1.2F);
    }
    const vec3s back = turned(observer, xyz(0, 0, 1));
    const float clear = clear_distance(observer, runtime, back);
    return (mcam_view){
        .size = sizeof(mcam_view),
        .eye = to_mcam(moved(observer->focus, back, observer->distance)),
        .rotation = {observer->yaw, observer->pitch, 0},
        .right = to_mcam(turned(observer, xyz(1, 0, 0))),
        .up = to_mcam(turned(observer, xyz(0, 1, 0))),
        .forward = to_mcam(glms_vec3_negate(back)),
        .fov = FOV,
        .near_plane = fmaxf(fminf(observer->distance - clear + 0.1F, observer->distance - 0.8F), 0.1F),
        .aspect = aspect,
    };
}
