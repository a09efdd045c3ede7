/* The lines of actors that come, change, move and go. */
#include "api/capture/scene_lines.h"

static void add_actor(LineWriter *writer, WrittenActor *written, Id id, const Actor *actor)
{
    open_thing(writer, "actor", id, &actor->name, actor->tags);
    json_add_float(writer->json, "radius", actor->capsule.radius);
    json_add_float(writer->json, "height", actor->capsule.height);
    close_line(writer, "}}");
    written->tags = actor->tags;
    written->capsule.position.x = NAN; /* so that its place follows */
    written->points.count = 0;
}

static void add_changes(LineWriter *writer, WrittenActor *written, const Pool *actors, uint32_t index)
{
    const Actor *actor = pool_at(actors, index);
    if (note_arrival(writer, "remove_actor", actors, index, &written->serial)) {
        add_actor(writer, written, pool_id_at(actors, index), actor);
    } else if (actor && written->tags != actor->tags) {
        open_cue(writer, "scene");
        json_add_word(writer->json, "actor_tags", "{");
        json_add_double(writer->json, "index", index);
        add_tags(writer, actor->tags);
        close_line(writer, "}}");
        written->tags = actor->tags;
    }
}

static void add_move(RowLines *rows, Capsule *written, uint32_t index, const Capsule *capsule)
{
    const vec3s at = capsule->position;
    const vec3s speed = capsule->velocity;
    const mcam_angles turn = capsule->rotation;
    if (!glms_vec3_eqv(at, written->position) || !glms_vec3_eqv(speed, written->velocity) ||
        !are_same_angles(turn, written->rotation)) {
        const float numbers[] = {at.x, at.y, at.z, speed.x, speed.y, speed.z, turn.yaw, turn.pitch, turn.roll};
        add_row(rows, index, NULL, numbers, COUNT_OF(numbers));
        *written = *capsule;
    }
}

static void add_points(RowLines *rows, WrittenActor *written, uint32_t index, const Actor *actor)
{
    const uint32_t known = written->points.count;
    if (!WRITTEN_GROW(rows->writer, &written->points, actor->points.count)) {
        return;
    }
    for (uint32_t i = 0; i < actor->points.count; i++) {
        const ActorPoint *point = &actor->points.items[i];
        if (i >= known || !glms_vec3_eqv(point->offset, written->points.items[i])) {
            add_row(rows, index, point->name.text, point->offset.raw, 3);
            written->points.items[i] = point->offset;
        }
    }
}

void actor_lines_add(LineWriter *writer)
{
    const Pool *actors = &writer->runtime->scene.actors;
    if (!WRITTEN_GROW(writer, &writer->scene->actors, pool_end(actors))) {
        return;
    }
    WrittenActor *written = writer->scene->actors.items;
    for (uint32_t i = 0; i < pool_end(actors); i++) {
        add_changes(writer, &written[i], actors, i);
    }
    RowLines moves = {writer, "actors", 0};
    for (uint32_t i = 0; i < pool_end(actors); i++) {
        const Actor *actor = pool_at(actors, i);
        if (actor) {
            add_move(&moves, &written[i].capsule, i, &actor->capsule);
        }
    }
    close_rows(&moves);
    RowLines points = {writer, "points", 0};
    for (uint32_t i = 0; i < pool_end(actors); i++) {
        if (pool_at(actors, i)) {
            add_points(&points, &written[i], i, pool_at(actors, i));
        }
    }
    close_rows(&points);
}
