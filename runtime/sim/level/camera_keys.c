#include "sim/level/camera_keys.h"

#include <cglm/struct/mat4.h>
#include <cglm/struct/vec4.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "core/option.h"
#include "math/pose_keys.h"
#include "sim/model/reader.h"

/* How far the straight way between two keys may stray from the file's own. */
#define MAX_DRIFT 2e-4F  /* metres */
#define MAX_TWIST 2e-3F  /* degrees */
#define LEAST_STEP 1e-3F /* seconds, below which keys are not added */

/* Posing one node once is a unit of work. This bounds the time and the memory that a level's cameras take. */
#define MAX_WORK 50000000U
#define WORK_OF_KEY 100U

/* The camera or one of its ancestors. */
typedef struct Link {
    NodePose rest;
    const CameraTrack *tracks[TRACK_TARGET_COUNT]; /* each may be null */
} Link;

typedef struct Baking {
    ARRAY(Link) links; /* from the camera up to the highest node that moves */
    mat4s above;       /* the place in the level of that node's parent */
    ARRAY(float) times;
    ARRAY(PoseKey) keys; /* in the level's space and the file's time */
    uint64_t *work;
} Baking;

Basis basis_of_node(mat4s world, bool is_z_up)
{
    const vec3s y = glms_vec3_normalize(glms_vec3(world.col[1]));
    const vec3s z = glms_vec3_normalize(glms_vec3(world.col[2]));
    const vec3s back = vec3_direction(is_z_up ? glms_vec3_negate(y) : z, vec3_make(0, 0, 1));
    const vec3s level_right = vec3_direction(vec3_make(back.z, 0, -back.x), vec3_make(1, 0, 0));
    const vec3s right = vec3_direction(glms_vec3_cross(is_z_up ? z : y, back), level_right);
    return (Basis){right, glms_vec3_cross(back, right), back};
}

static versors rotation_in(vec4s value)
{
    return glms_quat_normalize(glms_quat_init(value.x, value.y, value.z, value.w));
}

/* Where it jumps, `is_before` asks for the value that it jumps from. */
static vec4s track_at(const CameraTrack *track, float time, bool is_before)
{
    uint32_t low = 0;
    uint32_t high = track->key_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(track->times[middle] < time || (track->times[middle] == time && !is_before) ? &low : &high) = middle;
    }
    const vec4s *values = &track->values[track->is_spline ? 3 * low : low];
    if (track->is_stepped || high == track->key_count || time <= track->times[low]) {
        return values[track->is_spline];
    }
    const float seconds = track->times[high] - track->times[low];
    const float share = (time - track->times[low]) / seconds;
    if (share >= 1) {
        return values[track->is_spline ? 4 : 1];
    }
    if (track->is_spline) {
        return spline_keys_at(values, seconds, share);
    }
    if (track->target != TRACK_ROTATION) {
        return glms_vec4_lerp(values[0], values[1], share);
    }
    const versors turn = quat_slerp(rotation_in(values[0]), rotation_in(values[1]), share);
    return (vec4s){{turn.x, turn.y, turn.z, turn.w}};
}

static NodePose link_at(const Link *link, float time, bool is_before)
{
    NodePose pose = link->rest;
    for (TrackTarget target = 0; target <= TRACK_SCALE; target++) {
        if (link->tracks[target] && target == TRACK_ROTATION) {
            pose.rotation = rotation_in(track_at(link->tracks[target], time, is_before));
        } else if (link->tracks[target]) {
            *(target == TRACK_SCALE ? &pose.scale : &pose.position) =
                glms_vec3(track_at(link->tracks[target], time, is_before));
        }
    }
    return pose;
}

