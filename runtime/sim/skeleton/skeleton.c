#include "sim/skeleton/skeleton.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

/* Metres, on the mannequin. */
#define THIGH_HEIGHT 0.91F
#define ANKLE_HEIGHT 0.07F
#define TOE_AHEAD 0.16F
#define HEEL_BEHIND 0.04F

/* Of a model's hanging arm, sideways over down, so that it clears a torso wider than the mannequin's. */
#define ARM_SPREAD 0.2F

#define USUAL_HALF_DEPTH 0.2F /* metres: of a person, from front to back */
#define MAX_BULK 0.5F         /* metres; more would fade the subject at an ordinary arm's length */
#define MAX_OFF_CENTRE 0.3F   /* of its height; a model further than this from its origin is moved there */
#define MIN_SIZE 1e-9F

static const mcam_joint MANNEQUIN_JOINTS[JOINT_COUNT] = {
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

const Skeleton mannequin_skeleton = {
    .count = JOINT_COUNT,
    .joints = MANNEQUIN_JOINTS,
    .stock = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
    .is_humanoid = true,
    .soles = {{{{0, -ANKLE_HEIGHT, -TOE_AHEAD}}, {{0, -ANKLE_HEIGHT, HEEL_BEHIND}}},
              {{{0, -ANKLE_HEIGHT, -TOE_AHEAD}}, {{0, -ANKLE_HEIGHT, HEEL_BEHIND}}}},
};

/* Each is followed by the two other joints of its limb. */
static const Joint LIMBS[] = {JOINT_LEFT_ARM, JOINT_RIGHT_ARM, JOINT_LEFT_THIGH, JOINT_RIGHT_THIGH};

mat4s node_pose_matrix(NodePose pose)
{
    mat4s matrix = glms_scale(glms_quat_mat4(pose.rotation), pose.scale);
    matrix.col[3] = glms_vec4(pose.position, 1);
    return matrix;
}

float matrix_scale(mat4s matrix)
{
    return glms_vec3_hadd(glms_decompose_scalev(matrix)) / 3;
}

mat4s skeleton_frame(const Skeleton *skeleton, const NodePose *pose, int32_t joint)
{
    mat4s frame = glms_mat4_identity();
    for (; joint >= 0; joint = skeleton->joints[joint].parent) {
        frame = glms_mat4_mul(node_pose_matrix(pose[joint]), frame);
    }
    return frame;
}

vec3s skeleton_place(const Skeleton *skeleton, const NodePose *pose, int32_t joint)
{
    return glms_vec3(skeleton_frame(skeleton, pose, joint).col[3]);
}

versors skeleton_rotation(const Skeleton *skeleton, const NodePose *pose, int32_t joint)
{
    versors rotation = glms_quat_identity();
    for (; joint >= 0; joint = skeleton->joints[joint].parent) {
        rotation = glms_quat_mul(pose[joint].rotation, rotation);
    }
    return rotation;
}

void skeleton_turn(const Skeleton *skeleton, NodePose *pose, int32_t joint, versors turn)
{
    if (joint != MODEL_NONE) {
        const versors above = skeleton_rotation(skeleton, pose, skeleton->joints[joint].parent);
        const versors local = glms_quat_mul(glms_quat_conjugate(above), glms_quat_mul(turn, above));
        pose[joint].rotation = glms_quat_normalize(glms_quat_mul(local, pose[joint].rotation));
    }
}

bool skeleton_is_under(const Skeleton *skeleton, int32_t joint, int32_t above)
{
    while (joint > above) {
        joint = skeleton->joints[joint].parent;
    }
    return joint == above;
}

int32_t model_find_node(const Model *model, const char *name)
{
    int32_t found = MODEL_NONE;
    for (int32_t i = 1; i < (int32_t)model->nodes.count; i++) {
        const char *own = model->nodes.items[i].name;
        if (strcmp(own, name) == 0) {
            return i;
        }
        found = found == MODEL_NONE && strcmp(name_without_prefix(own), name_without_prefix(name)) == 0 ? i : found;
    }
    return found;
}

int32_t skeleton_find_joint(const Skeleton *skeleton, const char *name)
{
    const size_t stock = name_index(name, joint_names, JOINT_COUNT);
    if (stock < JOINT_COUNT && skeleton->stock[stock] != MODEL_NONE) {
        return skeleton->stock[stock];
    }
    return skeleton->model ? model_find_node(skeleton->model, name) : MODEL_NONE;
}

/* The bone below `above` with the likeliest name. A mesh counts only when nothing is skinned. */
static int32_t match_bone(const Skeleton *skeleton, Joint joint, int32_t above)
{
    const Model *model = skeleton->model;
    int32_t best = MODEL_NONE;
    int least = NO_MATCH;
    for (int32_t i = above + 1; i < (int32_t)skeleton->count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        const int cost =
            node->mesh == MODEL_NONE || model->skins.count == 0 ? bone_name_cost(node->name, joint) : NO_MATCH;
        if (cost < least && skeleton_is_under(skeleton, i, above)) {
            best = i;
            least = cost;
        }
    }
    return best;
}

/* The lowest joint that both hang from. */
static int32_t fork_of(const Skeleton *skeleton, int32_t a, int32_t b)
{
    while (a != b && a != MODEL_NONE && b != MODEL_NONE) {
        int32_t *later = a > b ? &a : &b;
        *later = skeleton->joints[*later].parent;
    }
    return a == b && a > 0 ? a : MODEL_NONE;
}

static void fill_joint(Skeleton *skeleton, Joint joint, int32_t found)
{
    bool is_taken = skeleton->stock[joint] != MODEL_NONE;
    for (Joint other = 0; other < JOINT_COUNT; other++) {
        is_taken = is_taken || skeleton->stock[other] == found;
    }
    skeleton->stock[joint] = is_taken ? skeleton->stock[joint] : found;
}

/* Rigs disagree on the names of the trunk's bones, so those are found from where the limbs branch off. */
static void match_joints(Skeleton *skeleton)
{
    const int32_t *stock = skeleton->stock;
    for (size_t limb = 0; limb < COUNT_OF(LIMBS); limb++) {
        int32_t above = 0;
        for (Joint joint = LIMBS[limb]; joint < LIMBS[limb] + 3 && above != MODEL_NONE; joint++) {
            fill_joint(skeleton, joint, match_bone(skeleton, joint, above));
            above = stock[joint];
        }
    }
    const int32_t shoulders = fork_of(skeleton, stock[JOINT_LEFT_ARM], stock[JOINT_RIGHT_ARM]);
    const int32_t legs = fork_of(skeleton, stock[JOINT_LEFT_THIGH], stock[JOINT_RIGHT_THIGH]);
    fill_joint(skeleton, JOINT_HIPS, fork_of(skeleton, legs, shoulders == MODEL_NONE ? legs : shoulders));
    fill_joint(skeleton, JOINT_CHEST, shoulders);
    int32_t spine = stock[JOINT_CHEST];
    while (spine != MODEL_NONE && skeleton->joints[spine].parent != stock[JOINT_HIPS]) {
        spine = skeleton->joints[spine].parent;
    }
    fill_joint(skeleton, JOINT_SPINE, spine > 0 ? spine : MODEL_NONE);
    for (Joint joint = 0; joint <= JOINT_HEAD; joint++) {
        fill_joint(skeleton, joint, match_bone(skeleton, joint, 0));
    }
    /* A rig made for inverse kinematics may hang its feet from the root. */
    for (Joint foot = JOINT_LEFT_FOOT; foot < JOINT_COUNT; foot += 3) {
        fill_joint(skeleton, foot, stock[foot - 1] == MODEL_NONE ? MODEL_NONE : match_bone(skeleton, foot, 0));
    }
}

static vec3s rest_place(const Skeleton *skeleton, Joint joint)
{
    return skeleton_place(skeleton, skeleton->rest, skeleton->stock[joint]);
}

/* The axis across its left and right limbs, or else glTF's front. */
static vec3s find_facing(const Skeleton *skeleton)
{
    vec3s right = glms_vec3_zero();
    for (size_t limb = 0; limb < COUNT_OF(LIMBS); limb += 2) {
        if (skeleton->stock[LIMBS[limb]] != MODEL_NONE && skeleton->stock[LIMBS[limb + 1]] != MODEL_NONE) {
            right = glms_vec3_add(
                right, glms_vec3_sub(rest_place(skeleton, LIMBS[limb + 1]), rest_place(skeleton, LIMBS[limb])));
        }
    }
    if (fabsf(right.z) > fabsf(right.x)) {
        return vec3_make(glm_signf(right.z), 0, 0);
    }
    return vec3_make(0, 0, right.x > 0 ? -1.0F : 1.0F);
}

static Bounds bounds_with_node(Bounds bounds, const Model *model, const ModelNode *node)
{
    const Skin *skin = node->skin == MODEL_NONE ? NULL : &model->skins.items[node->skin];
    const ModelMesh *mesh = &model->meshes.items[node->mesh];
    for (const MeshPart *part = mesh->parts.items; part && part < mesh->parts.items + mesh->parts.count; part++) {
        const bool is_skinned = skin && part->joints;
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            vec3s place = is_skinned ? glms_vec3_zero() : glms_mat4_mulv3(node->world, part->positions[i], 1);
            for (int j = 0; is_skinned && j < 4; j++) {
                const uint16_t joint = part->joints[i][j];
                const vec3s bound = glms_mat4_mulv3(skin->inverse_binds[joint], part->positions[i], 1);
                place = vec3_along(place, glms_mat4_mulv3(model->nodes.items[skin->joints[joint]].world, bound, 1),
                                   part->weights[i].raw[j]);
            }
            bounds = bounds_with(bounds, place);
        }
    }
    return bounds;
}

