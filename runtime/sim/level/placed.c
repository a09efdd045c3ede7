#include "sim/level/placed.h"

#include <stdlib.h>
#include <string.h>

#include "core/lua_text.h"
#include "core/number.h"
#include "sim/level/level_data.h"

enum { MAX_FILE_BYTES = 16 << 20 };

char *placed_path(const char *level_path)
{
    const char *dot = strrchr(path_last_part(level_path), '.');
    return must_format("%.*s.markers.lua", (int)(dot ? (size_t)(dot - level_path) : strlen(level_path)), level_path);
}

static void free_points(LevelMarker *markers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        free((void *)markers[i].def.points);
    }
}

static bool is_replaced(const Level *level, const char *name)
{
    for (uint32_t i = level->marker_count - level->placed.count; name && i < level->marker_count; i++) {
        if (level->markers[i].def.name && strcmp(level->markers[i].def.name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Last first, so that the runtime lists the next markers in their own order. */
static void take_out(Level *level)
{
    for (uint32_t i = level->marker_count; i-- > 0;) {
        mcam_destroy_marker(level->runtime, level->markers[i].id);
        level->markers[i].id = (mcam_marker_id){0};
    }
}

static bool put_in(Level *level)
{
    for (uint32_t i = 0; i < level->marker_count; i++) {
        LevelMarker *marker = &level->markers[i];
        marker->is_replaced = i < level->marker_count - level->placed.count && is_replaced(level, marker->def.name);
        if (!marker->is_replaced && mcam_create_marker(level->runtime, &marker->def, &marker->id) != MCAM_OK) {
            return false;
        }
    }
    return true;
}

/* Exchanges the level's placed markers with these. */
static void exchange(Level *level, PlacedFile *file, LevelMarker **markers)
{
    const uint32_t own_count = level->marker_count - level->placed.count;
    LevelMarker *old = must_allocate(level->placed.count, sizeof *old);
    level->markers = must_resize(level->markers, (size_t)level->marker_count + file->count, sizeof *old);
    memcpy(old, level->markers + own_count, level->placed.count * sizeof *old);
    memcpy(level->markers + own_count, *markers, file->count * sizeof *old);
    level->marker_count = own_count + file->count;
    free(*markers);
    *markers = old;
    const PlacedFile last = level->placed;
    level->placed = *file;
    *file = last;
}

static bool parse(Level *level, const char *path, PlacedFile *file, LevelMarker **markers, Fault *fault)
{
    static const char *const keys[] = {"markers"};
    if (file->text[0] == '\0') {
        *markers = must_allocate(0, sizeof **markers);
        return true;
    }
    if (mcam_parse_data(level->runtime, path, file->text, strlen(file->text), &file->data) != MCAM_OK) {
        fault_set(fault, "%s", library_error(level->runtime));
        return false;
    }
    if (!file->data || file->data->type != MCAM_TABLE) {
        fault_at(fault, path, 1, "a file of markers must return a table, such as { markers = { ... } }");
        return false;
    }
    const Fields fields = {path, file->data, "a file of markers", fault};
    return fields_check(&fields, keys, COUNT_OF(keys)) &&
           level_read_markers(level->runtime, &fields, markers, &file->count);
}

static bool write_text(const char *path, const char *text, Fault *fault)
{
    char *target = path_destination(path);
    const bool exists = disk_look(target).kind != DISK_NOTHING;
    const char *cause = exists ? disk_check_writable(target) : NULL;
    if (!cause) {
        cause = text[0] ? draft_write_file(target, text, strlen(text)) : (exists ? disk_remove(target) : NULL);
    }
    free(target);
    return !cause || fault_at(fault, path, 0, "cannot write: %s", cause);
}

static bool use_text(Level *level, const char *path, const char *text, bool writes, Fault *fault)
{
    PlacedFile file = {.text = must_copy(text), .version = level->placed.version};
    LevelMarker *markers = NULL;
    bool is_used = parse(level, path, &file, &markers, fault);
    if (is_used && file.count + level->placed.count == 0 && !writes) {
        exchange(level, &file, &markers);
    } else if (is_used) {
        take_out(level);
        exchange(level, &file, &markers);
        is_used = (put_in(level) || fault_at(fault, path, 0, "%s", library_error(level->runtime))) &&
                  (!writes || write_text(path, text, fault));
        if (!is_used) {
            take_out(level);
            exchange(level, &file, &markers);
            put_in(level);
        }
    }
    free_points(markers, markers ? file.count : 0);
    free(markers);
    mcam_free_value(level->runtime, file.data);
    free(file.text);
    return is_used;
}

static void add_piece(void *text, const void *bytes, size_t length)
{
    text_add_bytes(text, bytes, length);
}

bool placed_load(Level *level, Fault *fault)
{
    char *path = placed_path(level->source.path);
    const uint64_t version = file_version(path);
    TextBuffer text = {.allocator = &must_allocator};
    const char *cause = version != 0 ? disk_read(path, MAX_FILE_BYTES, add_piece, &text) : NULL;
    const size_t length = text.chars.count;
    text_add_bytes(&text, "", 1);
    if (!cause && (length > MAX_FILE_BYTES || strlen(text.chars.items) != length)) {
        cause = length > MAX_FILE_BYTES ? "it is over the limit of 16 MiB" : "it is not text; save it as UTF-8";
    }
    const bool is_loaded = cause ? fault_at(fault, path, 0, "cannot read the markers: %s", cause)
                                 : use_text(level, path, text.chars.items, false, fault);
    level->placed.version = is_loaded ? version : level->placed.version;
    text_free(&text);
    free(path);
    return is_loaded;
}

bool placed_save(Level *level, const char *text, Fault *fault)
{
    char *path = placed_path(level->source.path);
    const bool is_saved = file_version(path) == level->placed.version
                              ? use_text(level, path, text, true, fault)
                              : fault_at(fault, path, 0, "it has edits that did not load, so it is left as it is");
    level->placed.version = is_saved ? file_version(path) : level->placed.version;
    free(path);
    return is_saved;
}

void placed_free(Level *level)
{
    mcam_free_value(level->runtime, level->placed.data);
    free(level->placed.text);
}

/* Writing. A field has a line, so that a change is a changed line. */

static void begin_field(TextBuffer *text, const char *key)
{
    text_add(text, "      ");
    lua_text_key(text, key);
}

static void add_field(TextBuffer *text, const char *key, const mcam_value *value)
{
    begin_field(text, key);
    lua_text_line(text, value);
    text_add(text, ",\n");
}

static void add_angle(TextBuffer *text, const char *key, float degrees)
{
    if (degrees != 0) {
        begin_field(text, key);
        text_add(text, number_format_float(degrees).text);
        text_add(text, ",\n");
    }
}

static void add_vector(TextBuffer *text, mcam_vec3 vector)
{
    text_add(text, "{ ");
    lua_text_coordinates(text, vector);
    text_add(text, " },\n");
}

static void add_shape(TextBuffer *text, const mcam_marker_def *def)
{
    if (def->kind == MCAM_MARKER_PATH) {
        text_add(text, "      path = {\n");
        for (uint32_t i = 0; i < def->point_count; i++) {
            text_add(text, "        ");
            add_vector(text, def->points[i]);
        }
        text_add(text, def->closed ? "      },\n      closed = true,\n" : "      },\n");
        return;
    }
    begin_field(text, "at");
    add_vector(text, def->position);
    if (def->kind == MCAM_MARKER_VOLUME) {
        begin_field(text, "box");
        add_vector(text, vec3_to_public(glms_vec3_scale(vec3_from_public(def->half_size), 2)));
    }
    add_angle(text, "yaw", def->rotation.yaw);
    add_angle(text, "pitch", def->rotation.pitch);
    add_angle(text, "roll", def->rotation.roll);
}

static void add_marker(TextBuffer *text, const LevelMarker *marker)
{
    const mcam_marker_def *def = &marker->def;
    text_add(text, "    {\n");
    if (def->name && def->name[0]) {
        const mcam_value name = mcam_string(NULL, def->name);
        add_field(text, "name", &name);
    }
    add_shape(text, def);
    if (marker->tag_names && marker->tag_names->as.table.count > 0) {
        add_field(text, "tags", marker->tag_names);
    }
    if (def->data && def->data->as.table.count > 0) {
        add_field(text, "data", def->data);
    }
    text_add(text, "    },\n");
}

char *placed_text_with(const Level *level, uint32_t index, const LevelMarker *marker)
{
    const uint32_t first = level->marker_count - level->placed.count;
    const bool is_added = index < first || index >= level->marker_count;
    TextBuffer list = {.allocator = &must_allocator};
    const char *preamble = "";
    for (uint32_t i = first; i < level->marker_count + is_added; i++) {
        const LevelMarker *listed = i == index || i == level->marker_count ? marker : &level->markers[i];
        if (listed) {
            add_marker(&list, listed);
            preamble = preamble[0] || !listed->def.data ? preamble : lua_text_preamble(listed->def.data);
        }
    }
    char *text =
        list.chars.count == 0
            ? must_copy("")
            : must_format("-- Markers placed in mooncam's viewer, which writes this file anew at each change.\n"
                          "%sreturn {\n  markers = {\n%.*s  },\n}\n",
                          preamble, (int)list.chars.count, list.chars.items);
    text_free(&list);
    return text;
}