static PoseKey camera_at(const Baking *baking, float time, bool is_before)
{
    mat4s world = baking->above;
    for (uint32_t i = baking->links.count; i-- > 0;) {
        world = glms_mat4_mul(world, matrix_of_pose(link_at(&baking->links.items[i], time, is_before)));
    }
    *baking->work += baking->links.count;
    PoseKey key = {.time = time, .pose = {glms_vec3(world.col[3]), quat_from_basis(basis_of_node(world, false))}};
    for (LensValue i = 0; i < LENS_VALUE_COUNT; i++) {
        const CameraTrack *track = baking->links.items[0].tracks[TRACK_FOV + i];
        key.lens[i] = track ? glm_clamp(track_at(track, time, is_before).x, 1e-4F, WORLD_REACH) : 0;
    }
    return key;
}

static bool are_alike(const PoseKey *a, const PoseKey *b)
{
    /* Far from the origin, a float's own rounding is the greater. */
    const float drift = fmaxf(MAX_DRIFT, 4 * FLT_EPSILON * glms_vec3_norm(a->pose.position));
    const versors turn = glms_quat_mul(glms_quat_conjugate(a->pose.rotation), b->pose.rotation);
    bool is_alike = glms_vec3_distance(a->pose.position, b->pose.position) <= drift &&
                    2 * glms_vec3_norm(vec3_make(turn.x, turn.y, turn.z)) <= glm_rad(MAX_TWIST);
    for (LensValue i = 0; i < LENS_VALUE_COUNT; i++) {
        is_alike = is_alike && fabsf(a->lens[i] - b->lens[i]) <= 2e-5F * a->lens[i];
    }
    return is_alike;
}

static void add_key(Baking *baking, PoseKey key)
{
    *baking->work += WORK_OF_KEY;
    *MUST_PUSH(&baking->keys) = key;
}

/* Adds `to`, after as many keys as it takes to follow a curve there. An S crosses the straight way at its middle, so
 * the quarters are tried too. */
static void add_keys_up_to(Baking *baking, PoseKey to)
{
    const PoseKey from = baking->keys.items[baking->keys.count - 1];
    const float middle = from.time + (to.time - from.time) / 2;
    const bool may_split = middle - from.time >= LEAST_STEP && middle < to.time && *baking->work <= MAX_WORK;
    for (int quarter = 1; may_split && quarter < 4; quarter++) {
        const float time = glm_lerp(from.time, to.time, (float)quarter / 4);
        const PoseKey straight = pose_key_between(&from, &to, time);
        const PoseKey curved = camera_at(baking, time, false);
        if (!are_alike(&straight, &curved)) {
            add_keys_up_to(baking, camera_at(baking, middle, false));
            add_keys_up_to(baking, to);
            return;
        }
    }
    add_key(baking, to);
}

static int compare_times(const void *first, const void *second)
{
    const float a = *(const float *)first;
    const float b = *(const float *)second;
    return (a > b) - (a < b);
}

/* A step is a cut, and so are two keys with no time between them, as an export has. */
static void bake(Baking *baking)
{
    float *times = baking->times.items;
    qsort(times, baking->times.count, sizeof *times, compare_times);
    add_key(baking, camera_at(baking, times[0], false));
    for (uint32_t i = 1; i < baking->times.count && *baking->work <= MAX_WORK; i++) {
        if (times[i] == times[i - 1]) {
            continue;
        }
        const bool is_instant = nextafterf(times[i - 1], INFINITY) == times[i];
        PoseKey key = camera_at(baking, times[i], false);
        if (!is_instant) {
            add_keys_up_to(baking, camera_at(baking, times[i], true));
        }
        key.is_cut = is_instant || !are_alike(&baking->keys.items[baking->keys.count - 1], &key);
        if (key.is_cut) {
            add_key(baking, key);
        }
    }
}

