#include "score/picture.h"

/* Metres above the feet of a body of the stock height, and in proportion on another. They do not follow a crouch or the
 * camera's settings, so that every camera is held to the same points. */
#define PIVOT_HEIGHT 1.7
#define HEAD_HEIGHT 1.6
#define CHEST_HEIGHT 1.2
#define HIPS_HEIGHT 0.9

/* Metres, in the same proportion. The middle of the head is its radius under the capsule's top, crouched or not. */
#define HEAD_RADIUS 0.15
#define IN_HEAD_DISTANCE 0.5

#define TILT_DEGREES 20.0

static const double body_heights[] = {HEAD_HEIGHT, CHEST_HEIGHT, HIPS_HEIGHT};

static double radians(double degrees)
{
    return degrees * GLM_PI / 180;
}

static Axes axes_of(double yaw, double pitch, double roll)
{
    const Point level_right = {cos(radians(yaw)), 0, -sin(radians(yaw))};
    const Point ahead = {-sin(radians(yaw)), 0, -cos(radians(yaw))};
    const Point forward = point_along((Point){0, sin(radians(pitch)), 0}, ahead, cos(radians(pitch)));
    const Point level_up = point_cross(level_right, forward);
    const Point right =
        point_along(point_along((Point){0}, level_right, cos(radians(roll))), level_up, sin(radians(roll)));
    return (Axes){right, point_cross(right, forward), forward};
}

Point axes_to_local(const Axes *axes, Point vector)
{
    return (Point){point_dot(vector, axes->right), point_dot(vector, axes->up), point_dot(vector, axes->forward)};
}

Point axes_to_world(const Axes *axes, Point local)
{
    return point_along(point_along(point_scaled(axes->right, local.x), axes->up, local.y), axes->forward, local.z);
}

static double half_height_at(const mcam_view *view, double depth)
{
    return view->orthographic > 0 ? view->orthographic / 2.0 : depth * tan(radians(view->fov) / 2);
}

static Pyramid near_pyramid(const mcam_view *view, const Axes *axes, Point eye)
{
    static const double signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const double half_height = half_height_at(view, view->near_plane);
    const Point centre = point_along(eye, axes->forward, view->near_plane);
    Pyramid pyramid = {.apex = eye};
    for (size_t i = 0; i < 4; i++) {
        const Point side = point_along(centre, axes->right, signs[i][0] * half_height * view->aspect);
        pyramid.base[i] = point_along(side, axes->up, signs[i][1] * half_height);
    }
    return pyramid;
}

/* Whether a ball is partly inside each plane of the view. `offset` is from the eye, and a radius of 0 tests a point. */
static bool in_view(const mcam_view *view, const Axes *axes, Point offset, double radius)
{
    const Point seen = axes_to_local(axes, offset);
    const double half_height = half_height_at(view, seen.z);
    const double slope = half_height_at(view, 1) - half_height_at(view, 0);
    return seen.z + radius >= view->near_plane && fabs(seen.y) <= half_height + radius * hypot(1, slope) &&
           fabs(seen.x) <= half_height * view->aspect + radius * hypot(1, slope * view->aspect);
}

static Point above_feet(const Frame *frame, double metres)
{
    return point_along(point_from(frame->subject), point_turned(view_space(&frame->view), (Point){0, 1, 0}), metres);
}

bool picture_holds(const mcam_view *view, const Pawn *npc)
{
    const Axes axes = axes_of(view->rotation.yaw, view->rotation.pitch, view->rotation.roll);
    const Point feet = point_sub(point_from(npc->position), point_from(vec3_from_public(view->eye)));
    const Point rise = point_sub(point_from(pawn_centre(npc)), point_from(npc->position));
    for (size_t i = 0; i < COUNT_OF(body_heights); i++) {
        if (in_view(view, &axes, point_along(feet, rise, body_heights[i] * npc->size.scale / point_length(rise)), 0)) {
            return true;
        }
    }
    return false;
}

Picture picture_judge(const Scenery *scenery, const Frame *frame)
{
    const mcam_view *view = &frame->view;
    const double scale = frame->player->size.scale;
    const Point eye = point_from(vec3_from_public(view->eye));
    const Axes axes = axes_of(view->rotation.yaw, view->rotation.pitch, view->rotation.roll);
    const Pyramid pyramid = near_pyramid(view, &axes, eye);
    const Point head = above_feet(frame, (double)frame->player->lift + frame->player->height - HEAD_RADIUS * scale);
    Picture picture = {.eye = eye,
                       .pivot = above_feet(frame, PIVOT_HEIGHT * scale),
                       .chest = above_feet(frame, CHEST_HEIGHT * scale),
                       .space = view_space(view),
                       .control = axes_of(view->look_yaw, view->look_pitch, 0),
                       .is_clipped = scenery_touches_pyramid(scenery, pyramid),
                       .is_hidden = true,
                       .is_offscreen = true,
                       .is_in_head = point_distance(eye, head) < IN_HEAD_DISTANCE * scale,
                       .shows_feet = in_view(view, &axes, point_sub(above_feet(frame, 0), eye), 0),
                       .shows_head = in_view(view, &axes, point_sub(head, eye), HEAD_RADIUS * scale)};
    const Point look = point_turned(picture.space, picture.control.forward);
    picture.is_tilted = point_dot(axes.forward, look) < cos(radians(TILT_DEGREES));
    for (size_t i = 0; i < COUNT_OF(body_heights); i++) {
        const Point point = above_feet(frame, body_heights[i] * scale);
        picture.is_hidden = picture.is_hidden && scenery_blocks_line(scenery, eye, point);
        picture.is_offscreen = picture.is_offscreen && !in_view(view, &axes, point_sub(point, eye), 0);
    }
    return picture;
}
