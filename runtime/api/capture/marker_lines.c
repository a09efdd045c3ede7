/* The lines of markers that come and go. Each is written as the definition that would make it now. */
#include "api/capture/scene_lines.h"

static void add_data(LineWriter *writer, const Marker *marker)
{
    mcam_value *data = value_copy(writer->json->allocator, marker->data);
    if (!had_memory(writer, data != NULL)) {
        return;
    }
    if (!glms_vec3_eq(marker->shift, 0)) {
        path_data_shift(data, marker->shift); /* which shifts of the origin leave as it was */
    }
    if (marker->outline) {
        /* It was given in the host's unit. */
        ((mcam_value *)mcam_field(data, "extrude"))->as.number = 2 * marker->half_size.y;
    }
    json_add_exact_value(writer->json, "data", data, MAX_CAPTURED_DEPTH - 1);
    memory_free(writer->json->allocator, data);
}

/* A volume with an outline was made from a closed path. */
static void add_points(LineWriter *writer, const Marker *marker)
{
    vec3s corners[MAX_POLYGON_CORNERS];
    for (uint32_t i = 0; i < marker->outline_count; i++) {
        corners[i] = glms_vec3_add(marker->position, basis_to_world(&marker->basis, marker->outline[i]));
    }
    const Spline path =
        marker->outline ? (Spline){corners, marker->outline_count, .closed = true} : marker->path.spline;
    add_pair(writer->json, "points", (double)writer->files->vertex_count, path.count);
    json_add_boolean(writer->json, "closed", path.closed);
    add_vertices(writer, path.points, path.count);
}

static bool add_marker(LineWriter *writer, Id id, const Marker *marker, bool has_data)
{
    const mcam_marker_kind kind = marker->outline ? MCAM_MARKER_PATH : marker->kind;
    open_thing(writer, "marker", id, &marker->name, marker->tags);
    json_add_string(writer->json, "kind", marker_kind_names[kind]);
    add_vector(writer->json, "position", marker->position);
    add_angles(writer->json, "rotation", marker->rotation);
    if (!glms_vec3_eq(marker->half_size, 0)) {
        add_vector(writer->json, "half_size", marker->half_size);
    }
    if (kind == MCAM_MARKER_PATH) {
        add_points(writer, marker);
    }
    if (has_data) {
        add_data(writer, marker);
    }
    return close_line(writer, "}}");
}

void marker_lines_add(LineWriter *writer)
{
    const Pool *markers = &writer->runtime->scene.markers;
    WrittenScene *written = writer->scene;
    if (written->marker_changes == markers->changes || !WRITTEN_GROW(writer, &written->markers, pool_end(markers))) {
        return;
    }
    written->marker_changes = markers->changes;
    for (uint32_t i = 0; i < pool_end(markers); i++) {
        const Marker *marker = pool_at(markers, i);
        const Id id = pool_id_at(markers, i);
        if (note_arrival(writer, "remove_marker", markers, i, &written->markers.items[i]) &&
            !add_marker(writer, id, marker, marker->data != NULL)) {
            add_marker(writer, id, marker, false);
            log_write(&writer->runtime->log, MCAM_LOG_WARNING,
                      "%s: the data of the marker '%s' is over 1 MiB as text, so the capture leaves it out",
                      writer->files->name.text, marker->name.text);
        }
    }
}
