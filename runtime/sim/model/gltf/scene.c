/* Nodes, with their cameras, instances and skins. */
#include <cglm/struct/mat4.h>
#include <stdlib.h>
#include <string.h>

#include "core/option.h"
#include "sim/model/gltf/gltf.h"

static const NodePose no_pose = {.rotation = GLMS_QUAT_IDENTITY_INIT, .scale = {{1, 1, 1}}};

static const json_t *node_at(const Gltf *gltf, int32_t index)
{
    return json_array_get(json_object_get(gltf->json, "nodes"), (size_t)index);
}

static int32_t add_posed_node(Gltf *gltf, const char *name, int32_t parent, NodePose pose)
{
    /* One that is of unit length but for rounding keeps its exact numbers. */
    if (fabsf(glms_quat_norm(pose.rotation) - 1) > 1e-5F) {
        pose.rotation = glms_quat_normalize(pose.rotation);
    }
    const int32_t index = reader_add_node(gltf->reader, name, parent, matrix_of_pose(pose));
    gltf->reader->model->nodes.items[index].local = pose;
    return index;
}

static int32_t place_node(Gltf *gltf, const json_t *json, int32_t parent)
{
    mat4s matrix;
    if (gltf_vector(json, "matrix", (float *)&matrix, 16)) {
        return reader_add_node(gltf->reader, gltf_text(json, "name"), parent, matrix);
    }
    NodePose pose = no_pose;
    gltf_vector(json, "translation", pose.position.raw, 3);
    gltf_vector(json, "rotation", pose.rotation.raw, 4);
    gltf_vector(json, "scale", pose.scale.raw, 3);
    return add_posed_node(gltf, gltf_text(json, "name"), parent, pose);
}

static void add_instances(Gltf *gltf, const json_t *attributes, int32_t parent, int32_t mesh)
{
    uint32_t counts[3];
    vec3s *positions = (vec3s *)gltf_floats(gltf, json_object_get(attributes, "TRANSLATION"), 3, &counts[0]);
    versors *rotations = (versors *)gltf_floats(gltf, json_object_get(attributes, "ROTATION"), 4, &counts[1]);
    vec3s *scales = (vec3s *)gltf_floats(gltf, json_object_get(attributes, "SCALE"), 3, &counts[2]);
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        if (count > 0 && counts[i] > 0 && counts[i] != count) {
            reader_fail(gltf->reader, "the attributes of a node's instances differ in length");
        }
        count = counts[i] > 0 ? counts[i] : count;
    }
    gltf_reserve(gltf, (uint64_t)count * sizeof(ModelNode));
    for (uint32_t i = 0; i < count && !gltf->reader->has_failed; i++) {
        const NodePose pose = {counts[0] > 0 ? positions[i] : no_pose.position,
                               counts[1] > 0 ? rotations[i] : no_pose.rotation,
                               counts[2] > 0 ? scales[i] : no_pose.scale};
        const int32_t index = add_posed_node(gltf, "", parent, pose);
        gltf->reader->model->nodes.items[index].mesh = mesh;
    }
    free(positions);
    free(rotations);
    free(scales);
}

static void add_properties(Gltf *gltf, ModelNode *node, const json_t *owner)
{
    json_t *extras = json_object_get(owner, "extras");
    if (json_object_size(extras) == 0) {
        return;
    }
    if (!node->properties) {
        node->properties = json_incref(extras);
    } else if (gltf_reserve(gltf, 64 * (uint64_t)json_object_size(node->properties))) {
        json_t *merged = json_copy(node->properties);
        json_object_update(merged, extras);
        json_decref(node->properties);
        node->properties = merged;
    }
}

static void fill_node(Gltf *gltf, const json_t *json, int32_t index)
{
    ModelNode *node = &gltf->reader->model->nodes.items[index];
    const json_t *camera = gltf_item(gltf, "cameras", json_object_get(json, "camera"));
    node->is_camera = camera != NULL;
    node->fov = glm_clamp(glm_deg(gltf_number(json_object_get(camera, "perspective"), "yfov", 0)), 0, 180);
    node->height =
        glm_clamp(2 * fabsf(gltf_number(json_object_get(camera, "orthographic"), "ymag", 0)), 0, MAX_MAGNITUDE);
    node->is_light = gltf_extension(json, "KHR_lights_punctual") != NULL;
    add_properties(gltf, node, gltf_item(gltf, "meshes", json_object_get(json, "mesh")));
    add_properties(gltf, node, camera);
    add_properties(gltf, node, json);

    const int32_t mesh = gltf_read_mesh(gltf, json);
    const json_t *instances = json_object_get(gltf_extension(json, "EXT_mesh_gpu_instancing"), "attributes");
    if (mesh != MODEL_NONE && json_object_size(instances) > 0) {
        add_instances(gltf, instances, index, mesh);
    } else {
        node->mesh = mesh;
    }
}

/* glTF forbids a second parent, but some exporters give one, and the node is then copied. False when it cannot be. */
static bool count_copy(Gltf *gltf, int32_t source, int32_t parent)
{
    while (parent > gltf->nodes[source]) {
        parent = gltf->reader->model->nodes.items[parent].parent;
    }
    if (parent == gltf->nodes[source]) {
        return reader_fail(gltf->reader, "nodes[%d] is its own ancestor", source);
    }
    const json_t *json = node_at(gltf, source);
    return reader_check_copies(gltf->reader, ++gltf->copies) &&
           gltf_reserve(gltf, strlen(gltf_text(json, "name")) +
                                  sizeof(ModelNode) * (uint64_t)json_array_size(json_object_get(json, "children")));
}

