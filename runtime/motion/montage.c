#include "motion/montage.h"

#include <cglm/struct/quat.h>

#include "core/name.h"
#include "math/ease.h"

/* Pads a looping curve with the previous cycle's last key and the next cycle's first. A key at the very end of the
 * cycle already is the next cycle's first. */
static void pad_for_loop(CurveKey *keys, uint32_t count, float period)
{
    const uint32_t repeats_first = count > 1 && keys[count - 1].at - keys[0].at >= period ? 1 : 0;
    keys[-1] = keys[count - 1 - repeats_first];
    keys[-1].at -= period;
    keys[count] = keys[repeats_first];
    keys[count].at += period;
    curve_smooth(keys - 1, count + 2);
    if (!repeats_first) {
        keys[-1].slope = keys[count - 1].slope;
        keys[count].slope = keys[0].slope;
    }
}

void joint_track_smooth(JointTrack *track, float period)
{
    CurveKey **curves[] = {&track->turns, &track->moves};
    for (int i = 0; i < 2 && *curves[i]; i++) {
        if (period > 0) {
            pad_for_loop(*curves[i], track->count, period);
            *curves[i] -= 1;
        } else {
            curve_smooth(*curves[i], track->count);
        }
    }
    track->count += period > 0 ? 2 : 0;
}

static vec3s sample(const JointTrack *track, const CurveKey *keys, float time)
{
    return keys && track->count > 0 ? curve_sample(keys, track->count, time) : glms_vec3_zero();
}

vec3s montage_root(const Montage *montage, float time, float *yaw)
{
    const JointTrack *root = &montage->root;
    const float held = glm_clamp(time, 0, montage->duration);
    *yaw = sample(root, root->turns, held).x - sample(root, root->turns, 0).x;
    return glms_vec3_sub(sample(root, root->moves, held), sample(root, root->moves, 0));
}

/* The montage's weight from its blend in and blend out, 0 to 1. */
static float envelope(const Montage *montage, float time)
{
    if (montage->loop) {
        return 1;
    }
    const float rising = montage->blend_in > 0 ? time / montage->blend_in : 1;
    const float falling = montage->blend_out > 0 ? (montage->duration - time) / montage->blend_out : 1;
    return smoothstep(glm_min(rising, falling));
}

static const JointTrack *find_track(const Montage *montage, const char *joint)
{
    const uint32_t hash = joint ? name_hash(joint) : 0;
    for (uint32_t i = 0; joint && i < montage->track_count; i++) {
        if (montage->tracks[i].hash == hash && strcmp(montage->tracks[i].joint, joint) == 0) {
            return &montage->tracks[i];
        }
    }
    return NULL;
}

static float find_mask(const Montage *montage, const char *joint, float inherited)
{
    for (uint32_t i = 0; joint && i < montage->mask.as.table.count; i++) {
        const mcam_value *entry = &montage->mask.as.table.entries[i];
        if (strcmp(entry->key, joint) == 0) {
            return (float)entry->as.number;
        }
    }
    return inherited;
}

static versors blend_rotation(const Montage *montage, versors given, versors keyed, float share)
{
    if (montage->additive) {
        return glms_quat_mul(quat_slerp(glms_quat_identity(), keyed, share), given);
    }
    return share < 1 ? quat_slerp(given, keyed, share) : keyed;
}

static void turn_in_body_space(const Montage *montage, PosedJoint *posed_joint, const PosedJoint *parent, versors keyed,
                               float share)
{
    posed_joint->before = glms_quat_mul(parent->before, posed_joint->rotation);
    posed_joint->keyed = glms_quat_mul(parent->keyed, keyed);
    if (share > 0) {
        const versors wanted = blend_rotation(montage, posed_joint->before, posed_joint->keyed, share);
        posed_joint->rotation = glms_quat_mul(glms_quat_conjugate(parent->after), wanted);
    }
    posed_joint->after = glms_quat_mul(parent->after, posed_joint->rotation);
}

static void blend_joint(const Montage *montage, MontageBlend play, PosedJoint *posed_joint, const PosedJoint *parent)
{
    const JointTrack *track = find_track(montage, posed_joint->name);
    const float share = track && posed_joint->is_in_slot ? play.weight * posed_joint->mask : 0;
    versors keyed = glms_quat_identity();
    if (track && (share > 0 || play.in_body_space)) {
        const vec3s turn = sample(track, track->turns, play.time);
        keyed = quat_from_angles((mcam_angles){turn.x, turn.y, turn.z});
    }
    if (play.in_body_space) {
        turn_in_body_space(montage, posed_joint, parent, keyed, share);
    } else if (share > 0) {
        posed_joint->rotation = blend_rotation(montage, posed_joint->rotation, keyed, share);
    }
    posed_joint->is_turned = share > 0;
    posed_joint->is_moved = share > 0 && track->moves;
    if (posed_joint->is_moved) {
        const vec3s move = sample(track, track->moves, play.time);
        posed_joint->offset = montage->additive ? vec3_along(posed_joint->offset, move, share)
                                                : vec3_mix(posed_joint->offset, move, share);
    }
}

void montage_blend(const Montage *montage, MontageBlend play, PosedJoint *posed_joints, uint32_t count)
{
    const versors identity = glms_quat_identity();
    const PosedJoint body = {.is_in_slot = play.slot_joint < 0,
                             .mask = montage->mask.type == MCAM_TABLE ? 0 : 1,
                             .before = identity,
                             .after = identity,
                             .keyed = identity};
    play.weight *= envelope(montage, play.time);
    if (montage->loop) {
        play.time -= floorf(play.time / montage->duration) * montage->duration;
    }
    for (uint32_t i = 0; i < count; i++) {
        PosedJoint *posed_joint = &posed_joints[i];
        const PosedJoint *parent = posed_joint->parent < 0 ? &body : &posed_joints[posed_joint->parent];
        posed_joint->is_in_slot = parent->is_in_slot || (int32_t)i == play.slot_joint;
        posed_joint->mask = find_mask(montage, posed_joint->name, parent->mask);
        blend_joint(montage, play, posed_joint, parent);
    }
}
