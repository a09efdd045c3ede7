#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

#include "sim/model/assimp/import.h"
#include "sim/model/polygon.h"

/* Blender 3.4's FBX exporter ends only the first half of a curve's segments, so the rest read as one polygon. */
static bool is_segments(const struct aiMesh *from, unsigned face, uint32_t lines_before)
{
    const unsigned corners = from->mFaces[face].mNumIndices;
    const bool is_second_half = face > 0 && face == lines_before && face + 1 == from->mNumFaces &&
                                (corners == 2 * face + 2 || corners == 2 * face + 4);
    return corners == 2 || is_second_half;
}

static bool count_faces(ModelReader *reader, const struct aiMesh *from, MeshPart *part)
{
    uint64_t triangles = 0;
    for (unsigned i = 0; i < from->mNumFaces; i++) {
        const struct aiFace *face = &from->mFaces[i];
        for (unsigned corner = 0; corner < face->mNumIndices; corner++) {
            if (face->mIndices[corner] >= from->mNumVertices) {
                return reader_fail(reader, "a face names a vertex that is not there");
            }
        }
        if (is_segments(from, i, part->line_count)) {
            part->line_count += face->mNumIndices / 2;
        } else if (face->mNumIndices > 2) {
            triangles += face->mNumIndices - 2;
        }
    }
    part->triangle_count = (uint32_t)triangles;
    part->vertex_count = from->mNumVertices;
    return reader_count(reader, from->mNumVertices, triangles);
}

static void read_faces(ModelReader *reader, const struct aiMesh *from, MeshPart *part)
{
    uint32_t *triangles = part->indices = must_allocate(part->triangle_count, 3 * sizeof *triangles);
    uint32_t *lines = part->line_indices = must_allocate(part->line_count, 2 * sizeof *lines);
    for (unsigned i = 0; i < from->mNumFaces && !reader->has_failed; i++) {
        const struct aiFace *face = &from->mFaces[i];
        if (is_segments(from, i, (uint32_t)(lines - part->line_indices) / 2)) {
            for (unsigned corner = 0; corner < face->mNumIndices; corner++) {
                *lines++ = face->mIndices[corner];
            }
        } else if (face->mNumIndices > 2) {
            polygon_split(reader, part->positions, face->mIndices, face->mNumIndices, triangles);
            triangles += 3 * (size_t)(face->mNumIndices - 2);
        }
    }
}

static vec3s *copy_vectors(const struct aiVector3D *from, uint32_t count)
{
    vec3s *vectors = must_allocate(count, sizeof *vectors);
    for (uint32_t i = 0; i < count; i++) {
        vectors[i] = assimp_vector(from[i]);
    }
    return vectors;
}

static void read_looks(const struct aiMesh *from, const struct aiMaterial *material, MeshPart *part)
{
    const uint32_t count = part->vertex_count;
    part->normals = from->mNormals ? copy_vectors(from->mNormals, count) : NULL;

    float transform[5] = {0, 0, 1, 1, 0}; /* an aiUVTransform: offset, scale and rotation */
    unsigned length = COUNT_OF(transform);
    if (material) {
        aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), transform, &length);
    }
    const struct aiVector3D *uvs = from->mTextureCoords[0];
    part->uvs = uvs ? must_allocate(count, sizeof *part->uvs) : NULL;
    for (uint32_t i = 0; uvs && i < count; i++) {
        part->uvs[i] = (vec2s){{transform[0] + uvs[i].x * transform[2], 1 - transform[1] - uvs[i].y * transform[3]}};
    }

    const struct aiColor4D *colours = from->mColors[0];
    part->colours = colours ? must_allocate(count, sizeof *part->colours) : NULL;
    for (uint32_t i = 0; colours && i < count; i++) {
        const float channels[] = {colours[i].r, colours[i].g, colours[i].b, colours[i].a};
        for (size_t channel = 0; channel < 4; channel++) {
            part->colours[i][channel] = byte_of_fraction(channels[channel]);
        }
    }
}

