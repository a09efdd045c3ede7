/* The mannequin's skeleton, and the pose that a pawn gives it. */
#pragma once

#include "mooncam/base.h"
#include "sim/character/pawn.h"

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

/* Where each joint is in the world. `time` is in game seconds. */
void mannequin_pose(mcam_runtime *runtime, const Pawn *pawn, double time, Transform joints[JOINT_COUNT]);