/* False when nothing moves the camera, or a track is broken. */
static bool gather_tracks(Baking *baking, const Model *model, int32_t node, mat4s placement)
{
    uint32_t moving = 0;
    for (; node > 0 && *baking->work <= MAX_WORK; node = model->nodes.items[node].parent) {
        Link link = {.rest = model->nodes.items[node].local};
        *baking->work += model->camera_tracks.count / 16;
        for (uint32_t i = 0; i < model->camera_tracks.count; i++) {
            const CameraTrack *track = &model->camera_tracks.items[i];
            if (track->node != (uint32_t)node || (track->target >= TRACK_FOV && baking->links.count > 0)) {
                continue;
            }
            if (track->key_count == 0) {
                return false;
            }
            link.tracks[track->target] = track;
            *baking->work += track->key_count;
            for (uint32_t key = 0; key < track->key_count; key++) {
                *MUST_PUSH(&baking->times) = track->times[key];
            }
            moving = baking->links.count + 1;
            baking->above = glms_mat4_mul(placement, model->nodes.items[model->nodes.items[node].parent].world);
        }
        *MUST_PUSH(&baking->links) = link;
    }
    baking->links.count = moving;
    return moving > 0;
}

static bool stays_in_reach(const Baking *baking)
{
    bool stays = true;
    for (uint32_t i = 0; i < baking->keys.count; i++) {
        const PoseKey *key = &baking->keys.items[i];
        stays = stays && vec3_is_finite(key->pose.position) &&
                glms_vec3_max(glms_vec3_abs(key->pose.position)) <= WORLD_REACH &&
                isfinite(glms_quat_norm(key->pose.rotation)) && key->time - baking->keys.items[0].time <= MAX_MAGNITUDE;
    }
    return stays;
}

static mcam_value value_of_key(const PoseKey *key, Transform rest, float start)
{
    const mcam_angles angles = quat_to_angles(glms_quat_mul(glms_quat_conjugate(rest.rotation), key->pose.rotation), 0);
    mcam_value fields[6 + LENS_VALUE_COUNT] = {
        mcam_number(must_copy("time"), key->time - start),
        mcam_vector(must_copy("at"), vec3_to_public(transform_to_local(rest, key->pose.position))),
        mcam_number(must_copy("yaw"), angles.yaw),
        mcam_number(must_copy("pitch"), angles.pitch),
        mcam_number(must_copy("roll"), angles.roll),
    };
    uint32_t count = 5;
    for (LensValue i = 0; i < LENS_VALUE_COUNT; i++) {
        if (key->lens[i] > 0) {
            fields[count++] = mcam_number(must_copy(lens_value_names[i]), key->lens[i]);
        }
    }
    if (key->is_cut) {
        fields[count++] = mcam_boolean(must_copy("cut"), true);
    }
    return mcam_table(NULL, memcpy(must_allocate(count, sizeof *fields), fields, count * sizeof *fields), count);
}

mcam_value camera_keys_bake(Level *level, const LevelModel *file, uint32_t node, mat4s placement, Transform rest)
{
    Baking baking = {.work = &level->baking_work};
    mcam_value result = {.type = MCAM_NIL};
    if (file->model->camera_tracks.count == 0) {
        return result;
    }
    if (gather_tracks(&baking, file->model, (int32_t)node, placement)) {
        bake(&baking);
    }
    if (level->baking_work > MAX_WORK) {
        level_warn(level, file->path, 0,
                   "the camera '%s' holds still: the level's cameras are over the limit of about 400,000 keys",
                   file->roles[node].name);
    } else if (!stays_in_reach(&baking)) {
        level_warn(level, file->path, 0, "the camera '%s' holds still: its animation goes over 1,000 km or 100 days",
                   file->roles[node].name);
    } else if (baking.keys.count > 0) {
        mcam_value *keys = must_allocate(baking.keys.count, sizeof *keys);
        for (uint32_t i = 0; i < baking.keys.count; i++) {
            keys[i] = value_of_key(&baking.keys.items[i], rest, baking.keys.items[0].time);
        }
        result = mcam_table(must_copy(POSE_KEYS), keys, baking.keys.count);
    }
    ARRAY_FREE(&must_allocator, &baking.links);
    ARRAY_FREE(&must_allocator, &baking.times);
    ARRAY_FREE(&must_allocator, &baking.keys);
    return result;
}
