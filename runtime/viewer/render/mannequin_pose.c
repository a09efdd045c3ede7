#include "viewer/render/mannequin_pose.h"

#include <cglm/struct/quat.h>

#include "mooncam/montage.h"

/* Metres, facing -Z. */
static const mcam_joint SKELETON[JOINT_COUNT] = {
    {"hips", -1, {{0, 0.95F, 0}, {.w = 1}}},
    {"spine", JOINT_HIPS, {{0, 0.1F, 0}, {.w = 1}}},
    {"chest", JOINT_SPINE, {{0, 0.2F, 0}, {.w = 1}}},
    {"head", JOINT_CHEST, {{0, 0.28F, 0}, {.w = 1}}},
    {"left_arm", JOINT_CHEST, {{-0.2F, 0.19F, 0}, {.w = 1}}},
    {"left_forearm", JOINT_LEFT_ARM, {{0, -0.29F, 0}, {.w = 1}}},
    {"left_hand", JOINT_LEFT_FOREARM, {{0, -0.26F, 0}, {.w = 1}}},
    {"right_arm", JOINT_CHEST, {{0.2F, 0.19F, 0}, {.w = 1}}},
    {"right_forearm", JOINT_RIGHT_ARM, {{0, -0.29F, 0}, {.w = 1}}},
    {"right_hand", JOINT_RIGHT_FOREARM, {{0, -0.26F, 0}, {.w = 1}}},
    {"left_thigh", JOINT_HIPS, {{-0.095F, -0.04F, 0}, {.w = 1}}},
    {"left_shin", JOINT_LEFT_THIGH, {{0, -0.42F, 0}, {.w = 1}}},
    {"left_foot", JOINT_LEFT_SHIN, {{0, -0.42F, 0}, {.w = 1}}},
    {"right_thigh", JOINT_HIPS, {{0.095F, -0.04F, 0}, {.w = 1}}},
    {"right_shin", JOINT_RIGHT_THIGH, {{0, -0.42F, 0}, {.w = 1}}},
    {"right_foot", JOINT_RIGHT_SHIN, {{0, -0.42F, 0}, {.w = 1}}},
};

static const float JUMP_SPEED = 4.5F;   /* m/s up at the start of figure_jump, and down at its end */
static const float LANDING_DIP = 0.55F; /* the most of a crouch that a landing takes */
static const float ANKLE_HEIGHT = 0.07F;
static const float JOINT_RADIUS = 0.05F;
static const int32_t WHOLE_BODY = -1;

typedef struct Poser {
    mcam_runtime *runtime;
    mcam_transform pose[JOINT_COUNT];
} Poser;

/* A montage that is missing or broken is left out, and the library has said why. */
static void blend(Poser *poser, const char *montage, float time, float weight, int32_t slot, bool in_body_space)
{
    mcam_playback playback = mcam_default_playback();
    playback.montage = montage;
    playback.time = time;
    playback.weight = fminf(weight, 1);
    playback.slot_joint = slot;
    playback.space = in_body_space ? MCAM_BODY_SPACE : MCAM_JOINT_SPACE;
    if (weight > 0 && montage[0] != '\0') {
        mcam_blend_montage(poser->runtime, &playback, SKELETON, JOINT_COUNT, poser->pose);
    }
}

/* Samples a looping montage at the fractional part of `cycles`. */
static void blend_cycle(Poser *poser, const char *montage, double cycles, float weight)
{
    const mcam_montage_info *info = weight > 0 ? mcam_get_montage(poser->runtime, montage) : NULL;
    if (info) {
        blend(poser, montage, (float)(cycles - floor(cycles)) * info->duration, weight, WHOLE_BODY, false);
    }
}

/* Cross-fades two loops. They have `weight` together, and the second has `share` of that. */
static void blend_pair(Poser *poser, const char *const montages[2], const double cycles[2], float share, float weight)
{
    const float upper = weight * share;
    blend_cycle(poser, montages[0], cycles[0], upper < 1 ? (weight - upper) / (1 - upper) : 0);
    blend_cycle(poser, montages[1], cycles[1], upper);
}

static versors rotation_at(const Poser *poser, Joint joint)
{
    const mcam_quat rotation = poser->pose[joint].rotation;
    return (versors){{rotation.x, rotation.y, rotation.z, rotation.w}};
}

static void turn_joint(Poser *poser, Joint joint, float yaw)
{
    const versors turn = glms_quatv(glm_rad(yaw), vec3_make(0, 1, 0));
    poser->pose[joint].rotation = quat_to_public(glms_quat_mul(turn, rotation_at(poser, joint)));
}