/* A tree outside the scene is added only for its joints, and so is left empty. */
static void add_tree(Gltf *gltf, int32_t source, int32_t parent, uint32_t depth, bool is_in_scene)
{
    if (source == MODEL_NONE || gltf->reader->has_failed || !reader_check_depth(gltf->reader, depth)) {
        return;
    }
    const bool is_copy = gltf->nodes[source] != MODEL_NONE;
    if (is_copy && !count_copy(gltf, source, parent)) {
        return;
    }
    const json_t *json = node_at(gltf, source);
    const int32_t index = place_node(gltf, json, parent);
    gltf->nodes[source] = is_copy ? gltf->nodes[source] : index;
    if (is_in_scene) {
        fill_node(gltf, json, index);
    }
    const json_t *children = json_object_get(json, "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        add_tree(gltf, gltf_index(gltf, "nodes", json_array_get(children, i)), index, depth + 1, is_in_scene);
    }
}

/* Adds each tree that is not yet in the Model. */
static void add_other_trees(Gltf *gltf, bool is_in_scene)
{
    const int32_t count = (int32_t)gltf_count(gltf, "nodes");
    bool *is_child = must_allocate((size_t)count, sizeof *is_child);
    for (int32_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(node_at(gltf, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            const int32_t child = gltf_index(gltf, "nodes", json_array_get(children, j));
            if (child != MODEL_NONE) {
                is_child[child] = true;
            }
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (!is_child[i] && gltf->nodes[i] == MODEL_NONE) {
            add_tree(gltf, i, 0, 0, is_in_scene);
        }
    }
    free(is_child);
}

static int32_t add_skin(Gltf *gltf, const json_t *json)
{
    const json_t *joints = json_object_get(json, "joints");
    const uint32_t count = (uint32_t)json_array_size(joints);
    uint32_t bind_count = 0;
    mat4s *binds = (mat4s *)gltf_floats(gltf, json_object_get(json, "inverseBindMatrices"), 16, &bind_count);
    if (count == 0 || (binds && bind_count < count)) {
        reader_fail(gltf->reader, "a skin has %u joints and %u inverse bind matrices", count, bind_count);
    }
    const Skin skin = {must_allocate(count, sizeof(uint32_t)), binds ? binds : must_allocate(count, sizeof(mat4s)),
                       count};
    for (uint32_t i = 0; i < count && !gltf->reader->has_failed; i++) {
        const int32_t source = gltf_index(gltf, "nodes", json_array_get(joints, i));
        if (source != MODEL_NONE && gltf->nodes[source] == MODEL_NONE) {
            add_other_trees(gltf, false);
        }
        if (source == MODEL_NONE || gltf->nodes[source] == MODEL_NONE) {
            reader_fail(gltf->reader, "joint %u of a skin is in no tree of nodes", i);
            break;
        }
        skin.joints[i] = (uint32_t)gltf->nodes[source];
        if (!binds) {
            skin.inverse_binds[i] = glms_mat4_identity();
        }
    }
    *MUST_PUSH(&gltf->reader->model->skins) = skin;
    return (int32_t)gltf->reader->model->skins.count - 1;
}

static void read_skins(Gltf *gltf)
{
    Model *model = gltf->reader->model;
    for (int32_t i = 0; i < (int32_t)gltf_count(gltf, "nodes"); i++) {
        const int32_t node = gltf->nodes[i];
        if (node == MODEL_NONE || model->nodes.items[node].mesh == MODEL_NONE) {
            continue;
        }
        const json_t *reference = json_object_get(node_at(gltf, i), "skin");
        const int32_t skin = gltf_index(gltf, "skins", reference);
        if (skin != MODEL_NONE && gltf->skins[skin] == MODEL_NONE) {
            gltf->skins[skin] = add_skin(gltf, gltf_item(gltf, "skins", reference));
        }
        model->nodes.items[node].skin = skin == MODEL_NONE ? MODEL_NONE : gltf->skins[skin];
    }
}

static void mark_joints(Gltf *gltf)
{
    for (size_t i = 0; i < gltf_count(gltf, "skins"); i++) {
        const json_t *joints = json_object_get(json_array_get(json_object_get(gltf->json, "skins"), i), "joints");
        for (size_t j = 0; j < json_array_size(joints); j++) {
            const int32_t source = gltf_index(gltf, "nodes", json_array_get(joints, j));
            if (source != MODEL_NONE && gltf->nodes[source] != MODEL_NONE) {
                gltf->reader->model->nodes.items[gltf->nodes[source]].is_bone = true;
            }
        }
    }
}

void gltf_read_scene(Gltf *gltf)
{
    reader_add_root(gltf->reader, glms_mat4_identity());
    const json_t *scene = gltf_item(gltf, "scenes", json_object_get(gltf->json, "scene"));
    scene = scene ? scene : json_array_get(json_object_get(gltf->json, "scenes"), 0);
    const json_t *roots = json_object_get(scene, "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        add_tree(gltf, gltf_index(gltf, "nodes", json_array_get(roots, i)), 0, 0, true);
    }
    if (!scene) {
        add_other_trees(gltf, true);
    }
    if (gltf->reader->source.wants & MODEL_SKELETON) {
        read_skins(gltf);
    }
    mark_joints(gltf);
}
