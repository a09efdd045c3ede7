/* Nodes, with their properties, cameras and clips. */
#include <assimp/cimport.h>
#include <assimp/version.h>
#include <cglm/struct/mat4.h>
#include <stdlib.h>
#include <string.h>

#include "core/number.h"
#include "sim/model/assimp/import.h"

#define PIVOT_MARK "_$AssimpFbx$_" /* in the names of the nodes that assimp makes of an FBX node's pivots */

typedef ARRAY(const struct aiNode *) AssimpNodes;

mat4s assimp_matrix(const struct aiMatrix4x4 *matrix)
{
    mat4s rows;
    _Static_assert(sizeof rows == sizeof *matrix, "assimp is built with floats");
    memcpy(&rows, matrix, sizeof rows);
    return glms_mat4_transpose(rows);
}

int32_t assimp_find_node(const AssimpImport *import, const struct aiString *name)
{
    const json_t *index = json_object_get(import->node_indices, name->data);
    return index ? (int32_t)json_integer_value(index) : MODEL_NONE;
}

/* Null for a kind that JSON lacks. */
static json_t *json_of_entry(const struct aiMetadataEntry *entry)
{
    const void *data = entry->mData;
    switch (data ? entry->mType : AI_META_MAX) {
    case AI_BOOL:
        return json_boolean(*(const bool *)data);
    case AI_INT32:
        return json_real(*(const int32_t *)data);
    case AI_UINT64:
        return json_real((double)*(const uint64_t *)data);
    case AI_FLOAT:
        return json_real(strtod(number_format_float(*(const float *)data).text, NULL)); /* 0.1, not 0.100000001 */
    case AI_DOUBLE:
        return json_real(*(const double *)data);
    case AI_AISTRING:
        return json_string(((const struct aiString *)data)->data);
    case AI_AIVECTOR3D: {
        const vec3s vector = assimp_vector(*(const struct aiVector3D *)data);
        return json_pack("[fff]", (double)vector.x, (double)vector.y, (double)vector.z);
    }
    default:
        return NULL;
    }
}

static json_t *json_of_metadata(const struct aiMetadata *metadata)
{
    json_t *object = json_object();
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        json_object_set_new(object, metadata->mKeys[i].data, json_of_entry(&metadata->mValues[i]));
    }
    return object;
}

/* assimp mixes the user's properties with those of FBX's own that it has no use for. */
static json_t *user_properties(const struct aiNode *node)
{
    static const char *const built_in[] = {
        "UserProperties",
        "IsNull",
        "DefaultAttributeIndex",
        "InheritType",
        "RotationActive",
        "ScalingMax",
        "ScalingMin",
        "Visibility",
        "Visibility Inheritance",
        "currentUVSet",
        "MaxHandle",
        "lockInfluenceWeights",
        "filmboxTypeID",
        "AspectH",
        "AspectW",
        "BackgroundMode",
        "ForegroundTransparent",
        "ResolutionMode",
        "ViewFrustum",
        "Show",
    };
    json_t *properties = json_of_metadata(node->mMetaData);
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        json_object_del(properties, built_in[i]);
    }
    if (json_object_size(properties) == 0) {
        json_decref(properties);
        return NULL;
    }
    return properties;
}

