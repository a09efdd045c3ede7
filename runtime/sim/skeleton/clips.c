#include "sim/skeleton/clips.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

#include "sim/character/gait.h"

enum { SAMPLES = 64 };

#define MIN_STRIDE 0.1F      /* metres; a clip that covers less shows no stride */
#define PLANTED_BAND 0.2F    /* the lowest part of a foot's rise and fall, in which it is taken to be on the ground */
#define AIRBORNE_GAP 0.06F   /* metres above its rest at which a foot is off the ground */
#define SAME_ROTATION 0.995F /* the dot product of two quaternions 11 degrees apart */
#define MAX_HURRY 2.0F       /* times its own pace that a walk plays at, before it gives way to the run */

static versors key_rotation(vec4s key)
{
    return glms_quat_init(key.x, key.y, key.z, key.w);
}

static vec4s rotation_key(versors rotation)
{
    return (vec4s){{rotation.x, rotation.y, rotation.z, rotation.w}};
}

static vec4s sample_channel(const ClipChannel *channel, float time)
{
    uint32_t low = 0;
    uint32_t high = channel->key_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(channel->times[middle] <= time ? &low : &high) = middle;
    }
    const vec4s from = channel->values[low];
    if (channel->is_stepped || high == channel->key_count || time <= channel->times[low]) {
        return from;
    }
    const vec4s to = channel->values[high];
    const float fraction = (time - channel->times[low]) / (channel->times[high] - channel->times[low]);
    if (channel->target != CHANNEL_ROTATION || glms_vec4_dot(from, to) > SAME_ROTATION) {
        return glms_vec4_lerp(from, to, fraction);
    }
    const versors turn = quat_slerp(key_rotation(from), key_rotation(to), fraction);
    return rotation_key(turn);
}

void clip_sample(const Skeleton *skeleton, const Clip *clip, float time, NodePose *pose)
{
    memcpy(pose, skeleton->rest, skeleton->count * sizeof *pose);
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        const ClipChannel *channel = &clip->channels.items[i];
        const vec4s value = sample_channel(channel, time);
        NodePose *node = &pose[channel->node];
        if (channel->target == CHANNEL_ROTATION) {
            node->rotation = glms_quat_normalize(key_rotation(value));
        } else {
            *(channel->target == CHANNEL_POSITION ? &node->position : &node->scale) = glms_vec3(value);
        }
    }
    pose[0] = skeleton->rest[0];
}

void clip_sample_in_place(const Skeleton *skeleton, const FittedClip *clip, float time, NodePose *pose)
{
    clip_sample(skeleton, clip->clip, time, pose);
    if (clip->clip->duration > 0) {
        pose[0].position = vec3_along(pose[0].position, clip->drift, -glm_clamp_zo(time / clip->clip->duration));
    }
}

/* How much longer the skeleton's bones are than the source's, each in its own file's numbers. */
static float size_ratio(const Skeleton *skeleton, const Model *source, const int32_t *targets)
{
    float lengths[2] = {0};
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        if (targets[i] > skeleton->anchor && skeleton_is_under(skeleton, targets[i], skeleton->anchor)) {
            lengths[0] += glms_vec3_norm(skeleton->rest[targets[i]].position);
            lengths[1] += glms_vec3_norm(source->nodes.items[i].local.position);
        }
    }
    return lengths[0] > 0 && lengths[1] > 0 ? lengths[0] / lengths[1] : 1;
}

static versors rest_rotation(const Model *model, int32_t node)
{
    versors rotation = glms_quat_identity();
    for (; node != MODEL_NONE; node = model->nodes.items[node].parent) {
        rotation = glms_quat_mul(model->nodes.items[node].local.rotation, rotation);
    }
    return rotation;
}

static ClipChannel retarget_channel(ClipChannel channel, uint32_t node, versors turn, float ratio)
{
    const vec4s *values = channel.values;
    channel.node = node;
    channel.values = must_allocate(channel.key_count, sizeof *values);
    for (uint32_t i = 0; i < channel.key_count; i++) {
        if (channel.target == CHANNEL_ROTATION) {
            const versors turned = glms_quat_mul(turn, key_rotation(values[i]));
            channel.values[i] = rotation_key(turned);
        } else {
            channel.values[i] = glms_vec4(glms_quat_rotatev(turn, glms_vec3_scale(glms_vec3(values[i]), ratio)), 0);
        }
    }
    return channel;
}

/* The two files may differ in unit and up axis. Those sit in the nodes above the anchor, which keep their own pose,
 * but for a root bone's travel, which is not wanted anyway. */
