/* A body that can be posed: the mannequin's, or a model's. Each is scaled to PAWN_HEIGHT and stands at the origin
 * facing -Z, which is the body's frame. */
#pragma once

#include "mooncam/montage.h"
#include "sim/character/character.h"
#include "sim/model/model.h"
#include "sim/skeleton/usual_names.h"

/* A clip, with what has been measured of it on one skeleton. */
typedef struct FittedClip {
    const char *name;
    const Clip *clip;
    vec3s drift;            /* its root motion from start to end, in metres */
    float stride;           /* metres that one loop covers; 0 when its feet do not show that */
    float phase;            /* the fraction of a loop at which the left foot is furthest ahead */
    float takeoff, landing; /* the seconds between which both feet are off the ground; or its start and end */
    bool loops;             /* it ends as it starts */
} FittedClip;

typedef struct Skeleton {
    const Model *model; /* which has a node for each joint; null for the mannequin */
    uint32_t count;
    const mcam_joint *joints;   /* as montages see them: with the stock names, and the arms hanging */
    int32_t stock[JOINT_COUNT]; /* the joint that stands for each of the mannequin's, or MODEL_NONE */
    bool is_humanoid;           /* the stock montages suit it */
    vec3s soles[2][2];          /* the toe and the heel of the left foot and of the right, each in that foot's frame */
    Strides strides;
    float bulk; /* metres by which it stands out from its axis, all round, further than a person does */

    NodePose *rest; /* the model's own pose */
    float *units;   /* from each joint's local position to the metres of a montage */
    int32_t anchor; /* the joint whose travel is root motion */
    ARRAY(FittedClip) clips;
    const FittedClip *roles[ROLE_COUNT]; /* null where a stock montage stands in */
} Skeleton;

extern const Skeleton mannequin_skeleton;

/* How to make a skeleton of a model. */
typedef struct SkeletonDef {
    const Model *model;
    const bool *hidden;         /* for each node; these do not count toward its height */
    int32_t stock[JOINT_COUNT]; /* those that the user has named, and MODEL_NONE for the rest */
    vec3s facing;               /* in the model; zero to find it */
} SkeletonDef;

/* Gives the model's own height in metres, or 0, with nothing to free, when it has none. The skeleton has no clips yet.
 */
float skeleton_create(Skeleton *skeleton, const SkeletonDef *def);
void skeleton_free(Skeleton *skeleton);

/* The node with this name, or with this after a prefix such as "mixamorig:", or MODEL_NONE. */
int32_t model_find_node(const Model *model, const char *name);

/* By its stock name or its own, or MODEL_NONE. */
int32_t skeleton_find_joint(const Skeleton *skeleton, const char *name);

/* Whether a joint is `above`, or hangs from it. */
bool skeleton_is_under(const Skeleton *skeleton, int32_t joint, int32_t above);

/* Each takes a pose, with an item for each joint, and gives a joint in the body's frame. */
mat4s skeleton_frame(const Skeleton *skeleton, const NodePose *pose, int32_t joint);
vec3s skeleton_place(const Skeleton *skeleton, const NodePose *pose, int32_t joint);
versors skeleton_rotation(const Skeleton *skeleton, const NodePose *pose, int32_t joint);

/* Turns a joint about its own place by a rotation in the body's frame. */
void skeleton_turn(const Skeleton *skeleton, NodePose *pose, int32_t joint, versors turn);

mat4s node_pose_matrix(NodePose pose);

/* The mean of a matrix's three scales. */
float matrix_scale(mat4s matrix);
