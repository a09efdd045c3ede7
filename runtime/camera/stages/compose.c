/* cam:compose: keeps the middle of some points in a zone of the screen, and draws back until all are in its soft part.
 */
#include "camera/stages/stage.h"
#include "math/lag.h"

/* The zone is in the units of pose_project. Sizes are half of the zone's width and height. */
typedef struct ComposeInput {
    StagePoints target;
    float x, y;
    float dead_x, dead_y; /* inside this the camera stays as it is */
    float soft_x, soft_y; /* inside this it catches up at `speed`; the target never leaves it */
    float speed;
    float max_rate; /* when turning, degrees a second, or 0 for any */
    bool turn;      /* by turning, not by moving sideways */
} ComposeInput;
CHECK_FITS(ComposeInput, StageInput);

typedef struct ComposeMemory {
    vec3s target; /* moves with a teleport */
    vec3s unmoved_target;
    mcam_angles given, shown; /* the view's rotation before and after this stage */
    mcam_angles bearing;      /* from the eye to the target */
    float gap_x, gap_y;       /* from the target to where the zone's middle points: metres, or degrees when turning */
} ComposeMemory;
CHECK_FITS(ComposeMemory, SlotMemory);

/* What becomes of a gap that is left alone up to `dead`, closed beyond that, and never wider than `soft`. */
static float zone_gap(float gap, float travel, float dead, float soft, float speed, float dt, int steps)
{
    for (int i = 0; i < steps; i++) {
        const float step = travel / (float)steps;
        const float free_gap = gap - step;
        const float edge = glm_clamp(free_gap, -dead, dead);
        if (edge == free_gap) {
            gap = free_gap;
        } else {
            const float excess = lag_gap(gap - edge, step, speed, dt / (float)steps);
            gap = edge + (excess * free_gap > 0 ? excess : 0);
        }
        gap = glm_clamp(gap, -soft, soft);
    }
    return gap;
}

/* `sizes` are the zone's dead and soft half sizes, in the units of the travel. */
static void follow(const Rig *rig, Memory memory, vec2s travel, vec4s sizes, float speed)
{
    ComposeMemory *last = memory.data;
    if (memory.fresh) {
        last->gap_x = last->gap_y = 0;
        return;
    }
    const int steps = sub_step_count(memory.dt, rig->settings->camera.turn_step);
    last->gap_x = zone_gap(last->gap_x, travel.x, sizes.x, sizes.z, speed, memory.dt, steps);
    last->gap_y = zone_gap(last->gap_y, travel.y, sizes.y, sizes.w, speed, memory.dt, steps);
}

static void compose_by_moving(Rig *rig, Memory memory, vec3s target, const ComposeInput *zone)
{
    const ComposeMemory *last = memory.data;
    const Basis *basis = rig_basis(rig);
    const vec3s local = basis_to_local(basis, glms_vec3_sub(target, rig->pose.eye));
    const float high = lens_half_height(&rig->pose.lens, local.z);
    const float wide = high * rig->aspect;
    const vec3s travel = basis_to_local(basis, glms_vec3_sub(target, last->target));
    /* A target that came along with a teleport keeps its place on screen. One that stayed behind starts settled. */
    memory.fresh = memory.fresh || (rig->cut && glms_vec3_distance(target, last->unmoved_target) <
                                                    glms_vec3_distance(target, last->target));
    const vec4s sizes = {{zone->dead_x * wide, zone->dead_y * high, zone->soft_x * wide, zone->soft_y * high}};
    follow(rig, memory, (vec2s){{travel.x, travel.y}}, sizes, zone->speed);
    rig_boom(rig, vec3_make(local.x + last->gap_x - zone->x * wide, local.y + last->gap_y - zone->y * high, 0));
}

static float degrees_of(float slope)
{
    return atanf(slope) / RADIANS_PER_DEGREE;
}

static vec2s turn_from(mcam_angles from, mcam_angles to)
{
    return (vec2s){{angle_wrapf(to.yaw - from.yaw), to.pitch - from.pitch}};
}

/* The bearing flips when the target jumps, or passes over or by the eye. What the mode has turned the view by, as with
 * the player's look, is allowed on top of the rate. */
static mcam_angles limit_turn(const ComposeMemory *last, mcam_angles given, mcam_angles wanted, float most)
{
    const vec2s own = turn_from(last->given, given);
    const vec2s turn = turn_from(last->shown, wanted);
    const float allowed = most + hypotf(own.x, own.y);
    const float size = hypotf(turn.x, turn.y);
    if (size > allowed) {
        wanted.yaw = angle_wrapf(last->shown.yaw + turn.x * allowed / size);
        wanted.pitch = last->shown.pitch + turn.y * allowed / size;
    }
    return wanted;
}

/* The rotation that shows the target where its gap puts it. `middle` is the zone's, as slopes from the view's axis. */
static mcam_angles rotation_of(const ComposeMemory *last, vec2s middle)
{
    return angles_showing(last->bearing, middle.x - tanf(last->gap_x * RADIANS_PER_DEGREE),
                          middle.y - tanf(last->gap_y * RADIANS_PER_DEGREE));
}

/* Degrees from the zone's middle to a bearing, across and up a view. One beside or behind it is merely far out. */
static vec2s place_in(const Basis *view, mcam_angles bearing, vec2s middle)
{
    const Basis toward = basis_from_angles(bearing);
    const vec3s local = basis_to_local(view, basis_to_world(&toward, vec3_make(0, 0, -1)));
    const float ahead = glm_max(-local.z, 0.1F);
    return (vec2s){{degrees_of(local.x / ahead - middle.x), degrees_of(local.y / ahead - middle.y)}};
}