static void pose_on_foot(Poser *poser, const Pawn *pawn, double time)
{
    const Gait *gait = &pawn->gait;
    const float moving = sqrtf(glm_percentc(0, GAIT_WALK_SPEED, gait->speed));
    const float running = glm_percentc(GAIT_WALK_SPEED, GAIT_RUN_SPEED, gait->speed);
    const float sprinting = glm_percentc(GAIT_RUN_SPEED, GAIT_SPRINT_SPEED, gait->speed);
    const float dip = pawn->motion == MOTION_WALK ? 4 * LANDING_DIP * gait->air * (1 - gait->air) : 0;
    const double strides[2] = {gait->strides, gait->strides};

    blend(poser, "figure_idle", (float)fmod(time, 3600), moving < 1 ? 1 : 0, WHOLE_BODY, false);
    blend_pair(poser, (const char *[]){"figure_walk", "figure_run"}, strides, running, moving);
    blend_cycle(poser, "figure_sprint", gait->strides, sprinting);
    blend_pair(poser, (const char *[]){"figure_crouch", "figure_sneak"}, (double[]){time, gait->strides}, moving,
               fmaxf(gait->crouch, dip));
    if (gait->swivel != 0) {
        turn_joint(poser, JOINT_HIPS, gait->swivel);
        turn_joint(poser, JOINT_SPINE, -gait->swivel / 2);
        turn_joint(poser, JOINT_CHEST, -gait->swivel / 2);
    }
}

static void pose_off_ground(Poser *poser, const Pawn *pawn)
{
    const Gait *gait = &pawn->gait;
    const float falling = pawn->motion == MOTION_FALL ? 0.5F - pawn->velocity.y / JUMP_SPEED / 2 : 1;
    blend_cycle(poser, "figure_jump", glm_clamp(falling, 0, 0.999F), gait->air);
    blend_pair(poser, (const char *[]){"figure_climb", "figure_shimmy"}, (double[]){gait->rungs, gait->shuffles},
               gait->across, gait->wall);
}

/* What was cut short fades as the new montage blends in, since an additive one would not hide it. */
static void pose_slot(Poser *poser, const Pawn *pawn, MontageSlot slot, int32_t joint)
{
    const MontagePlayback *playing = &pawn->slots[slot];
    const MontagePlayback *replaced = &pawn->replaced[slot];
    const bool both_play = playing->montage[0] != '\0' && replaced->montage[0] != '\0';
    const mcam_montage_info *info = both_play ? mcam_get_montage(poser->runtime, playing->montage) : NULL;
    const float left = info ? 1 - glm_smoothstep(0, 2 * info->blend_in + 0.05F, playing->time) : 1;
    blend(poser, replaced->montage, replaced->time, replaced->weight * left, joint, replaced->body_space);
    blend(poser, playing->montage, playing->time, playing->weight, joint, playing->body_space);
}

static void chain_joints(const Poser *poser, Transform joints[JOINT_COUNT])
{
    for (Joint joint = 0; joint < JOINT_COUNT; joint++) {
        const Transform own = {vec3_from_public(poser->pose[joint].position), rotation_at(poser, joint)};
        const int32_t above = SKELETON[joint].parent;
        const Transform parent = above < 0 ? (Transform){.rotation = glms_quat_identity()} : joints[above];
        joints[joint] =
            (Transform){transform_to_world(parent, own.position), glms_quat_mul(parent.rotation, own.rotation)};
    }
}

/* Blended poses do not keep their feet on the ground by themselves. Metres, and 0 when nothing is under it. */
static float depth_under_ground(const Transform joints[JOINT_COUNT])
{
    const vec3s toe = vec3_make(0, -ANKLE_HEIGHT, -0.16F);
    const vec3s heel = vec3_make(0, -ANKLE_HEIGHT, 0.04F);
    float lowest = 0;
    for (Joint joint = 0; joint < JOINT_COUNT; joint++) {
        lowest = fminf(lowest, joints[joint].position.y - JOINT_RADIUS);
        if (joint == JOINT_LEFT_FOOT || joint == JOINT_RIGHT_FOOT) {
            lowest = fminf(lowest,
                           fminf(transform_to_world(joints[joint], toe).y, transform_to_world(joints[joint], heel).y));
        }
    }
    return -lowest;
}

void mannequin_pose(mcam_runtime *runtime, const Pawn *pawn, double time, Transform joints[JOINT_COUNT])
{
    Poser poser = {.runtime = runtime};
    for (Joint joint = 0; joint < JOINT_COUNT; joint++) {
        poser.pose[joint] = SKELETON[joint].rest;
    }
    pose_on_foot(&poser, pawn, time);
    pose_off_ground(&poser, pawn);
    blend(&poser, pawn->lean > 0 ? "figure_lean_right" : "figure_lean_left", 0,
          fabsf(pawn->lean) > 0.01F ? fabsf(pawn->lean) : 0, WHOLE_BODY, true);
    blend(&poser, "figure_aim", (float)fmod(time, 3600), pawn->gait.aim, JOINT_CHEST, true);
    pose_slot(&poser, pawn, SLOT_WHOLE_BODY, WHOLE_BODY);
    pose_slot(&poser, pawn, SLOT_UPPER_BODY, JOINT_CHEST);
    blend(&poser, "figure_death", pawn->dead_time, pawn->dead ? 1 : 0, WHOLE_BODY, false);
    chain_joints(&poser, joints);

    /* A climber tilts with the wall about its middle. */
    const float lift = pawn->motion == MOTION_WALK ? depth_under_ground(joints) : 0;
    const Transform body = {vec3_raised(pawn->position, PAWN_HEIGHT / 2), rotation_of(pawn->rotation)};
    for (Joint joint = 0; joint < JOINT_COUNT; joint++) {
        joints[joint] =
            (Transform){transform_to_world(body, vec3_raised(joints[joint].position, lift - PAWN_HEIGHT / 2)),
                        glms_quat_mul(body.rotation, joints[joint].rotation)};
    }
}
