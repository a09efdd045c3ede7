/* Each state plays the skeleton's clip for it, or else the mannequin's montage on the joints that match. */
#include "sim/skeleton/pawn_pose.h"

#include <cglm/struct.h>
#include <stdlib.h>

#include "mooncam/scene.h"
#include "sim/skeleton/poser.h"

static const float JUMP_SPEED = 4.5F;   /* m/s up at the start of a jump's pose, and down at its end */
static const float LANDING_DIP = 0.55F; /* the most of a crouch that a landing takes */
static const float JOINT_RADIUS = 0.05F;
static const float MAX_AIM_PITCH = 60;  /* degrees */
static const float DEATH_BLEND = 0.12F; /* seconds */

/* A looping state. */
typedef struct Cycle {
    ClipRole role;
    const char *montage;
    double turns; /* how many times it has gone round */
} Cycle;

static float fraction_of(double number)
{
    return (float)(number - floor(number));
}

static PoseLayer whole_body(float time, float weight)
{
    return (PoseLayer){time, weight, WHOLE_BODY, false};
}

static void blend_clip(Poser *poser, const FittedClip *clip, PoseLayer layer)
{
    if (layer.weight > 0) {
        clip_sample_in_place(poser->skeleton, clip, layer.time, poser->sampled);
        poser_blend_sampled(poser, layer);
    }
}

/* Clips are held in phase by their left feet, so that the legs agree while one fades into another. */
static void blend_cycle(Poser *poser, Cycle cycle, float weight)
{
    const FittedClip *clip = poser->skeleton->roles[cycle.role];
    const mcam_montage_info *info = !clip && weight > 0 ? mcam_get_montage(poser->runtime, cycle.montage) : NULL;
    if (clip) {
        blend_clip(poser, clip, whole_body(fraction_of(cycle.turns + clip->phase) * clip->clip->duration, weight));
    } else if (info) {
        poser_blend_montage(poser, cycle.montage, 0, whole_body(fraction_of(cycle.turns) * info->duration, weight));
    }
}

/* Cross-fades two loops. They have `weight` together, and the second has `share` of that. */
static void blend_pair(Poser *poser, Cycle first, Cycle second, float share, float weight)
{
    const float upper = weight * share;
    blend_cycle(poser, first, upper < 1 ? (weight - upper) / (1 - upper) : 0);
    blend_cycle(poser, second, upper);
}

/* How many times a role's clip has gone round by the clock. One that does not loop is held at its end. */
static double turns_by_clock(const FittedClip *clip, double time)
{
    if (!clip) {
        return time;
    }
    return (clip->loops && clip->clip->duration > 0 ? time / clip->clip->duration : 0.999) - clip->phase;
}

static void turn_joint(Poser *poser, Joint joint, float yaw, float pitch)
{
    skeleton_turn(poser->skeleton, poser->pose, poser->skeleton->stock[joint],
                  rotation_of((mcam_angles){yaw, pitch, 0}));
}

/* Shares a turn between the spine and the chest. */
static void turn_trunk(Poser *poser, float yaw, float pitch)
{
    const float share = poser->skeleton->stock[JOINT_SPINE] == MODEL_NONE ? 1 : 0.5F;
    turn_joint(poser, JOINT_SPINE, share * yaw, share * pitch);
    turn_joint(poser, JOINT_CHEST, share * yaw, share * pitch);
}