static void compose_by_turning(Rig *rig, Memory memory, vec3s target, const ComposeInput *zone)
{
    ComposeMemory *last = memory.data;
    memory.fresh = memory.fresh || rig->cut;
    mcam_angles bearing =
        angles_toward(glms_vec3_sub(target, rig->pose.eye), memory.fresh ? rig->pose.rotation : last->bearing);
    bearing.roll = rig->pose.rotation.roll;
    const float high = lens_slope(&rig->pose.lens);
    const float wide = high * rig->aspect;
    const vec2s middle = {{zone->x * wide, zone->y * high}};
    const mcam_angles still = rotation_of(last, middle);
    const Basis view = basis_from_angles((mcam_angles){still.yaw, still.pitch, 0});
    const vec2s from = place_in(&view, last->bearing, middle);
    const vec2s to = place_in(&view, bearing, middle);
    const vec2s travel = {{to.x - from.x, to.y - from.y}};
    const vec4s sizes = {{degrees_of(zone->dead_x * wide), degrees_of(zone->dead_y * high),
                          degrees_of(zone->soft_x * wide), degrees_of(zone->soft_y * high)}};
    follow(rig, memory, travel, sizes, zone->speed);
    last->bearing = bearing;
    const mcam_angles wanted = rotation_of(last, middle);
    const bool is_free = memory.fresh || zone->max_rate == 0;
    rig->pose.rotation = is_free ? wanted : limit_turn(last, rig->pose.rotation, wanted, zone->max_rate * memory.dt);
}

/* How many half heights of view it takes for an offset from the axis to fall within middle +- half. */
static float height_to_hold(float offset, float middle, float half)
{
    return fabsf(offset) / glm_max(half + (offset < 0 ? -middle : middle), 0.05F);
}

static void draw_back(Rig *rig, const vec3s *points, uint32_t count, const ComposeInput *zone)
{
    Lens *lens = &rig->pose.lens;
    const float slope = lens_slope(lens);
    float back = 0;
    for (uint32_t i = 0; i < count; i++) {
        const vec3s local = basis_to_local(rig_basis(rig), glms_vec3_sub(points[i], rig->pose.eye));
        const float needed = glm_max(height_to_hold(local.x / rig->aspect, zone->x, zone->soft_x),
                                     height_to_hold(local.y, zone->y, zone->soft_y));
        if (lens->orthographic > 0) {
            lens->orthographic = glm_max(lens->orthographic, 2 * needed);
        }
        back = glm_max(back, needed / slope + local.z);
    }
    rig_boom(rig, vec3_make(0, 0, back));
}

static void draw_zones(DebugDraw *debug, const ComposeInput *zone)
{
    const vec2s middle = {{zone->x, zone->y}};
    debug_screen_box(debug, middle, (vec2s){{zone->soft_x, zone->soft_y}}, COLOUR_SOFT_ZONE);
    const vec2s dead = {{glm_min(zone->dead_x, zone->soft_x), glm_min(zone->dead_y, zone->soft_y)}};
    debug_screen_box(debug, middle, dead, COLOUR_DEAD_ZONE);
}

static void compose(Rig *rig, Memory memory, const void *input)
{
    const ComposeInput *zone = input;
    const vec3s *points = zone->target.items;
    const uint32_t count = zone->target.count;
    vec3s low = points[0];
    vec3s high = points[0];
    for (uint32_t i = 1; i < count; i++) {
        low = glms_vec3_minv(low, points[i]);
        high = glms_vec3_maxv(high, points[i]);
    }
    const vec3s target = vec3_mix(low, high, 0.5F);
    const mcam_angles given = rig->pose.rotation;
    if (zone->turn) {
        compose_by_turning(rig, memory, target, zone);
    } else {
        compose_by_moving(rig, memory, target, zone);
    }
    ComposeMemory *last = memory.data;
    last->target = last->unmoved_target = target;
    last->given = given;
    last->shown = rig->pose.rotation;
    if (count > 1) {
        draw_back(rig, points, count, zone);
    }
    if (rig->probe.debug) {
        draw_zones(rig->probe.debug, zone);
        debug_sphere(rig->probe.debug, target, 0, COLOUR_DEAD_ZONE);
        if (count > 1) {
            debug_box(rig->probe.debug, low, high, COLOUR_GUIDE);
        }
    }
}

static const Option options[] = {
    NUMBER_OPTION(ComposeInput, x, -1, 1),
    NUMBER_OPTION(ComposeInput, y, -1, 1),
    NUMBER_OPTION(ComposeInput, dead_x, 0, 2),
    NUMBER_OPTION(ComposeInput, dead_y, 0, 2),
    NUMBER_OPTION(ComposeInput, soft_x, 0, 2),
    NUMBER_OPTION(ComposeInput, soft_y, 0, 2),
    NUMBER_OPTION(ComposeInput, speed, 0, MAX_MAGNITUDE),
    NUMBER_OPTION(ComposeInput, max_rate, 0, MAX_MAGNITUDE),
    OPTION(ComposeInput, turn, OPTION_BOOLEAN),
    {0},
};

const Stage compose_stage = {
    STAGE_NAME(compose), .arguments = {{STAGE_ARGUMENT(compose, ComposeInput, target, ARGUMENT_POINTS)}},
    .options = options,  STAGE_DEFAULTS(ComposeInput, .soft_x = 1, .soft_y = 1, .max_rate = 360),
    .remembers = true,   .moved_places = 1,
    .run = compose,
};
