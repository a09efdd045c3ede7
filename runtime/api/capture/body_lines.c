/* The lines of bodies that come, move and go. A level may have very many, so those that stand still are not visited. */
#include "api/capture/scene_lines.h"

/* Where its vertices start in the file of meshes, to which they are added on first use. */
static uint64_t find_mesh(LineWriter *writer, const Mesh *mesh)
{
    WrittenScene *written = writer->scene;
    for (uint32_t i = written->meshes.count; i-- > 0;) {
        if (written->meshes.items[i].serial == mesh->serial) {
            return written->meshes.items[i].first_vertex;
        }
    }
    const uint64_t first = writer->files->vertex_count;
    const size_t count = (size_t)3 * mesh->triangle_count;
    mcam_vec3 *vertices = memory_allocate(writer->json->allocator, count * sizeof *vertices);
    WrittenMesh *added = vertices ? ARRAY_PUSH(writer->json->allocator, &written->meshes) : NULL;
    if (had_memory(writer, added != NULL)) {
        *added = (WrittenMesh){mesh->serial, first};
        mesh_read_triangles(mesh, vertices);
        add_vertices(writer, vertices, count);
    }
    memory_free(writer->json->allocator, vertices);
    return first;
}

static void add_shape(LineWriter *writer, const Body *body)
{
    Json *json = writer->json;
    json_add_string(json, "shape", body_shape_names[body->shape]);
    if (body->shape == MCAM_SHAPE_BOX) {
        add_vector(json, "half_size", body->half_size);
    } else if (body->shape == MCAM_SHAPE_CAPSULE) {
        json_add_float(json, "radius", body->radius);
        json_add_float(json, "half_height", body->half_height);
    } else {
        add_pair(json, "mesh", (double)find_mesh(writer, body->mesh), 3.0 * body->mesh->triangle_count);
        if (body->is_scaled) {
            add_vector(json, "scale", body->scale);
        }
    }
}

static void add_body(LineWriter *writer, WrittenBody *written, const Body *body)
{
    open_thing(writer, "body", ID_OF(body->id), NULL, body->tags);
    add_shape(writer, body);
    add_vector(writer->json, "position", vec3_from_public(precise_rounded(body->position)));
    json_add_word(writer->json, "rotation", "[");
    json_end_with_floats(writer->json, body->rotation.raw, 4);
    if (!ID_IS_NONE(body->actor)) {
        add_id(writer->json, "actor", ID_OF(body->actor));
    }
    close_line(writer, "}}");
    written->position = body->position;
    written->rotation = body->rotation;
}

static void add_move(RowLines *rows, WrittenBody *written, const Body *body)
{
    const Precise step = precise_sub(body->position, written->position);
    const versors turn = body->rotation;
    if (precise_dot(step, step) > 0 || !glm_vec4_eqv(written->rotation.raw, (float *)turn.raw)) {
        const mcam_vec3 at = precise_rounded(body->position);
        const float numbers[] = {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w};
        add_row(rows, body->id.index, NULL, numbers, COUNT_OF(numbers));
        written->position = body->position;
        written->rotation = turn;
    }
}

void body_lines_add(LineWriter *writer)
{
    const World *world = writer->runtime->world;
    const Pool *bodies = world_bodies(world);
    WrittenScene *written = writer->scene;
    if (world_is_hosts_own(world) || !WRITTEN_GROW(writer, &written->bodies, pool_end(bodies))) {
        return;
    }
    for (uint32_t i = 0; written->body_changes != bodies->changes && i < pool_end(bodies); i++) {
        if (note_arrival(writer, "remove_body", bodies, i, &written->bodies.items[i].serial)) {
            add_body(writer, &written->bodies.items[i], pool_at(bodies, i));
        }
    }
    written->body_changes = bodies->changes;
    RowLines moves = {writer, "bodies", 0};
    for (const Body *body = NULL; (body = world_next_moved(world, written->last_move, body)) != NULL;) {
        add_move(&moves, &written->bodies.items[body->id.index], body);
    }
    close_rows(&moves);
    written->last_move = world_move_count(world);
}