static void pose_on_foot(Poser *poser, const Pawn *pawn, double time)
{
    const Gait *gait = &pawn->gait;
    const FittedClip *const *roles = poser->skeleton->roles;
    const GaitMix mix = gait_mix(gait, &pawn->size.strides);
    const float dip = pawn->motion == MOTION_WALK ? 4 * LANDING_DIP * gait->air * (1 - gait->air) : 0;
    const float idling = mix.moving < 1 ? 1 : 0;
    if (roles[ROLE_IDLE]) {
        const float length = roles[ROLE_IDLE] == roles[ROLE_WALK] ? 0 : roles[ROLE_IDLE]->clip->duration;
        blend_clip(poser, roles[ROLE_IDLE], whole_body(length > 0 ? (float)fmod(time, length) : 0, 1));
    } else {
        poser_blend_montage(poser, "figure_idle", 0, whole_body((float)fmod(time, 3600), idling));
    }
    blend_pair(poser, (Cycle){ROLE_WALK, "figure_walk", gait->strides}, (Cycle){ROLE_RUN, "figure_run", gait->strides},
               mix.running, mix.moving);
    blend_cycle(poser, (Cycle){ROLE_RUN, "figure_sprint", gait->strides}, roles[ROLE_RUN] ? 0 : mix.sprinting);
    blend_pair(poser, (Cycle){ROLE_CROUCH, "figure_crouch", turns_by_clock(roles[ROLE_CROUCH], time)},
               (Cycle){ROLE_SNEAK, "figure_sneak", gait->strides}, mix.moving, fmaxf(gait->crouch, dip));
    if (gait->swivel != 0) {
        turn_joint(poser, JOINT_HIPS, gait->swivel, 0);
        turn_trunk(poser, -gait->swivel, 0);
    }
}

/* The pawn does the rising, so the clip may not lift the hips above where they stand. */
static void blend_airborne(Poser *poser, const FittedClip *clip, float time, float weight)
{
    const Skeleton *skeleton = poser->skeleton;
    if (clip && weight > 0) {
        clip_sample_in_place(skeleton, clip, time, poser->sampled);
        const float rise = skeleton_place(skeleton, poser->sampled, skeleton->anchor).y -
                           skeleton_place(skeleton, skeleton->rest, skeleton->anchor).y;
        poser->sampled[0].position.y -= fmaxf(rise, 0);
        poser_blend_sampled(poser, whole_body(time, weight));
    }
}

static void pose_off_ground(Poser *poser, const Pawn *pawn, double time)
{
    const Gait *gait = &pawn->gait;
    const FittedClip *jump = poser->skeleton->roles[ROLE_JUMP];
    const FittedClip *fall = poser->skeleton->roles[ROLE_FALL];
    const float arc = glm_clamp(pawn->motion == MOTION_FALL ? 0.5F - pawn->velocity.y / JUMP_SPEED / 2 : 1, 0, 0.999F);
    const float falling = fall ? gait->air * (jump ? glm_smoothstep(0.4F, 0.8F, arc) : 1) : 0;
    if (jump) {
        blend_airborne(poser, jump, glm_lerp(jump->takeoff, jump->landing, arc),
                       falling < 1 ? (gait->air - falling) / (1 - falling) : 0);
    } else if (!fall) {
        blend_cycle(poser, (Cycle){ROLE_JUMP, "figure_jump", arc}, gait->air);
    }
    blend_airborne(poser, fall, fall ? fraction_of(turns_by_clock(fall, time) + fall->phase) * fall->clip->duration : 0,
                   falling);
    blend_pair(poser, (Cycle){ROLE_CLIMB, "figure_climb", gait->rungs},
               (Cycle){ROLE_CLIMB, "figure_shimmy", gait->shuffles}, gait->across, gait->wall);
}

static void pose_aim(Poser *poser, const Pawn *pawn, double time)
{
    const FittedClip *clip = poser->skeleton->roles[ROLE_AIM];
    PoseLayer layer = {(float)fmod(time, 3600), pawn->gait.aim, poser->skeleton->stock[JOINT_CHEST], true};
    if (layer.weight == 0) {
        return;
    }
    if (clip) {
        layer.time = fraction_of(turns_by_clock(clip, time) + clip->phase) * clip->clip->duration;
        blend_clip(poser, clip, layer);
    } else {
        poser_blend_montage(poser, "figure_aim", 0, layer);
    }
    turn_trunk(poser, 0, glm_clamp(pawn->aim_pitch, -MAX_AIM_PITCH, MAX_AIM_PITCH) * layer.weight);
}