/* Of what is skinned, so that a spear or a plume does not count; or of everything when nothing is. */
static Bounds measure_body(const SkeletonDef *def)
{
    Bounds bounds[2] = {bounds_empty(), bounds_empty()};
    for (uint32_t i = 0; i < def->model->nodes.count; i++) {
        const ModelNode *node = &def->model->nodes.items[i];
        if (node->mesh != MODEL_NONE && !def->hidden[i]) {
            bounds[node->skin != MODEL_NONE] = bounds_with_node(bounds[node->skin != MODEL_NONE], def->model, node);
        }
    }
    return bounds[bounds[1].high.y > bounds[1].low.y];
}

/* Changes the root so that the model stands in the body's frame. */
static void stand_at_origin(Skeleton *skeleton, Bounds bounds, vec3s facing)
{
    const float height = bounds.high.y - bounds.low.y;
    const vec3s middle = vec3_flat(glms_vec3_center(bounds.low, bounds.high));
    const vec3s feet =
        vec3_raised(glms_vec3_norm(middle) > MAX_OFF_CENTRE * height ? middle : glms_vec3_zero(), bounds.low.y);
    const versors turn = rotation_of((mcam_angles){-yaw_of(facing), 0, 0});
    NodePose *root = &skeleton->rest[0];
    root->position =
        glms_quat_rotatev(turn, glms_vec3_scale(glms_vec3_sub(root->position, feet), PAWN_HEIGHT / height));
    root->rotation = glms_quat_mul(turn, root->rotation);
    root->scale = glms_vec3_scale(root->scale, PAWN_HEIGHT / height);
}

