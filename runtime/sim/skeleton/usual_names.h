/* What art packs and rigging tools call their clips and bones. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* What the game plays a clip for. */
typedef enum ClipRole {
    ROLE_IDLE,
    ROLE_WALK,
    ROLE_RUN,
    ROLE_CROUCH,
    ROLE_SNEAK, /* walking in a crouch */
    ROLE_JUMP,
    ROLE_FALL,
    ROLE_AIM,
    ROLE_CLIMB,
    ROLE_HIT,
    ROLE_DEATH,
    ROLE_COUNT
} ClipRole;

/* The mannequin's joints, which the stock montages move. */
typedef enum Joint {
    JOINT_HIPS,
    JOINT_SPINE,
    JOINT_CHEST, /* the upper-body slot starts here */
    JOINT_HEAD,
    JOINT_LEFT_ARM,
    JOINT_LEFT_FOREARM,
    JOINT_LEFT_HAND,
    JOINT_RIGHT_ARM,
    JOINT_RIGHT_FOREARM,
    JOINT_RIGHT_HAND,
    JOINT_LEFT_THIGH,
    JOINT_LEFT_SHIN,
    JOINT_LEFT_FOOT,
    JOINT_RIGHT_THIGH,
    JOINT_RIGHT_SHIN,
    JOINT_RIGHT_FOOT,
    JOINT_COUNT
} Joint;

extern const char *const role_names[ROLE_COUNT];
extern const char *const joint_names[JOINT_COUNT];

/* The place of a name in a list, or `count`. */
size_t name_index(const char *name, const char *const *names, size_t count);

#define NO_MATCH 1000000

/* How far a name is from the usual ones for a role or a joint: lower is nearer, and NO_MATCH is something else. */
int clip_name_cost(const char *name, ClipRole role);
int bone_name_cost(const char *name, Joint joint);

bool clip_name_has_role(const char *name);

/* Whether a bone is there to hold one item at a time, as "handslot.r" is. */
bool is_socket_name(const char *name);

/* "Hips" for "mixamorig:Hips", and "Walk" for "Armature|Walk". */
const char *name_without_prefix(const char *name);