/* What was cut short fades as the new montage blends in, since an additive one would not hide it. */
static void pose_slot(Poser *poser, const Pawn *pawn, MontageSlot slot, int32_t joint)
{
    const MontagePlayback *playing = &pawn->slots[slot];
    const MontagePlayback *replaced = &pawn->replaced[slot];
    const bool both_play = playing->montage[0] != '\0' && replaced->montage[0] != '\0';
    const mcam_montage_info *info = both_play ? mcam_get_montage(poser->runtime, playing->montage) : NULL;
    const float left = info ? 1 - glm_smoothstep(0, 2 * info->blend_in + 0.05F, playing->time) : 1;
    poser_blend_montage(poser, replaced->montage, replaced->duration,
                        (PoseLayer){replaced->time, replaced->weight * left, joint, replaced->body_space});
    poser_blend_montage(poser, playing->montage, playing->duration,
                        (PoseLayer){playing->time, playing->weight, joint, playing->body_space});
}

/* A montage tips the body about the mannequin's hips, just above the thighs. A model's hips may be well above or below
 * that place, which would leave it lying in the air or under the ground. */
static void tip_about_thighs(Poser *poser, float weight)
{
    const Skeleton *skeleton = poser->skeleton;
    if (!skeleton->model || !skeleton->is_humanoid) {
        return;
    }
    const int32_t hips = skeleton->stock[JOINT_HIPS];
    const mat4s rest = skeleton_frame(skeleton, skeleton->rest, hips);
    const vec3s thighs = glms_vec3_center(skeleton_place(skeleton, skeleton->rest, skeleton->stock[JOINT_LEFT_THIGH]),
                                          skeleton_place(skeleton, skeleton->rest, skeleton->stock[JOINT_RIGHT_THIGH]));
    const vec3s pivot =
        vec3_raised(thighs, -mannequin_skeleton.joints[JOINT_LEFT_THIGH].rest.position.y * skeleton->strides.legs);
    const vec3s upright = glms_vec3_sub(pivot, glms_vec3(rest.col[3]));
    const vec3s tipped =
        glms_mat4_mulv3(glms_mat4_mul(skeleton_frame(skeleton, poser->pose, hips), glms_mat4_inv(rest)), upright, 0);
    poser->pose[0].position = vec3_along(poser->pose[0].position, glms_vec3_sub(upright, tipped), weight);
}

/* A body that falls keeps its root motion, since the pawn stays where it died. */
static void pose_death(Poser *poser, float time)
{
    const FittedClip *clip = poser->skeleton->roles[ROLE_DEATH];
    if (clip) {
        clip_sample(poser->skeleton, clip->clip, time, poser->sampled);
        poser_blend_sampled(poser, whole_body(time, glm_smoothstep(0, DEATH_BLEND, time)));
    } else {
        poser_blend_montage(poser, "figure_death", 0, whole_body(time, 1));
        tip_about_thighs(poser, glm_smoothstep(0, DEATH_BLEND, time));
    }
}

/* A foot that hangs from the root, for inverse kinematics, is left behind when a montage moves its leg. */
static void join_feet_to_shins(Poser *poser)
{
    const Skeleton *skeleton = poser->skeleton;
    for (Joint joint = JOINT_LEFT_FOOT; joint < JOINT_COUNT; joint += 3) {
        const int32_t foot = skeleton->stock[joint];
        const int32_t shin = skeleton->stock[joint - 1];
        if (foot == MODEL_NONE || shin == MODEL_NONE || skeleton_is_under(skeleton, foot, shin)) {
            continue;
        }
        const vec3s on_shin = glms_mat4_mulv3(glms_mat4_inv(skeleton_frame(skeleton, skeleton->rest, shin)),
                                              skeleton_place(skeleton, skeleton->rest, foot), 1);
        const vec3s ankle = glms_mat4_mulv3(skeleton_frame(skeleton, poser->pose, shin), on_shin, 1);
        poser->pose[foot].position = glms_mat4_mulv3(
            glms_mat4_inv(skeleton_frame(skeleton, poser->pose, skeleton->joints[foot].parent)), ankle, 1);
    }
}

/* Blended montages do not keep their feet on the ground by themselves. Metres, and 0 when nothing is under it. */
static float depth_under_ground(const Skeleton *skeleton, const mat4s *frames)
{
    float lowest = 0;
    for (Joint joint = 0; skeleton->is_humanoid && joint < JOINT_COUNT; joint++) {
        if (skeleton->stock[joint] == MODEL_NONE) {
            continue;
        }
        const mat4s frame = frames[skeleton->stock[joint]];
        lowest = fminf(lowest, frame.col[3].y - JOINT_RADIUS);
        for (int end = 0; end < 2 && (joint == JOINT_LEFT_FOOT || joint == JOINT_RIGHT_FOOT); end++) {
            lowest = fminf(lowest, glms_mat4_mulv3(frame, skeleton->soles[joint == JOINT_RIGHT_FOOT][end], 1).y);
        }
    }
    return -lowest;
}