Clip clip_retarget(const Skeleton *skeleton, const Model *source, const Clip *clip)
{
    int32_t *targets = must_allocate(source->nodes.count, sizeof *targets);
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        targets[i] = i > 0 && source->nodes.items[i].name[0]
                         ? model_find_node(skeleton->model, source->nodes.items[i].name)
                         : MODEL_NONE;
    }
    const float ratio = size_ratio(skeleton, source, targets);
    Clip result = {.name = clip->name, .duration = clip->duration};
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        const ClipChannel *channel = &clip->channels.items[i];
        const int32_t node = targets[channel->node];
        if (node == MODEL_NONE || channel->target == CHANNEL_SCALE ||
            (node != skeleton->anchor && skeleton_is_under(skeleton, skeleton->anchor, node))) {
            continue;
        }
        const int32_t parent = skeleton->joints[node].parent;
        versors turn = glms_quat_identity();
        if (parent != skeleton->anchor && skeleton_is_under(skeleton, skeleton->anchor, parent)) {
            turn = glms_quat_mul(glms_quat_conjugate(rest_rotation(skeleton->model, parent)),
                                 rest_rotation(source, source->nodes.items[channel->node].parent));
        }
        const ClipChannel remade = retarget_channel(*channel, (uint32_t)node, turn, ratio);
        *MUST_PUSH(&result.channels) = remade;
    }
    free(targets);
    return result;
}

void clip_free_retargeted(Clip *clip)
{
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        free(clip->channels.items[i].values);
    }
    ARRAY_FREE(&must_allocator, &clip->channels);
}

void skeleton_add_clip(Skeleton *skeleton, const char *name, const Clip *clip)
{
    NodePose *start = must_allocate(2 * (size_t)skeleton->count, sizeof *start);
    NodePose *end = start + skeleton->count;
    clip_sample(skeleton, clip, 0, start);
    clip_sample(skeleton, clip, clip->duration, end);
    FittedClip fitted = {.name = name, .clip = clip, .landing = clip->duration, .loops = true};
    fitted.drift = glms_vec3_sub(skeleton_place(skeleton, end, skeleton->anchor),
                                 skeleton_place(skeleton, start, skeleton->anchor));
    fitted.drift.y = fmaxf(fitted.drift.y, 0); /* a body that ends lower has sat or fallen, and not travelled */
    for (uint32_t i = 0; i < skeleton->count; i++) {
        fitted.loops = fitted.loops && fabsf(glms_quat_dot(start[i].rotation, end[i].rotation)) > SAME_ROTATION;
    }
    *MUST_PUSH(&skeleton->clips) = fitted;
    free(start);
}

const FittedClip *skeleton_find_clip(const Skeleton *skeleton, const char *name)
{
    const FittedClip *found = NULL;
    for (uint32_t i = skeleton->clips.count; i-- > 0;) {
        const FittedClip *clip = &skeleton->clips.items[i];
        if (strcmp(clip->name, name) == 0) {
            return clip;
        }
        found = strcmp(name_without_prefix(clip->name), name) == 0 ? clip : found;
    }
    return found;
}

const FittedClip *skeleton_montage_clip(const Skeleton *skeleton, const char *name)
{
    const size_t role = name_index(name, role_names, ROLE_COUNT);
    return role < ROLE_COUNT ? skeleton->roles[role] : skeleton_find_clip(skeleton, name);
}

bool skeleton_suggest(const Skeleton *skeleton, bool is_clip, const char *wrong, Fault *fault)
{
    const uint32_t count = is_clip ? skeleton->clips.count : skeleton->model->nodes.count;
    const char **names = (const char **)must_allocate(count, sizeof *names);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = name_without_prefix(is_clip ? skeleton->clips.items[i].name : skeleton->model->nodes.items[i].name);
    }
    fault_suggest(fault, name_without_prefix(wrong), names, count);
    free((void *)names);
    return false;
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* In a clip that plays in place, a planted foot slides back as fast as the body would go. Gives metres a loop. */
static float stride_of_foot(const vec3s path[SAMPLES + 1])
{
    const Bounds bounds = bounds_of(path, SAMPLES + 1);
    const float ceiling = glm_lerp(bounds.low.y, bounds.high.y, PLANTED_BAND) + 1e-3F;
    float slides[SAMPLES];
    size_t planted = 0;
    for (int i = 0; i < SAMPLES; i++) {
        if (path[i].y <= ceiling && path[i + 1].y <= ceiling && path[i + 1].z > path[i].z) {
            slides[planted++] = path[i + 1].z - path[i].z;
        }
    }
    qsort(slides, planted, sizeof *slides, compare_floats);
    return planted > 0 ? slides[planted / 2] * SAMPLES : 0;
}

