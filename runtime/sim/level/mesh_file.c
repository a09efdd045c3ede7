/* A model's triangles as one mesh. */
#include <cglm/struct/mat4.h>
#include <stdlib.h>

#include "sim/level/mesh.h"
#include "sim/model/reader.h"

static uint32_t colour_of(const Model *model, const MeshPart *part)
{
    if (part->material == MODEL_NONE) {
        return SOLID_COLOUR;
    }
    const vec4s colour = model->materials.items[part->material].colour;
    const uint32_t packed = (uint32_t)srgb_byte_of_linear(colour.x) << 16U |
                            (uint32_t)srgb_byte_of_linear(colour.y) << 8U | srgb_byte_of_linear(colour.z);
    return packed == 0xFFFFFFU ? SOLID_COLOUR : packed;
}

static bool add_part(LevelMesh *mesh, const MeshPart *part, mat4s world, uint32_t colour)
{
    const uint32_t first = mesh->vertex_count;
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const vec3s from = part->positions[i];
        vec3s vertex;
        for (size_t axis = 0; axis < 3; axis++) {
            vertex.raw[axis] = world.raw[0][axis] * from.x + world.raw[1][axis] * from.y + world.raw[2][axis] * from.z +
                               world.raw[3][axis];
            if (!(fabsf(vertex.raw[axis]) <= WORLD_REACH)) {
                return false;
            }
        }
        mesh->vertices[mesh->vertex_count++] = vec3_to_public(vertex);
    }
    const bool mirrored = glms_mat4_det(world) < 0;
    for (size_t i = 0; i < part->triangle_count; i++) {
        for (size_t corner = 0; corner < 3; corner++) {
            mesh->indices[3 * (size_t)mesh->triangle_count + corner] =
                first + part->indices[3 * i + (mirrored ? 2 - corner : corner)];
        }
        mesh->colours[mesh->triangle_count++] = colour;
    }
    return true;
}

static bool flatten(LevelMesh *mesh, const Model *model, const char *path, Fault *fault)
{
    uint64_t vertices = 0;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const int32_t index = model->nodes.items[i].mesh;
        for (uint32_t j = 0; index != MODEL_NONE && j < model->meshes.items[index].parts.count; j++) {
            vertices += model->meshes.items[index].parts.items[j].vertex_count;
            triangles += model->meshes.items[index].parts.items[j].triangle_count;
        }
        if (triangles > MODEL_MAX_TRIANGLES || vertices > MODEL_MAX_VERTICES) {
            return fault_at(fault, path, 0, "it is over the limit of 20 million triangles");
        }
    }
    mesh->vertices = must_allocate(vertices, sizeof *mesh->vertices);
    mesh->indices = must_allocate(3 * triangles, sizeof *mesh->indices);
    mesh->colours = must_allocate(triangles, sizeof *mesh->colours);
    bool has_colour = false;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        const ModelMesh *source = node->mesh == MODEL_NONE ? NULL : &model->meshes.items[node->mesh];
        for (uint32_t j = 0; source && j < source->parts.count; j++) {
            const uint32_t colour = colour_of(model, &source->parts.items[j]);
            has_colour = has_colour || colour != SOLID_COLOUR;
            if (!add_part(mesh, &source->parts.items[j], node->world, colour)) {
                return fault_at(fault, path, 0,
                                "the mesh '%s' reaches more than 1,000 km from the origin; try a smaller --scale",
                                source->name);
            }
        }
    }
    if (!has_colour) {
        free(mesh->colours);
        mesh->colours = NULL;
    }
    return triangles > 0 || fault_at(fault, path, 0, "the level has no triangles");
}

bool mesh_load(LevelMesh *mesh, const char *path, float scale, bool z_up, PathList *side_files, Fault *fault)
{
    *mesh = (LevelMesh){0};
    Model *model = model_load((ModelSource){path, scale == 1 ? 0 : scale, z_up, 0}, side_files, fault);
    const bool is_loaded = model && flatten(mesh, model, path, fault);
    model_free(model);
    if (!is_loaded) {
        mesh_free(mesh);
    }
    return is_loaded;
}
