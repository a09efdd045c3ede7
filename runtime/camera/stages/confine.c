/* cam:confine: holds the eye or the whole picture inside a room. It works in the world, where rooms stand still. */
#include "camera/confine/footprint.h"
#include "camera/stages/stage.h"

/* A confined eye that moves more than this many times what the view was given, and this many metres, has jumped. */
#define JUMP_RATIO 1.5F
#define LEAST_JUMP 0.002F

typedef struct ConfineInput {
    VolumeSet volume;
    vec3s margin;
    bool picture;
    float time;      /* seconds that a handover takes, at least */
    float max_speed; /* of a handover, m/s */
} ConfineInput;
CHECK_FITS(ConfineInput, StageInput);

/* What is left of a jump, which a cubic brings to nothing. */
typedef struct Handover {
    vec3s gap, velocity;
    float left; /* seconds */
} Handover;

/* What one frame's room asks for. */
typedef struct Confinement {
    vec3s corners[FIT_CORNERS], eye; /* before the push */
    vec3s subject;
    vec3s push;
    vec3s normal; /* of the plane */
    bool has_room;
} Confinement;

typedef struct ConfineMemory {
    Confinement asked;
    Handover handover;
} ConfineMemory;
CHECK_FITS(ConfineMemory, SlotMemory);

static void advance_handover(Handover *handover, float dt)
{
    const float left = handover->left;
    if (dt >= left) {
        *handover = (Handover){0};
        return;
    }
    const SplineSpan way = {.chord = glms_vec3_negate(handover->gap),
                            .leaving = glms_vec3_scale(handover->velocity, left)};
    *handover = (Handover){glms_vec3_add(handover->gap, span_offset(&way, dt / left)),
                           glms_vec3_divs(span_velocity(&way, dt / left), left), left - dt};
}

/* Takes a jump of the push into the handover, whatever made it: another room, a corner, or another plane. */
static void hand_over(ConfineMemory *last, const Confinement *now, const ConfineInput *given)
{
    const Confinement *was = &last->asked;
    const vec3s travel = glms_vec3_sub(now->eye, was->eye);
    float moved = fmaxf(glms_vec3_norm(travel), glms_vec3_distance(now->subject, was->subject));
    for (uint32_t i = 0; now->has_room && was->has_room && i < FIT_CORNERS; i++) {
        moved = fmaxf(moved, glms_vec3_distance(now->corners[i], was->corners[i]));
    }
    const vec3s change = glms_vec3_sub(now->push, was->push);
    if (glms_vec3_norm(glms_vec3_add(travel, change)) > JUMP_RATIO * moved + LEAST_JUMP) {
        const float peak = 1.5F; /* of the cubic's speed, over its mean */
        Handover *handover = &last->handover;
        handover->gap = glms_vec3_sub(handover->gap, change);
        handover->left = fmaxf(given->time, peak * glms_vec3_norm(handover->gap) / given->max_speed);
    }
}

static void draw_line(const Rig *rig, vec3s from, vec3s to, uint32_t colour)
{
    debug_line(rig->probe.debug, own_point_in(rig->space, from), own_point_in(rig->space, to), colour);
}

static void draw_box(const Rig *rig, Marker box, vec3s margin)
{
    box.half_size = glms_vec3_maxv(glms_vec3_sub(box.half_size, margin), glms_vec3_zero());
    const vec3s up = glms_vec3_scale(box.basis.up, box.half_size.y);
    for (uint32_t i = 0; i < 4; i++) {
        const vec3s from = glms_vec3_add(box.position, basis_to_world(&box.basis, volume_corner(&box, i)));
        const vec3s to = glms_vec3_add(box.position, basis_to_world(&box.basis, volume_corner(&box, i + 1)));
        draw_line(rig, glms_vec3_sub(from, up), glms_vec3_add(from, up), COLOUR_GUIDE);
        draw_line(rig, glms_vec3_sub(from, up), glms_vec3_sub(to, up), COLOUR_GUIDE);
        draw_line(rig, glms_vec3_add(from, up), glms_vec3_add(to, up), COLOUR_GUIDE);
    }
}

/* The volume of the room that is nearest to the eye. */
static const Marker *find_holder(const VolumeSet *set, const Marker *present, vec3s eye)
{
    const Room room = room_around(set, present, eye, glms_vec3_distance(eye, volume_nearest(present, eye)));
    const Marker *holder = present;
    for (uint32_t i = 1; i < room.count; i++) {
        if (glms_vec3_distance2(eye, volume_nearest(room.volumes[i], eye)) <
            glms_vec3_distance2(eye, volume_nearest(holder, eye))) {
            holder = room.volumes[i];
        }
    }
    return holder;
}

