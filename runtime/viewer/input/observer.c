#include "viewer/input/observer.h"

#include <cglm/struct.h>
#include <string.h>

static const float DEGREES_PER_POINT = 0.3F;
static const float SLIDE_PER_POINT = 0.0015F; /* as a share of the distance */
static const float NEAREST = 1;
static const float FARTHEST = 300;
static const float FOV = 45;
static const float CUT_DEPTH = 0.7F; /* metres past what is in the way */
static const float CHEST_HEIGHT = 1.2F;
static const float THIN_WIDTH = 0.35F;
static const float KNEE_HEIGHT = 0.5F;

static vec3s turned(const Observer *observer, vec3s direction)
{
    const versors rotation = rotation_of((mcam_angles){observer->yaw, observer->pitch, 0});
    return upright_out(&observer->space, glms_quat_rotatev(rotation, direction));
}

static vec3s chest_of(const Frame *frame)
{
    return vec3_along(frame->subject, frame->up, CHEST_HEIGHT);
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
        const vec3s slide = turned(observer, vec3_make(-right, down, 0));
        observer->focus = vec3_along(observer->focus, slide, observer->distance * SLIDE_PER_POINT);
        observer->fixed = true;
    }
}

Observer observer_beside_arm(const Frame *frame)
{
    const Upright space = frame_space(frame);
    const vec3s behind = upright_out(&space, glms_vec3_negate(ahead_of(frame->view.look_yaw)));
    return (Observer){.placed = true,
                      .fixed = true,
                      .focus = vec3_along(chest_of(frame), behind, 1.2F),
                      .origin = {frame->origin[0], frame->origin[1], frame->origin[2]},
                      .space = space,
                      .yaw = frame->view.look_yaw + 75,
                      .pitch = -48,
                      .distance = 5.5F};
}

static mcam_hit cast_ray(mcam_runtime *runtime, vec3s from, vec3s move)
{
    mcam_filter filter = mcam_default_filter();
    filter.ignored_tags = MCAM_TAG_PAWN | MCAM_TAG_CAMERA_ONLY;
    mcam_hit hit = {0};
    mcam_sweep(runtime, &(mcam_capsule){.centre = vec3_to_public(from)}, vec3_to_public(move), &filter, &hit);
    return hit;
}

vec3s observer_floor(const Observer *observer, mcam_runtime *runtime)
{
    const vec3s up = upright_up(&observer->space);
    const mcam_hit hit = cast_ray(runtime, observer->focus, glms_vec3_scale(up, -observer->distance));
    return hit.hit ? vec3_from_public(hit.point) : vec3_along(observer->focus, up, -CHEST_HEIGHT);
}

/* Where the level hides the subject, cuts away all that is both nearer than that and above the subject's knees. Lines
 * to either side must be blocked too, or the cut would flicker as posts went by. */
static void cut_away(Viewport *viewport, mcam_runtime *runtime, const Frame *frame)
{
    const vec3s chest = chest_of(frame);
    const vec3s sight = glms_vec3_sub(vec3_from_public(viewport->view.eye), chest);
    const mcam_hit hit = cast_ray(runtime, chest, sight);
    viewport->cuts_away = hit.hit;
    for (int side = -1; side <= 1 && viewport->cuts_away; side += 2) {
        const vec3s beside = vec3_along(chest, vec3_from_public(viewport->view.right), (float)side * THIN_WIDTH);
        viewport->cuts_away =
            cast_ray(runtime, beside, sight).hit || cast_ray(runtime, chest, glms_vec3_sub(beside, chest)).hit;
    }
    const vec3s forward = vec3_from_public(viewport->view.forward);
    viewport->clip_planes[0] = glms_vec4(forward, -glms_vec3_dot(forward, vec3_from_public(hit.point)) - CUT_DEPTH);
    viewport->clip_planes[1] =
        glms_vec4(glms_vec3_negate(frame->up), glms_vec3_dot(frame->subject, frame->up) + KNEE_HEIGHT);
}

Viewport observer_viewport(Observer *observer, mcam_runtime *runtime, const Frame *frame, Area room)
{
    if (!observer->placed) {
        *observer = (Observer){.placed = true, .yaw = frame->view.look_yaw + 55, .pitch = -32, .distance = 10};
    }
    observer->focus = glms_vec3_add(observer->focus, frame_shift_since(frame, observer->origin));
    memcpy(observer->origin, frame->origin, sizeof observer->origin);
    if (!observer->fixed) {
        observer->focus = chest_of(frame);
        observer->space = frame_space(frame);
    }
    const vec3s back = turned(observer, vec3_make(0, 0, 1));
    const mcam_view view = {
        .size = sizeof view,
        .eye = vec3_to_public(vec3_along(observer->focus, back, observer->distance)),
        .rotation = upright_angles_out(&observer->space, (mcam_angles){observer->yaw, observer->pitch, 0}),
        .right = vec3_to_public(turned(observer, vec3_make(1, 0, 0))),
        .up = vec3_to_public(turned(observer, vec3_make(0, 1, 0))),
        .forward = vec3_to_public(glms_vec3_negate(back)),
        .fov = FOV,
        .near_plane = 0.1F,
        .aspect = room.width / room.height,
    };
    Viewport viewport = viewport_make(&view, room);
    cut_away(&viewport, runtime, frame);
    return viewport;
}
