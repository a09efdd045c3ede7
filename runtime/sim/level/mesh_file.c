/* Mesh files, through assimp. */
#include "sim/level/mesh.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/level/gltf_file.h"
#include "sim/level/obj_text.h"

#define MAX_NODE_DEPTH 1024
#define NO_COLOUR 0xFFFFFFFFU

typedef struct MeshImport {
    const struct aiScene *scene;
    const char *path;
    LevelMesh *mesh;
    bool has_colour;
    Fault *fault;
} MeshImport;

/* Counts instances too. False past the limits. */
static bool count_node(const MeshImport *job, const struct aiNode *node, int depth, uint64_t *vertices,
                       uint64_t *triangles)
{
    if (depth > MAX_NODE_DEPTH) {
        return fault_at(job->fault, job->path, 0, "its nodes nest more than %d deep", MAX_NODE_DEPTH);
    }
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *part = job->scene->mMeshes[node->mMeshes[i]];
        *vertices += part->mNumVertices;
        *triangles += part->mNumFaces;
        if (*triangles > MESH_MAX_TRIANGLES || *vertices > 3 * (uint64_t)MESH_MAX_TRIANGLES) {
            return fault_at(job->fault, job->path, 0, "it is over the limit of 20 million triangles");
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!count_node(job, node->mChildren[i], depth + 1, vertices, triangles)) {
            return false;
        }
    }
    return true;
}

static uint32_t colour_channel(float value, bool linear)
{
    const float held = isfinite(value) ? glm_clamp_zo(value) : 0;
    return (uint32_t)lroundf(255 * (linear ? powf(held, 1 / 2.2F) : held));
}

/* None for assimp's stand-in material, or for the white that only multiplies a texture. */
static uint32_t colour_of(const struct aiMaterial *material)
{
    struct aiString name;
    struct aiColor4D colour;
    const bool is_default = aiGetMaterialString(material, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS &&
                            strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
    const bool linear = aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, &colour) == aiReturn_SUCCESS;
    if (is_default || (!linear && aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &colour) != aiReturn_SUCCESS)) {
        return NO_COLOUR;
    }
    const uint32_t packed = colour_channel(colour.r, linear) << 16U | colour_channel(colour.g, linear) << 8U |
                            colour_channel(colour.b, linear);
    return packed == 0xFFFFFFU ? NO_COLOUR : packed;
}

static bool add_vertices(const MeshImport *job, const struct aiMesh *part, const struct aiMatrix4x4 *transform)
{
    LevelMesh *mesh = job->mesh;
    for (unsigned i = 0; i < part->mNumVertices; i++) {
        struct aiVector3D vertex = part->mVertices[i];
        aiTransformVecByMatrix4(&vertex, transform);
        if (!isfinite(vertex.x) || !isfinite(vertex.y) || !isfinite(vertex.z)) {
            return fault_at(job->fault, job->path, 0, "vertex %u of the mesh '%s' is NaN or infinite", i,
                            part->mName.data);
        }
        if (fmaxf(fabsf(vertex.x), fmaxf(fabsf(vertex.y), fabsf(vertex.z))) > WORLD_REACH) {
            return fault_at(job->fault, job->path, 0,
                            "the mesh '%s' reaches more than 1,000 km from the origin; try a smaller --scale",
                            part->mName.data);
        }
        mesh->vertices[mesh->vertex_count++] = (mcam_vec3){vertex.x, vertex.y, vertex.z};
    }
    return true;
}

static bool add_part(MeshImport *job, const struct aiMesh *part, const struct aiMatrix4x4 *transform)
{
    LevelMesh *mesh = job->mesh;
    const uint32_t first = mesh->vertex_count;
    if (!add_vertices(job, part, transform)) {
        return false;
    }
    const struct aiScene *scene = job->scene;
    const uint32_t colour =
        part->mMaterialIndex < scene->mNumMaterials ? colour_of(scene->mMaterials[part->mMaterialIndex]) : NO_COLOUR;
    job->has_colour = job->has_colour || colour != NO_COLOUR;
    const bool mirrored = aiMatrix4Determinant(transform) < 0;
    for (unsigned i = 0; i < part->mNumFaces; i++) {
        const struct aiFace *face = &part->mFaces[i];
        if (face->mNumIndices != 3) {
            continue; /* a point or a line */
        }
        for (size_t corner = 0; corner < 3; corner++) {
            if (face->mIndices[corner] >= part->mNumVertices) {
                return fault_at(job->fault, job->path, 0, "a face names a vertex that is not there");
            }
            mesh->indices[3 * (size_t)mesh->triangle_count + corner] =
                first + face->mIndices[mirrored ? 2 - corner : corner];
        }
        mesh->colours[mesh->triangle_count++] = colour == NO_COLOUR ? SOLID_COLOUR : colour;
    }
    return true;
}

