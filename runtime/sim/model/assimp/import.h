/* What the files share that turn assimp's scene into a Model. */
#pragma once

#include <assimp/scene.h>

#include "sim/model/reader.h"

typedef struct AssimpImport {
    ModelReader *reader;
    const struct aiScene *scene;
    bool is_fbx;
    int32_t *materials;   /* the Model's index for each of assimp's, or MODEL_NONE for its stand-in */
    json_t *node_indices; /* by assimp's name */
    json_t *mesh_indices; /* by a node's list of assimp's meshes */
} AssimpImport;

/* The scene as it is in the file, with polygons whole; or null. */
const struct aiScene *assimp_open(ModelReader *reader);

void assimp_read_materials(AssimpImport *import);

/* Gives a node the mesh that its list of assimp's meshes makes up, and a skin if they have bones. Every node must have
 * been added first. */
void assimp_read_mesh(AssimpImport *import, const struct aiNode *from, ModelNode *node);

/* MODEL_NONE when there is none of that name. */
int32_t assimp_find_node(const AssimpImport *import, const struct aiString *name);

mat4s assimp_matrix(const struct aiMatrix4x4 *matrix);

static inline vec3s assimp_vector(struct aiVector3D vector)
{
    return vec3_make(vector.x, vector.y, vector.z);
}