static vec3s declared_axis(const json_t *settings, const char *key, const char *sign_key)
{
    const double axis = json_number_value(json_object_get(settings, key));
    const float sign = json_number_value(json_object_get(settings, sign_key)) < 0 ? -1.0F : 1.0F;
    return vec3_make(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
}

/* From an FBX's unit and axes to ours. */
static mat4s declared_space(const struct aiScene *scene)
{
    json_t *settings = json_of_metadata(scene->mMetaData);
    const float centimetres = (float)json_number_value(json_object_get(settings, "UnitScaleFactor"));
    vec3s up = declared_axis(settings, "UpAxis", "UpAxisSign");
    vec3s right = declared_axis(settings, "CoordAxis", "CoordAxisSign");
    vec3s front = declared_axis(settings, "FrontAxis", "FrontAxisSign");
    json_decref(settings);
    if (glms_vec3_dot(glms_vec3_cross(right, up), front) == 0) { /* it declares only some of them */
        up = vec3_direction(up, vec3_make(0, 1, 0));
        right = up.x == 0 ? vec3_make(1, 0, 0) : vec3_make(0, -up.x, 0);
        front = glms_vec3_cross(right, up);
    }
    const float metres = centimetres > 0 ? centimetres / 100 : 1;
    mat4s rows = GLMS_MAT4_IDENTITY_INIT;
    rows.col[0] = glms_vec4(glms_vec3_scale(right, metres), 0);
    rows.col[1] = glms_vec4(glms_vec3_scale(up, metres), 0);
    rows.col[2] = glms_vec4(glms_vec3_scale(front, metres), 0);
    return glms_mat4_transpose(rows);
}

/* `sources` gets assimp's node for each of the Model's after the root. */
static void add_tree(AssimpImport *import, const struct aiNode *from, int32_t parent, uint32_t depth,
                     AssimpNodes *sources)
{
    ModelReader *reader = import->reader;
    if (reader->has_failed || !reader_check_depth(reader, depth)) {
        return;
    }
    const bool is_root = depth == 0;
    const bool is_made_up = (is_root && from->mNumMeshes == 0) || strstr(from->mName.data, PIVOT_MARK);
    /* Later versions of assimp put an FBX's axes in its root, and ours has them already. */
    const mat4s matrix = is_root && import->is_fbx ? glms_mat4_identity() : assimp_matrix(&from->mTransformation);
    const int32_t index = reader_add_node(reader, is_made_up ? "" : from->mName.data, parent, matrix);
    reader->model->nodes.items[index].properties = import->is_fbx ? user_properties(from) : NULL;
    *MUST_PUSH(sources) = from;
    if (assimp_find_node(import, &from->mName) == MODEL_NONE) {
        json_object_set_new_nocheck(import->node_indices, from->mName.data, json_integer(index));
    }
    for (unsigned i = 0; i < from->mNumChildren; i++) {
        add_tree(import, from->mChildren[i], index, depth + 1, sources);
    }
}

static void read_camera(const AssimpImport *import, const struct aiCamera *camera, ModelNode *node)
{
    const vec3s back = vec3_direction(glms_vec3_negate(assimp_vector(camera->mLookAt)), vec3_make(0, 0, 1));
    const vec3s right = vec3_direction(glms_vec3_cross(assimp_vector(camera->mUp), back), vec3_make(1, 0, 0));
    mat4s turn = GLMS_MAT4_IDENTITY_INIT;
    turn.col[0] = glms_vec4(right, 0);
    turn.col[1] = glms_vec4(glms_vec3_cross(back, right), 0);
    turn.col[2] = glms_vec4(back, 0);
    node->world = glms_mat4_mul(node->world, turn);
    node->local = pose_of_matrix(glms_mat4_mul(matrix_of_pose(node->local), turn));
    node->is_camera = true;
    /* From 5.3 on, assimp gives half of an FBX camera's angle. */
    const bool is_half = import->is_fbx && 100 * aiGetVersionMajor() + aiGetVersionMinor() >= 503;
    const float aspect = camera->mAspect > 0 ? camera->mAspect : 1;
    const float fov = glm_deg(2 * atanf(tanf(camera->mHorizontalFOV / (is_half ? 1.0F : 2.0F)) / aspect));
    node->fov = fov > 0 ? fov : 0;
}

static void read_cameras_and_lights(const AssimpImport *import)
{
    ModelNode *nodes = import->reader->model->nodes.items;
    for (unsigned i = 0; i < import->scene->mNumCameras; i++) {
        const int32_t node = assimp_find_node(import, &import->scene->mCameras[i]->mName);
        if (node != MODEL_NONE && !nodes[node].is_camera && nodes[node].mesh == MODEL_NONE) {
            read_camera(import, import->scene->mCameras[i], &nodes[node]);
        }
    }
    for (unsigned i = 0; i < import->scene->mNumLights; i++) {
        const int32_t node = assimp_find_node(import, &import->scene->mLights[i]->mName);
        if (node != MODEL_NONE) {
            nodes[node].is_light = true;
        }
    }
}

static void add_channel(Clip *clip, uint32_t node, ChannelTarget target, const struct aiNodeAnim *from, double rate)
{
    const unsigned counts[] = {[CHANNEL_POSITION] = from->mNumPositionKeys,
                               [CHANNEL_ROTATION] = from->mNumRotationKeys,
                               [CHANNEL_SCALE] = from->mNumScalingKeys};
    const uint32_t count = counts[target];
    if (count == 0) {
        return;
    }
    const ClipChannel channel = {.node = node,
                                 .target = target,
                                 .times = must_allocate(count, sizeof(float)),
                                 .values = must_allocate(count, sizeof(vec4s)),
                                 .key_count = count};
    for (uint32_t i = 0; i < count; i++) {
        if (target == CHANNEL_ROTATION) {
            const struct aiQuatKey *key = &from->mRotationKeys[i];
            channel.times[i] = (float)(key->mTime / rate);
            channel.values[i] = (vec4s){{key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w}};
        } else {
            const struct aiVectorKey *key = &(target == CHANNEL_SCALE ? from->mScalingKeys : from->mPositionKeys)[i];
            channel.times[i] = (float)(key->mTime / rate);
            channel.values[i] = glms_vec4(assimp_vector(key->mValue), 0);
        }
    }
    *MUST_PUSH(&clip->channels) = channel;
}

static void read_clip(const AssimpImport *import, const struct aiAnimation *from)
{
    Clip *clip = MUST_PUSH(&import->reader->model->clips);
    *clip = (Clip){.name = must_copy(from->mName.data)};
    const double rate = from->mTicksPerSecond > 0 ? from->mTicksPerSecond : 25; /* assimp's own default */
    for (unsigned i = 0; i < from->mNumChannels; i++) {
        const int32_t node = assimp_find_node(import, &from->mChannels[i]->mNodeName);
        for (ChannelTarget target = 0; node != MODEL_NONE && target <= CHANNEL_SCALE; target++) {
            add_channel(clip, (uint32_t)node, target, from->mChannels[i], rate);
        }
    }
}

static bool declares_space(const struct aiScene *scene)
{
    json_t *settings = json_of_metadata(scene->mMetaData);
    const bool declares = json_object_get(settings, "UnitScaleFactor") != NULL;
    json_decref(settings);
    return declares;
}

void assimp_read(ModelReader *reader)
{
    const struct aiScene *scene = assimp_open(reader);
    if (!scene) {
        return;
    }
    AssimpImport import = {.reader = reader,
                           .scene = scene,
                           .is_fbx = declares_space(scene),
                           .materials = must_allocate(scene->mNumMaterials, sizeof *import.materials),
                           .node_indices = json_object(),
                           .mesh_indices = json_object()};
    assimp_read_materials(&import);
    reader_add_root(reader, import.is_fbx ? declared_space(scene) : glms_mat4_identity());
    AssimpNodes sources = {0};
    if (scene->mRootNode) {
        add_tree(&import, scene->mRootNode, 0, 0, &sources);
    }
    for (uint32_t i = 0; i < sources.count && !reader->has_failed; i++) {
        if (sources.items[i]->mNumMeshes > 0) {
            assimp_read_mesh(&import, sources.items[i], &reader->model->nodes.items[i + 1]);
        }
    }
    read_cameras_and_lights(&import);
    for (unsigned i = 0; (reader->source.wants & MODEL_SKELETON) && i < scene->mNumAnimations; i++) {
        read_clip(&import, scene->mAnimations[i]);
    }
    ARRAY_FREE(&must_allocator, &sources);
    free(import.materials);
    json_decref(import.node_indices);
    json_decref(import.mesh_indices);
    aiReleaseImport(scene);
}