static void place_in_world(const Poser *poser, const Pawn *pawn, mat4s *worlds)
{
    const Skeleton *skeleton = poser->skeleton;
    for (uint32_t i = 0; i < skeleton->count; i++) {
        const int32_t parent = skeleton->joints[i].parent;
        const mat4s local = node_pose_matrix(poser->pose[i]);
        worlds[i] = parent < 0 ? local : glms_mat4_mul(worlds[parent], local);
    }
    const float lift = pawn->motion == MOTION_WALK ? poser->montage_share * depth_under_ground(skeleton, worlds) : 0;
    /* A climber tilts with the wall about its middle. */
    const NodePose middle = {upright_out(&pawn->space, vec3_raised(pawn->position, pawn->size.height / 2)),
                             upright_rotation_out(&pawn->space, rotation_of(pawn->rotation)),
                             glms_vec3_broadcast(pawn->size.scale)};
    const mat4s body = glms_translate_y(node_pose_matrix(middle), lift - PAWN_HEIGHT / 2);
    for (uint32_t i = 0; i < skeleton->count; i++) {
        worlds[i] = glms_mat4_mul(body, worlds[i]);
    }
}

void pawn_pose(mcam_runtime *runtime, const Skeleton *skeleton, const Pawn *pawn, double time, mat4s *worlds)
{
    Poser poser = poser_begin(runtime, skeleton);
    time += pawn->gait.clock_lead;
    pose_on_foot(&poser, pawn, time);
    pose_off_ground(&poser, pawn, time);
    poser_blend_montage(&poser, pawn->lean > 0 ? "figure_lean_right" : "figure_lean_left", 0,
                        (PoseLayer){0, fabsf(pawn->lean) > 0.01F ? fabsf(pawn->lean) : 0, WHOLE_BODY, true});
    pose_aim(&poser, pawn, time);
    pose_slot(&poser, pawn, SLOT_WHOLE_BODY, WHOLE_BODY);
    pose_slot(&poser, pawn, SLOT_UPPER_BODY, skeleton->stock[JOINT_CHEST]);
    if (pawn->dead) {
        pose_death(&poser, pawn->dead_time);
    }
    join_feet_to_shins(&poser);
    place_in_world(&poser, pawn, worlds);
    poser_end(&poser);
}

/* An actor holds only so many points, so the stock names go first. */
void pawn_set_bone_points(mcam_runtime *runtime, const Skeleton *skeleton, const Pawn *pawn, double time,
                          mcam_actor_id actor)
{
    mat4s *worlds = must_allocate(skeleton->count, sizeof *worlds);
    pawn_pose(runtime, skeleton, pawn, time, worlds);
    const Transform frame = {pawn_feet(pawn), upright_rotation_out(&pawn->space, rotation_of(pawn->rotation))};
    for (uint32_t i = 0; i < JOINT_COUNT + skeleton->count; i++) {
        const bool is_stock = i < JOINT_COUNT;
        const int32_t joint = is_stock ? skeleton->stock[i] : (int32_t)(i - JOINT_COUNT);
        if (joint <= 0 || (!is_stock && skeleton->model->nodes.items[joint].skin != MODEL_NONE)) {
            continue;
        }
        const char *name = is_stock ? joint_names[i] : skeleton->model->nodes.items[joint].name;
        const size_t stock = is_stock ? JOINT_COUNT : name_index(name, joint_names, JOINT_COUNT);
        if (name[0] != '\0' && (stock == JOINT_COUNT || skeleton->stock[stock] == MODEL_NONE)) {
            mcam_set_actor_point(runtime, actor, name,
                                 vec3_to_public(transform_to_local(frame, glms_vec3(worlds[joint].col[3]))));
        }
    }
    free(worlds);
}