static void measure_feet(const Skeleton *skeleton, FittedClip *clip)
{
    const int32_t feet[2] = {skeleton->stock[JOINT_LEFT_FOOT], skeleton->stock[JOINT_RIGHT_FOOT]};
    const float duration = clip->clip->duration;
    const float ground = skeleton_place(skeleton, skeleton->rest, feet[0]).y + AIRBORNE_GAP;
    NodePose *pose = must_allocate(skeleton->count, sizeof *pose);
    vec3s paths[2][SAMPLES + 1];
    int foremost = 0;
    bool has_left_ground = false;
    for (int i = 0; i <= SAMPLES; i++) {
        const float time = duration * (float)i / SAMPLES;
        clip_sample_in_place(skeleton, clip, time, pose);
        paths[0][i] = skeleton_place(skeleton, pose, feet[0]);
        paths[1][i] = skeleton_place(skeleton, pose, feet[1]);
        foremost = paths[0][i].z < paths[0][foremost].z ? i : foremost;
        if (fminf(paths[0][i].y, paths[1][i].y) + clip->drift.y * (float)i / SAMPLES > ground) {
            clip->takeoff = has_left_ground ? clip->takeoff : time;
            clip->landing = time;
            has_left_ground = true;
        }
    }
    free(pose);
    const float travel = glms_vec3_norm(clip->drift);
    const float stride = travel > 2 * MIN_STRIDE ? travel : (stride_of_foot(paths[0]) + stride_of_foot(paths[1])) / 2;
    clip->stride = stride > MIN_STRIDE ? stride : 0;
    clip->phase = (float)foremost / SAMPLES;
}

/* Of two as good, the earlier wins, unless only the later comes from a file that the user added. */
static const FittedClip *clip_for_role(const Skeleton *skeleton, ClipRole role)
{
    const FittedClip *best = NULL;
    int least = NO_MATCH;
    for (uint32_t i = 0; i < skeleton->clips.count; i++) {
        const FittedClip *clip = &skeleton->clips.items[i];
        const int cost = clip_name_cost(clip->name, role);
        const uint32_t own_count = skeleton->model->clips.count;
        if (cost < least || (best && cost == least && i >= own_count && best < skeleton->clips.items + own_count)) {
            best = clip;
            least = cost;
        }
    }
    return best;
}

static const FittedClip *first_unnamed_clip(const Skeleton *skeleton)
{
    for (uint32_t i = 0; i < skeleton->clips.count; i++) {
        const FittedClip *clip = &skeleton->clips.items[i];
        if (clip->clip->duration > 0 && !clip_name_has_role(clip->name)) {
            return clip;
        }
    }
    return NULL;
}

/* A clip whose feet show no stride plays at its own pace when the body goes at `speed`. */
static float stride_for(const Skeleton *skeleton, ClipRole role, float speed)
{
    const FittedClip *clip = skeleton->roles[role];
    if (!clip) {
        return 0;
    }
    return clip->stride > 0 ? clip->stride : fmaxf(clip->clip->duration * speed, MIN_STRIDE);
}

static void set_strides(Skeleton *skeleton)
{
    Strides *strides = &skeleton->strides;
    const FittedClip *walk = skeleton->roles[ROLE_WALK];
    const FittedClip *run = skeleton->roles[ROLE_RUN];
    strides->walk = stride_for(skeleton, ROLE_WALK, GAIT_WALK_SPEED);
    strides->run = stride_for(skeleton, ROLE_RUN, GAIT_RUN_SPEED);
    strides->sneak = stride_for(skeleton, ROLE_SNEAK, GAIT_WALK_SPEED);
    strides->climb = skeleton->roles[ROLE_CLIMB] && skeleton->roles[ROLE_CLIMB]->drift.y > MIN_STRIDE
                         ? skeleton->roles[ROLE_CLIMB]->drift.y
                         : 0;
    if (walk && run) {
        const float walk_pace = strides->walk / fmaxf(walk->clip->duration, 0.1F);
        const float run_pace = strides->run / fmaxf(run->clip->duration, 0.1F);
        strides->walk_speed = fminf(walk_pace, GAIT_WALK_SPEED);
        strides->jog_speed = fminf(MAX_HURRY * walk_pace, GAIT_WALK_SPEED);
        strides->run_speed = glm_clamp(run_pace, 1.5F * strides->jog_speed, GAIT_RUN_SPEED);
    }
}

void skeleton_match_clips(Skeleton *skeleton, const bool given[ROLE_COUNT])
{
    const FittedClip **roles = skeleton->roles;
    for (ClipRole role = 0; role < ROLE_COUNT; role++) {
        roles[role] = given[role] ? roles[role] : clip_for_role(skeleton, role);
    }
    roles[ROLE_WALK] = roles[ROLE_WALK] || given[ROLE_WALK] ? roles[ROLE_WALK] : roles[ROLE_RUN];
    roles[ROLE_RUN] = roles[ROLE_RUN] || given[ROLE_RUN] ? roles[ROLE_RUN] : roles[ROLE_WALK];
    /* No montage can bring such a body out of its rest pose, so any clip is better than none. */
    if (!skeleton->is_humanoid && !given[ROLE_IDLE] && !roles[ROLE_IDLE]) {
        roles[ROLE_IDLE] = roles[ROLE_WALK] ? roles[ROLE_WALK] : first_unnamed_clip(skeleton);
    }
    for (ClipRole role = 0; role < ROLE_COUNT; role++) {
        if (roles[role]) {
            measure_feet(skeleton, &skeleton->clips.items[roles[role] - skeleton->clips.items]);
        }
    }
    set_strides(skeleton);
}
