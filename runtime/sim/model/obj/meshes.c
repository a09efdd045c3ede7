/* An OBJ's corners index positions, uvs and normals apart. A MeshPart's vertex has all three. */
#include <cglm/struct/mat4.h>
#include <stdlib.h>
#include <string.h>

#include "sim/model/obj/obj.h"
#include "sim/model/polygon.h"

typedef struct ObjBuilder {
    const Obj *obj;
    ARRAY(ObjCorner) vertices; /* of the part in hand */
    uint32_t *latest;          /* the last vertex made of each position, which may be of an earlier part */
} ObjBuilder;

static uint32_t vertex_for(ObjBuilder *builder, ObjCorner corner)
{
    uint32_t *latest = &builder->latest[corner.position - 1];
    if (*latest >= builder->vertices.count || memcmp(&builder->vertices.items[*latest], &corner, sizeof corner) != 0) {
        *latest = builder->vertices.count;
        *MUST_PUSH(&builder->vertices) = corner;
    }
    return *latest;
}

static bool is_among(uint32_t index, uint32_t count)
{
    return index >= 1 && index <= count;
}

static void fill_colours(const ObjBuilder *builder, MeshPart *part)
{
    const Obj *obj = builder->obj;
    for (uint32_t i = 0; i < builder->vertices.count; i++) {
        const uint32_t position = builder->vertices.items[i].position;
        if (!is_among(position, obj->colours.count) || obj->colours.items[position - 1].x < 0) {
            continue;
        }
        if (!part->colours) {
            part->colours = must_allocate(part->vertex_count, sizeof *part->colours);
            memset(part->colours, UINT8_MAX, part->vertex_count * sizeof *part->colours);
        }
        for (size_t channel = 0; channel < 3; channel++) {
            part->colours[i][channel] = byte_of_fraction(obj->colours.items[position - 1].raw[channel]);
        }
    }
}

/* A part has normals when all its vertices do, and uvs when any does. */
static void fill_looks(const ObjBuilder *builder, MeshPart *part)
{
    const Obj *obj = builder->obj;
    bool has_normals = true;
    bool has_uvs = false;
    for (uint32_t i = 0; i < builder->vertices.count; i++) {
        has_normals = has_normals && is_among(builder->vertices.items[i].normal, obj->normals.count);
        has_uvs = has_uvs || is_among(builder->vertices.items[i].uv, obj->uvs.count);
    }
    part->normals = has_normals ? must_allocate(part->vertex_count, sizeof *part->normals) : NULL;
    part->uvs = has_uvs ? must_allocate(part->vertex_count, sizeof *part->uvs) : NULL;
    const ObjTiling tiling =
        part->material == MODEL_NONE ? (ObjTiling){.scale = {{1, 1}}} : obj->tilings.items[part->material];
    for (uint32_t i = 0; i < builder->vertices.count; i++) {
        const ObjCorner corner = builder->vertices.items[i];
        if (has_normals) {
            part->normals[i] = obj->normals.items[corner.normal - 1];
        }
        if (has_uvs && is_among(corner.uv, obj->uvs.count)) {
            const vec2s uv = obj->uvs.items[corner.uv - 1];
            part->uvs[i] =
                (vec2s){{tiling.offset.x + tiling.scale.x * uv.x, 1 - tiling.offset.y - tiling.scale.y * uv.y}};
        }
    }
    fill_colours(builder, part);
}

static void fill_faces(const Obj *obj, uint32_t first, uint32_t end, const uint32_t *corners, MeshPart *part)
{
    for (uint32_t face = first; face < end; face++) {
        part->triangle_count += obj->faces.items[face] - 2;
        part->line_count += obj->faces.items[face] == 2;
    }
    uint32_t *triangles = part->indices = must_allocate(part->triangle_count, 3 * sizeof *triangles);
    uint32_t *lines = part->line_indices = must_allocate(part->line_count, 2 * sizeof *lines);
    for (uint32_t face = first; face < end && !obj->reader->has_failed; face++) {
        const uint32_t count = obj->faces.items[face];
        if (count == 2) {
            *lines++ = corners[0];
            *lines++ = corners[1];
        } else {
            polygon_split(obj->reader, part->positions, corners, count, triangles);
            triangles += 3 * (size_t)(count - 2);
        }
        corners += count;
    }
}

static MeshPart build_part(ObjBuilder *builder, const ObjRun *run, const ObjRun *next)
{
    const Obj *obj = builder->obj;
    const uint32_t corner_count = next->first_corner - run->first_corner;
    uint32_t *corners = must_allocate(corner_count, sizeof *corners);
    builder->vertices.count = 0;
    for (uint32_t i = 0; i < corner_count; i++) {
        corners[i] = vertex_for(builder, obj->corners.items[run->first_corner + i]);
    }
    const json_t *material = json_object_get(obj->materials, run->material);
    MeshPart part = {.material = material ? (int32_t)json_integer_value(material) : MODEL_NONE,
                     .vertex_count = builder->vertices.count,
                     .positions = must_allocate(builder->vertices.count, sizeof(vec3s))};
    for (uint32_t i = 0; i < part.vertex_count; i++) {
        part.positions[i] = obj->positions.items[builder->vertices.items[i].position - 1];
    }
    fill_faces(obj, run->first_face, next->first_face, corners, &part);
    if (obj->reader->source.wants & MODEL_LOOKS) {
        fill_looks(builder, &part);
    }
    free(corners);
    return part;
}

void obj_build_meshes(Obj *obj)
{
    Model *model = obj->reader->model;
    ObjBuilder builder = {.obj = obj, .latest = must_allocate(obj->positions.count, sizeof(uint32_t))};
    const ObjRun end = {.first_face = obj->faces.count, .first_corner = obj->corners.count};
    for (uint32_t i = 0; i < obj->runs.count && !obj->reader->has_failed; i++) {
        const ObjRun *run = &obj->runs.items[i];
        if (run->object) {
            const int32_t node = reader_add_node(obj->reader, run->object, 0, glms_mat4_identity());
            model->nodes.items[node].mesh = (int32_t)model->meshes.count;
            *MUST_PUSH(&model->meshes) = (ModelMesh){.name = must_copy(run->object)};
        }
        ModelMesh *mesh = &model->meshes.items[model->meshes.count - 1];
        *MUST_PUSH(&mesh->parts) = build_part(&builder, run, i + 1 < obj->runs.count ? run + 1 : &end);
    }
    ARRAY_FREE(&must_allocator, &builder.vertices);
    free(builder.latest);
}