static bool stands_upright(const Skeleton *skeleton)
{
    static const Joint needed[] = {JOINT_HIPS, JOINT_LEFT_ARM, JOINT_RIGHT_ARM, JOINT_LEFT_THIGH, JOINT_RIGHT_THIGH};
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        if (skeleton->stock[needed[i]] == MODEL_NONE) {
            return false;
        }
    }
    const vec3s trunk = glms_vec3_sub(rest_place(skeleton, JOINT_LEFT_ARM), rest_place(skeleton, JOINT_LEFT_THIGH));
    return trunk.y > fabsf(trunk.z);
}

/* Brings the limbs down from the T or A in which a model rests, and leaves its feet flat. */
static void hang_limbs(const Skeleton *skeleton, NodePose *pose)
{
    const int32_t *stock = skeleton->stock;
    for (size_t limb = 0; limb < COUNT_OF(LIMBS); limb++) {
        const bool is_arm = limb < 2;
        const float spread = is_arm ? ARM_SPREAD : 0;
        const vec3s down = glms_vec3_normalize(vec3_make(limb % 2 == 0 ? -spread : spread, -1, 0));
        Joint joint = LIMBS[limb];
        for (; joint < LIMBS[limb] + 2 && stock[joint + 1] != MODEL_NONE &&
               skeleton_is_under(skeleton, stock[joint + 1], stock[joint]);
             joint++) {
            const vec3s along = glms_vec3_sub(skeleton_place(skeleton, pose, stock[joint + 1]),
                                              skeleton_place(skeleton, pose, stock[joint]));
            skeleton_turn(skeleton, pose, stock[joint], glms_quat_from_vecs(vec3_direction(along, down), down));
        }
        if (!is_arm) {
            const versors now = skeleton_rotation(skeleton, pose, stock[joint]);
            const versors flat = skeleton_rotation(skeleton, skeleton->rest, stock[joint]);
            skeleton_turn(skeleton, pose, stock[joint], glms_quat_mul(flat, glms_quat_conjugate(now)));
        }
    }
}