static void fit_room(Rig *rig, const WorldView *view, const ConfineInput *given, const Marker *present,
                     const Confinement *last, Confinement *now)
{
    const Marker *holder = given->picture ? present : find_holder(&given->volume, present, view->eye);
    const int axis = given->picture ? footprint_axis(view, holder) : 1;
    const SlicePlane plane = plane_across(holder, axis, given->picture ? view->centre : view->eye);
    const vec2s eye = plane_point_in(&plane, view->eye);
    FitShape shape = {{eye, eye, eye, eye}, {{given->margin.raw[(axis + 2) % 3], given->margin.raw[(axis + 1) % 3]}}};
    if (given->picture) {
        footprint_cast(view, &plane, shape.corners);
    }
    float reach = 0;
    for (uint32_t i = 0; i < FIT_CORNERS; i++) {
        reach = fmaxf(reach, 2 * (glms_vec2_norm(shape.corners[i]) + glms_vec2_norm(shape.margin)));
        now->corners[i] = given->picture ? plane_point_out(&plane, shape.corners[i]) : view->eye;
    }
    const Room room = room_around(&given->volume, present, plane.origin, reach);
    if (given->picture) {
        footprint_trim(view, &plane, &room, shape.corners);
    }
    Slice slice;
    room_slice(&room, &plane, reach, &slice);
    if (room.count == MAX_ROOM_VOLUMES || slice.count == MAX_SLICE_WALLS) {
        _Static_assert(MAX_ROOM_VOLUMES == 64 && MAX_SLICE_WALLS == 256, "the warning gives these");
        rig->warning = "the room has reached the limit of 64 volumes or 256 walls near the subject, and may confine "
                       "wrongly; use fewer and larger volumes, or a polygon";
    }
    for (uint32_t i = 0; rig->probe.debug && i < slice.count; i++) {
        draw_line(rig, plane_point_out(&plane, slice.walls[i].from), plane_point_out(&plane, slice.walls[i].to),
                  COLOUR_GUIDE);
    }
    const vec2s last_push = plane_vector_in(&plane, last->push);
    now->normal = plane.axes.up;
    now->push = plane_vector_out(&plane, fit_within(&shape, &slice, last->has_room ? &last_push : NULL));
    if (given->picture) {
        now->push = footprint_keep_subject(view, now->normal, now->push);
    } else {
        const vec3s inward = glms_vec3_sub(volume_clamp(holder, view->eye, given->margin), view->eye);
        now->push = vec3_along(now->push, now->normal, glms_vec3_dot(inward, now->normal));
    }
}

static void confine(Rig *rig, Memory memory, const void *input)
{
    const ConfineInput *given = input;
    const VolumeSet *set = &given->volume;
    const WorldView view = world_view_of(rig);
    ConfineMemory *last = memory.data;
    const bool is_plain = !given->picture && !set->scene && !(set->volume && set->volume->outline);
    const bool is_settled = memory.fresh || rig->cut || is_plain;
    if (is_settled) {
        *last = (ConfineMemory){0};
    }
    if (is_plain) {
        /* An eye in one box has no choice to make, and so is held there exactly. */
        if (set->volume) {
            rig_move_eye(rig, own_point_in(rig->space, volume_clamp(set->volume, view.eye, given->margin)));
        }
        if (set->volume && rig->probe.debug) {
            draw_box(rig, *set->volume, given->margin);
        }
        return;
    }
    const Marker *present =
        set->scene ? pool_get(&set->scene->markers, scene_volume_at(set->scene, view.centre, set->tag)) : set->volume;
    Confinement now = {
        .eye = view.eye, .subject = view.centre, .normal = last->asked.normal, .has_room = present != NULL};
    if (present) {
        fit_room(rig, &view, given, present, &last->asked, &now);
    }
    if (!is_settled) {
        advance_handover(&last->handover, memory.dt);
        hand_over(last, &now, given);
    }
    last->asked = now;
    vec3s push = glms_vec3_add(now.push, last->handover.gap);
    if (given->picture && last->handover.left > 0) {
        push = footprint_keep_subject(&view, now.normal, push);
    }
    rig_move_eye(rig, glms_vec3_add(rig->pose.eye, own_vector_in(rig->space, push)));
}

static const Option options[] = {
    OPTION(ConfineInput, picture, OPTION_BOOLEAN),
    NUMBER_OPTION(ConfineInput, time, 0.01F, 60),
    NUMBER_OPTION(ConfineInput, max_speed, 0.01F, MAX_MAGNITUDE),
    {0},
};

const Stage confine_stage = {
    STAGE_NAME(confine),
    .arguments = {{STAGE_ARGUMENT(confine, ConfineInput, volume, ARGUMENT_VOLUMES), .is_optional = true},
                  {STAGE_ARGUMENT(confine, ConfineInput, margin, ARGUMENT_AXES), .is_optional = true}},
    .options = options,
    STAGE_DEFAULTS(ConfineInput, .time = 0.8F, .max_speed = 12),
    .remembers = true,
    .run = confine,
};
