#include "sim/skeleton/poser.h"

#include <cglm/struct/quat.h>
#include <stdlib.h>

static float units_of(const Skeleton *skeleton, uint32_t joint)
{
    return skeleton->units ? skeleton->units[joint] : 1;
}

static void take_transform(Poser *poser, uint32_t joint, mcam_transform transform)
{
    const mcam_quat rotation = transform.rotation;
    poser->pose[joint].position =
        glms_vec3_divs(vec3_from_public(transform.position), units_of(poser->skeleton, joint));
    poser->pose[joint].rotation = glms_quat_init(rotation.x, rotation.y, rotation.z, rotation.w);
}

Poser poser_begin(mcam_runtime *runtime, const Skeleton *skeleton)
{
    const size_t count = skeleton->count;
    NodePose *poses = must_allocate(3 * count, sizeof *poses);
    Poser poser = {runtime,
                   skeleton,
                   poses,
                   0,
                   poses + count,
                   poses + 2 * count,
                   must_allocate(count, sizeof(mcam_transform)),
                   must_allocate(count, sizeof(float))};
    for (uint32_t i = 0; i < count; i++) {
        take_transform(&poser, i, skeleton->joints[i].rest);
        poses[i].scale = skeleton->rest ? skeleton->rest[i].scale : glms_vec3_one();
    }
    return poser;
}

void poser_end(Poser *poser)
{
    free(poser->pose);
    free(poser->transforms);
    free(poser->shares);
}

/* Each joint's weight, from the layer and from a montage's mask, which may be null. */
static void share_out(Poser *poser, PoseLayer layer, const mcam_value *mask)
{
    const Skeleton *skeleton = poser->skeleton;
    float *shares = poser->shares;
    for (uint32_t i = 0; i < skeleton->count; i++) {
        shares[i] = -1;
    }
    for (uint32_t i = 0; mask && i < mask->as.table.count; i++) {
        const int32_t joint = skeleton_find_joint(skeleton, mask->as.table.entries[i].key);
        if (joint != MODEL_NONE) {
            shares[joint] = (float)mask->as.table.entries[i].as.number;
        }
    }
    for (uint32_t i = 0; i < skeleton->count; i++) {
        const int32_t parent = skeleton->joints[i].parent;
        const float inherited = parent >= 0 ? shares[parent] : (float)(mask == NULL);
        shares[i] = shares[i] < 0 ? inherited : shares[i];
    }
    for (uint32_t i = 0; i < skeleton->count; i++) {
        shares[i] *= skeleton_is_under(skeleton, (int32_t)i, layer.slot) ? fminf(layer.weight, 1) : 0;
    }
}

static void blend_shares(Poser *poser, PoseLayer layer)
{
    const Skeleton *skeleton = poser->skeleton;
    if (layer.in_body_space && layer.slot != WHOLE_BODY) {
        const versors above = skeleton_rotation(skeleton, poser->pose, skeleton->joints[layer.slot].parent);
        poser->sampled[layer.slot].rotation =
            glms_quat_mul(glms_quat_conjugate(above), skeleton_rotation(skeleton, poser->sampled, layer.slot));
    }
    for (uint32_t i = 0; i < skeleton->count; i++) {
        const NodePose from = poser->pose[i];
        const NodePose to = poser->sampled[i];
        const float share = poser->shares[i];
        if (share >= 1) {
            poser->pose[i] = to;
        } else if (share > 0) {
            poser->pose[i] =
                (NodePose){vec3_mix(from.position, to.position, share), quat_slerp(from.rotation, to.rotation, share),
                           vec3_mix(from.scale, to.scale, share)};
        }
    }
    poser->montage_share *= 1 - poser->shares[0];
}

void poser_blend_sampled(Poser *poser, PoseLayer layer)
{
    share_out(poser, layer, NULL);
    blend_shares(poser, layer);
}

/* Makes `sampled` the pose so far, plus how the clip has moved since its start. */
static void add_to_pose(Poser *poser, const FittedClip *clip)
{
    clip_sample_in_place(poser->skeleton, clip, 0, poser->reference);
    for (uint32_t i = 0; i < poser->skeleton->count; i++) {
        const NodePose start = poser->reference[i];
        const NodePose now = poser->sampled[i];
        const NodePose under = poser->pose[i];
        const versors turn = glms_quat_mul(now.rotation, glms_quat_conjugate(start.rotation));
        poser->sampled[i] = (NodePose){glms_vec3_add(under.position, glms_vec3_sub(now.position, start.position)),
                                       glms_quat_normalize(glms_quat_mul(turn, under.rotation)), under.scale};
    }
}

static float ramp(float time, float length)
{
    return length > 0 ? glm_smoothstep(0, length, time) : 1;
}

static void blend_clip(Poser *poser, const mcam_montage_info *info, const FittedClip *clip, float duration,
                       PoseLayer layer)
{
    const float done = layer.time / duration;
    layer.weight *= fminf(ramp(layer.time, info->blend_in), ramp(duration - layer.time, info->blend_out));
    clip_sample_in_place(poser->skeleton, clip, (info->loop ? done - floorf(done) : done) * clip->clip->duration,
                         poser->sampled);
    if (info->additive) {
        add_to_pose(poser, clip);
        layer.in_body_space = false;
    }
    share_out(poser, layer, info->mask);
    blend_shares(poser, layer);
}

static void blend_keys(Poser *poser, const char *montage, PoseLayer layer)
{
    const Skeleton *skeleton = poser->skeleton;
    mcam_playback playback = mcam_default_playback();
    playback.montage = montage;
    playback.time = layer.time;
    playback.weight = fminf(layer.weight, 1);
    playback.slot_joint = layer.slot;
    playback.space = layer.in_body_space ? MCAM_BODY_SPACE : MCAM_JOINT_SPACE;
    for (uint32_t i = 0; i < skeleton->count; i++) {
        const NodePose *joint = &poser->pose[i];
        poser->transforms[i] = (mcam_transform){vec3_to_public(glms_vec3_scale(joint->position, units_of(skeleton, i))),
                                                quat_to_public(joint->rotation)};
    }
    mcam_blend_montage(poser->runtime, &playback, skeleton->joints, skeleton->count, poser->transforms);
    for (uint32_t i = 0; i < skeleton->count; i++) {
        take_transform(poser, i, poser->transforms[i]);
    }
    if (layer.slot == WHOLE_BODY) {
        poser->montage_share = glm_lerp(poser->montage_share, 1, playback.weight);
    }
}

void poser_blend_montage(Poser *poser, const char *montage, float duration, PoseLayer layer)
{
    const mcam_montage_info *info =
        layer.weight > 0 && montage[0] != '\0' ? mcam_get_montage(poser->runtime, montage) : NULL;
    const FittedClip *clip = info && info->clip ? skeleton_montage_clip(poser->skeleton, info->clip->as.string) : NULL;
    if (clip) {
        blend_clip(poser, info, clip, duration > 0 ? duration : info->duration, layer);
    } else if (info) {
        blend_keys(poser, montage, layer);
    }
}