static bool add_node(MeshImport *job, const struct aiNode *node, struct aiMatrix4x4 transform)
{
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (!add_part(job, job->scene->mMeshes[node->mMeshes[i]], &transform)) {
            return false;
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!add_node(job, node->mChildren[i], transform)) {
            return false;
        }
    }
    return true;
}

static bool gather(MeshImport *job, float scale, bool z_up)
{
    const struct aiNode *root = job->scene->mRootNode;
    uint64_t vertices = 0;
    uint64_t triangles = 0;
    if (root && !count_node(job, root, 0, &vertices, &triangles)) {
        return false;
    }
    LevelMesh *mesh = job->mesh;
    mesh->vertices = must_allocate(vertices, sizeof *mesh->vertices);
    mesh->indices = must_allocate(3 * triangles, sizeof *mesh->indices);
    mesh->colours = must_allocate(triangles, sizeof *mesh->colours);
    const float kept = z_up ? 0 : scale;
    const float swapped = z_up ? scale : 0;
    const struct aiMatrix4x4 transform = {.a1 = scale, .b2 = kept, .b3 = swapped, .c2 = -swapped, .c3 = kept, .d4 = 1};
    if (root && !add_node(job, root, transform)) {
        return false;
    }
    if (!job->has_colour) {
        free(mesh->colours);
        mesh->colours = NULL;
    }
    return mesh->triangle_count > 0 || fault_at(job->fault, job->path, 0, "the level has no triangles");
}

static struct aiFile *open_unchanged(struct aiFileIO *files, const char *path, const char *mode)
{
    (void)mode;
    return mesh_stream_open(mesh_files_open(files, path));
}

/* Nothing here reads a texture, but it is the user's source all the same. */
static void note_textures(const struct aiScene *scene, const MeshFiles *files)
{
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        const struct aiMaterial *material = scene->mMaterials[i];
        for (unsigned j = 0; j < material->mNumProperties; j++) {
            const struct aiMaterialProperty *property = material->mProperties[j];
            struct aiString name;
            if (strcmp(property->mKey.data, _AI_MATKEY_TEXTURE_BASE) == 0 &&
                aiGetMaterialString(material, property->mKey.data, property->mSemantic, property->mIndex, &name) ==
                    aiReturn_SUCCESS) {
                char *path = path_beside(files->path, name.data);
                path_list_add(files->side_files, path);
                free(path);
            }
        }
    }
}

static const struct aiScene *import(MeshFiles *files, Fault *fault)
{
    const char *path = files->path;
    FILE *file = file_open(path, "level", fault);
    if (!file) {
        return NULL;
    }
    const bool is_empty = fgetc(file) == EOF;
    fclose(file);
    if (is_empty) {
        fault_at(fault, path, 0, "the level is an empty file");
        return NULL;
    }
    if (path_has_extension(path, ".obj") && !obj_check(path, fault)) {
        return NULL;
    }
    /* Joining vertices and making normals would take five times as long, and nothing here needs them. */
    const unsigned steps = aiProcess_Triangulate;
    const bool is_gltf = path_has_extension(path, ".gltf") || path_has_extension(path, ".glb");
    const struct aiScene *scene = NULL;
    if (is_gltf) {
        scene = gltf_import(files, steps);
    } else if (path_has_extension(path, ".obj")) {
        scene = obj_import(files, steps);
    } else {
        scene = aiImportFileEx(path, steps, &(struct aiFileIO){open_unchanged, mesh_stream_close, (char *)files});
    }
    if (!scene) {
        fault_at(fault, path, 0, "cannot read it as a mesh (OBJ, glTF, GLB or FBX): %s", aiGetErrorString());
    }
    if (!scene && is_gltf) {
        gltf_explain(path, fault);
    }
    return scene;
}

bool mesh_load(LevelMesh *mesh, const char *path, float scale, bool z_up, PathList *side_files, Fault *fault)
{
    *mesh = (LevelMesh){0};
    MeshFiles files = {path, side_files};
    MeshImport job = {.scene = import(&files, fault), .path = path, .mesh = mesh, .fault = fault};
    if (!job.scene) {
        return false;
    }
    note_textures(job.scene, &files);
    const bool gathered = gather(&job, scale, z_up);
    aiReleaseImport(job.scene);
    if (!gathered) {
        mesh_free(mesh);
    }
    return gathered;
}
