/* The `scene` lines of a capture, in their order. */
#include "api/capture/scene_lines.h"

#include "core/number.h"

/* So that a line of them is within a take's limit, whatever their names. */
enum { ROWS_IN_A_LINE = 1000 };

bool written_fill(void *items, uint32_t *count, uint32_t wanted, size_t item_size)
{
    if (wanted > *count) {
        memset((char *)items + *count * item_size, 0, (wanted - *count) * item_size);
        *count = wanted;
    }
    return true;
}

void add_tags(LineWriter *writer, mcam_tags tags)
{
    const Scene *scene = &writer->runtime->scene;
    json_add_word(writer->json, "tags", "[");
    for (uint32_t i = 0; i < scene->tag_count; i++) {
        if (tags >> i & 1U) {
            json_add_string(writer->json, NULL, scene->tags[i].text);
        }
    }
    text_add(writer->json, "]");
}

void open_thing(LineWriter *writer, const char *key, Id id, const Name *name, mcam_tags tags)
{
    open_cue(writer, "scene");
    json_add_word(writer->json, key, "{");
    add_id(writer->json, "id", id);
    if (name && !name_is_empty(name)) {
        json_add_string(writer->json, "name", name->text);
    }
    if (tags) {
        add_tags(writer, tags);
    }
}

bool note_arrival(LineWriter *writer, const char *removal, const Pool *pool, uint32_t index, uint64_t *serial)
{
    const uint64_t before = *serial;
    *serial = pool_at(pool, index) ? pool_serial_at(pool, index) : 0;
    if (before != *serial && before != 0) {
        open_cue(writer, "scene");
        json_add_double(writer->json, removal, index);
        close_line(writer, "}");
    }
    return before != *serial && *serial != 0;
}

void add_vertices(LineWriter *writer, const void *vertices, size_t count)
{
    if (!writer->file_fault) {
        writer->file_fault = capture_files_add_vertices(writer->files, vertices, count);
    }
}

void add_row(RowLines *rows, uint32_t index, const char *name, const float *numbers, size_t count)
{
    Json *json = rows->writer->json;
    if (rows->count == 0) {
        open_cue(rows->writer, "scene");
        json_add_word(json, rows->key, "[");
    }
    json_add_word(json, NULL, "[");
    text_add(json, number_format_fixed(index).text);
    if (name) {
        json_add_string(json, NULL, name);
    }
    json_end_with_floats(json, numbers, count);
    if (++rows->count == ROWS_IN_A_LINE) {
        close_rows(rows);
    }
}

void close_rows(RowLines *rows)
{
    if (rows->count > 0) {
        close_line(rows->writer, "]}");
    }
    rows->count = 0;
}

void scene_lines_add(LineWriter *writer)
{
    WrittenScene *written = writer->scene;
    for (uint32_t i = 0; i < written->shifts.count; i++) {
        open_cue(writer, "scene");
        add_vector(writer->json, "shift", written->shifts.items[i]);
        close_line(writer, "}");
    }
    written->shifts.count = 0;
    if (written->tag_count < writer->runtime->scene.tag_count) {
        open_cue(writer, "scene");
        add_tags(writer, UINT64_MAX << written->tag_count);
        close_line(writer, "}");
        written->tag_count = writer->runtime->scene.tag_count;
    }
    actor_lines_add(writer);
    body_lines_add(writer);
    marker_lines_add(writer);
}

/* As the runtime shifts its own, so that what only went along is no change. */
bool written_scene_shift(WrittenScene *written, const Allocator *allocator, vec3s offset)
{
    for (uint32_t i = 0; i < written->actors.count; i++) {
        vec3s *position = &written->actors.items[i].capsule.position;
        *position = glms_vec3_add(*position, offset);
    }
    for (uint32_t i = 0; i < written->bodies.count; i++) {
        Precise *position = &written->bodies.items[i].position;
        *position = (Precise){position->x + offset.x, position->y + offset.y, position->z + offset.z};
    }
    vec3s *shift = ARRAY_PUSH(allocator, &written->shifts);
    if (shift) {
        *shift = offset;
    }
    return shift != NULL;
}

void written_scene_free(WrittenScene *written, const Allocator *allocator)
{
    for (uint32_t i = 0; i < written->actors.count; i++) {
        ARRAY_FREE(allocator, &written->actors.items[i].points);
    }
    ARRAY_FREE(allocator, &written->shifts);
    ARRAY_FREE(allocator, &written->actors);
    ARRAY_FREE(allocator, &written->markers);
    ARRAY_FREE(allocator, &written->bodies);
    ARRAY_FREE(allocator, &written->meshes);
    *written = (WrittenScene){0};
}