/* The parts of a mesh list their bones apart, but share one skin. */
static uint16_t joint_for(AssimpImport *import, Skin *skin, const struct aiBone *bone)
{
    const int32_t node = assimp_find_node(import, &bone->mName);
    if (node == MODEL_NONE || skin->joint_count == UINT16_MAX) {
        reader_fail(import->reader, "the bone '%s' has no node, or is one too many", bone->mName.data);
        return 0;
    }
    uint32_t joint = 0;
    while (joint < skin->joint_count && skin->joints[joint] != (uint32_t)node) {
        joint++;
    }
    if (joint == skin->joint_count) {
        skin->joint_count++;
        skin->joints = must_resize(skin->joints, skin->joint_count, sizeof *skin->joints);
        skin->inverse_binds = must_resize(skin->inverse_binds, skin->joint_count, sizeof *skin->inverse_binds);
        skin->joints[joint] = (uint32_t)node;
        skin->inverse_binds[joint] = assimp_matrix(&bone->mOffsetMatrix);
    }
    return (uint16_t)joint;
}

static void read_bones(AssimpImport *import, const struct aiMesh *from, MeshPart *part, Skin *skin)
{
    part->joints = must_allocate(part->vertex_count, sizeof *part->joints);
    part->weights = must_allocate(part->vertex_count, sizeof *part->weights);
    for (unsigned i = 0; i < from->mNumBones; i++) {
        const struct aiBone *bone = from->mBones[i];
        const uint16_t joint = joint_for(import, skin, bone);
        for (unsigned j = 0; bone->mWeights && j < bone->mNumWeights; j++) {
            if (bone->mWeights[j].mVertexId < part->vertex_count) {
                part_add_weight(part, bone->mWeights[j].mVertexId, joint, bone->mWeights[j].mWeight);
            }
        }
    }
}

static void read_part(AssimpImport *import, const struct aiMesh *from, MeshPart *part, Skin *skin)
{
    ModelReader *reader = import->reader;
    const bool has_material = from->mMaterialIndex < import->scene->mNumMaterials;
    *part = (MeshPart){.material = has_material ? import->materials[from->mMaterialIndex] : MODEL_NONE};
    if (!from->mVertices || !count_faces(reader, from, part)) {
        return;
    }
    part->positions = copy_vectors(from->mVertices, part->vertex_count);
    read_faces(reader, from, part);
    if (reader->source.wants & MODEL_LOOKS) {
        read_looks(from, has_material ? import->scene->mMaterials[from->mMaterialIndex] : NULL, part);
    }
    for (unsigned i = 0; i < from->mNumBones; i++) {
        const int32_t node = assimp_find_node(import, &from->mBones[i]->mName);
        if (node != MODEL_NONE) {
            reader->model->nodes.items[node].is_bone = true;
        }
    }
    if ((reader->source.wants & MODEL_SKELETON) && from->mNumBones > 0) {
        read_bones(import, from, part, skin);
    }
}

static void add_mesh(AssimpImport *import, const struct aiNode *from, ModelNode *node)
{
    Model *model = import->reader->model;
    node->mesh = (int32_t)model->meshes.count;
    ModelMesh *mesh = MUST_PUSH(&model->meshes);
    *mesh = (ModelMesh){0};
    Skin skin = {0};
    for (unsigned i = 0; i < from->mNumMeshes && !import->reader->has_failed; i++) {
        if (from->mMeshes[i] >= import->scene->mNumMeshes) {
            reader_fail(import->reader, "the node '%s' names a mesh that is not there", node->name);
            break;
        }
        const struct aiMesh *part = import->scene->mMeshes[from->mMeshes[i]];
        mesh->name = mesh->name ? mesh->name : must_copy(part->mName.data);
        read_part(import, part, MUST_PUSH(&mesh->parts), &skin);
    }
    if (skin.joint_count > 0) {
        node->skin = (int32_t)model->skins.count;
        *MUST_PUSH(&model->skins) = skin;
    }
}

void assimp_read_mesh(AssimpImport *import, const struct aiNode *from, ModelNode *node)
{
    const char *key = (const char *)from->mMeshes;
    const size_t key_length = from->mNumMeshes * sizeof *from->mMeshes;
    const json_t *known = json_object_getn(import->mesh_indices, key, key_length);
    if (known) {
        node->mesh = (int32_t)json_integer_value(json_array_get(known, 0));
        node->skin = (int32_t)json_integer_value(json_array_get(known, 1));
    } else {
        add_mesh(import, from, node);
        json_object_setn_new_nocheck(import->mesh_indices, key, key_length, json_pack("[ii]", node->mesh, node->skin));
    }
}