/* A montage's metres are the mannequin's, and shrink with shorter legs so that the feet still meet the ground. */
static void describe_joints(Skeleton *skeleton, mcam_joint *joints)
{
    NodePose *pose =
        memcpy(must_allocate(skeleton->count, sizeof *pose), skeleton->rest, skeleton->count * sizeof *pose);
    if (skeleton->is_humanoid) {
        hang_limbs(skeleton, pose);
        skeleton->strides.legs = fmaxf(rest_place(skeleton, JOINT_LEFT_THIGH).y / THIGH_HEIGHT, 0.1F);
    }
    for (uint32_t i = 0; i < skeleton->count; i++) {
        const char *name = skeleton->model->nodes.items[i].name;
        const float scale = matrix_scale(skeleton_frame(skeleton, skeleton->rest, joints[i].parent));
        skeleton->units[i] = fmaxf(scale, MIN_SIZE) / skeleton->strides.legs;
        joints[i].name = name_index(name, joint_names, JOINT_COUNT) == JOINT_COUNT ? name : NULL;
        joints[i].rest = (mcam_transform){vec3_to_public(glms_vec3_scale(pose[i].position, skeleton->units[i])),
                                          quat_to_public(pose[i].rotation)};
    }
    for (Joint joint = 0; skeleton->is_humanoid && joint < JOINT_COUNT; joint++) {
        if (skeleton->stock[joint] != MODEL_NONE) {
            joints[skeleton->stock[joint]].name = joint_names[joint];
        }
    }
    free(pose);
}

static void find_soles(Skeleton *skeleton)
{
    for (int side = 0; side < 2; side++) {
        const mat4s foot =
            skeleton_frame(skeleton, skeleton->rest, skeleton->stock[side == 0 ? JOINT_LEFT_FOOT : JOINT_RIGHT_FOOT]);
        const vec3s under = vec3_flat(glms_vec3(foot.col[3]));
        skeleton->soles[side][0] = glms_mat4_mulv3(glms_mat4_inv(foot), vec3_along(under, ahead_of(0), TOE_AHEAD), 1);
        skeleton->soles[side][1] =
            glms_mat4_mulv3(glms_mat4_inv(foot), vec3_along(under, ahead_of(0), -HEEL_BEHIND), 1);
    }
}

float skeleton_create(Skeleton *skeleton, const SkeletonDef *def)
{
    const Model *model = def->model;
    const Bounds bounds = measure_body(def);
    const float height = bounds.high.y - bounds.low.y;
    if (!isfinite(height) || height < MIN_SIZE) {
        return 0;
    }
    mcam_joint *joints = must_allocate(model->nodes.count, sizeof *joints);
    *skeleton = (Skeleton){.model = model,
                           .count = model->nodes.count,
                           .joints = joints,
                           .strides.legs = 1,
                           .rest = must_allocate(model->nodes.count, sizeof(NodePose)),
                           .units = must_allocate(model->nodes.count, sizeof(float))};
    for (uint32_t i = 0; i < skeleton->count; i++) {
        joints[i].parent = model->nodes.items[i].parent;
        skeleton->rest[i] = model->nodes.items[i].local;
    }
    memcpy(skeleton->stock, def->stock, sizeof skeleton->stock);
    match_joints(skeleton);
    const vec3s size = glms_vec3_sub(bounds.high, bounds.low);
    skeleton->bulk = glm_clamp(fminf(size.x, size.z) / 2 * PAWN_HEIGHT / height - USUAL_HALF_DEPTH, 0, MAX_BULK);
    stand_at_origin(skeleton, bounds, glms_vec3_norm2(def->facing) > 0 ? def->facing : find_facing(skeleton));
    skeleton->is_humanoid = stands_upright(skeleton);
    skeleton->anchor = skeleton->stock[JOINT_HIPS];
    if (skeleton->anchor == MODEL_NONE && model->skins.count > 0 && model->skins.items[0].joint_count > 0) {
        skeleton->anchor = (int32_t)model->skins.items[0].joints[0];
    }
    describe_joints(skeleton, joints);
    find_soles(skeleton);
    return height;
}

void skeleton_free(Skeleton *skeleton)
{
    free((void *)skeleton->joints);
    free(skeleton->rest);
    free(skeleton->units);
    ARRAY_FREE(&must_allocator, &skeleton->clips);
}
