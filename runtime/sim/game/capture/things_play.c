/* What each kind of `scene` line does. */
#include <string.h>

#include "sim/game/capture/things.h"
#include "sim/take/capture_log.h"
#include "sim/take/json.h"

static bool find_tags(mcam_runtime *runtime, const json_t *object, mcam_tags *tags)
{
    const json_t *names = json_object_get(object, "tags");
    *tags = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        mcam_tags tag = 0;
        if (mcam_tag(runtime, json_string_value(json_array_get(names, i)), &tag) != MCAM_OK) {
            return false;
        }
        *tags |= tag;
    }
    return true;
}

static bool add_actor(CapturedScene *scene, const json_t *object)
{
    Thing thing = {.actor.def = mcam_default_actor_def()};
    mcam_actor_def *def = &thing.actor.def;
    def->id = ID_FROM_JSON(mcam_actor_id, json_object_get(object, "id"));
    def->name = key_text(object, "name");
    def->radius = key_float(object, "radius", 0);
    def->height = key_float(object, "height", 0);
    return find_tags(scene->runtime, object, &def->tags) && things_add(scene, THING_ACTOR, def->id.index, &thing);
}

static void place_body(CapturedBody *body, mcam_vec3 position, mcam_quat rotation)
{
    body->def.position = position;
    body->def.rotation = rotation;
    body->place[0] = position.x;
    body->place[1] = position.y;
    body->place[2] = position.z;
}

static bool add_body(CapturedScene *scene, const json_t *object)
{
    Thing thing = {.body.def = mcam_default_body_def()};
    mcam_body_def *def = &thing.body.def;
    def->id = ID_FROM_JSON(mcam_body_id, json_object_get(object, "id"));
    def->shape = (mcam_shape)key_choice(json_object_get(object, "shape"), body_shape_names);
    def->half_size = key_vector(object, "half_size", def->half_size);
    def->radius = key_float(object, "radius", def->radius);
    def->half_height = key_float(object, "half_height", def->half_height);
    def->scale = key_vector(object, "scale", def->scale);
    def->actor = ID_FROM_JSON(mcam_actor_id, json_object_get(object, "actor"));
    thing.body.first_vertex = whole_at(json_object_get(object, "mesh"), 0);
    thing.body.vertex_count = whole_at(json_object_get(object, "mesh"), 1);
    const json_t *turn = json_object_get(object, "rotation");
    const mcam_vec3 axis = key_vector(object, "rotation", (mcam_vec3){0});
    place_body(&thing.body, key_vector(object, "position", def->position),
               (mcam_quat){axis.x, axis.y, axis.z, turn ? (float)number_at(turn, 3) : 1});
    return find_tags(scene->runtime, object, &def->tags) && things_add(scene, THING_BODY, def->id.index, &thing);
}

static bool add_marker(CapturedScene *scene, const json_t *object)
{
    const json_t *points = json_object_get(object, "points");
    mcam_value data = plain_from_exact_json(json_object_get(object, "data"));
    Thing thing = {.marker = mcam_default_marker_def()};
    mcam_marker_def *def = &thing.marker;
    def->id = ID_FROM_JSON(mcam_marker_id, json_object_get(object, "id"));
    def->kind = (mcam_marker_kind)key_choice(json_object_get(object, "kind"), marker_kind_names);
    def->name = key_text(object, "name");
    def->position = key_vector(object, "position", def->position);
    def->rotation = key_angles(object, "rotation", def->rotation);
    def->half_size = key_vector(object, "half_size", def->half_size);
    def->point_count = whole_at(points, 1);
    def->points = def->point_count > 0 ? scene->log->vertices.items + whole_at(points, 0) : NULL;
    def->closed = json_is_true(json_object_get(object, "closed"));
    def->data = data.type == MCAM_NIL ? NULL : &data;
    const bool is_added =
        find_tags(scene->runtime, object, &def->tags) && things_add(scene, THING_MARKER, def->id.index, &thing);
    plain_release(&data);
    return is_added;
}

static bool tag_actor(CapturedScene *scene, const json_t *object)
{
    Thing *thing = things_edit(scene, THING_ACTOR, (uint32_t)key_float(object, "index", 0));
    return !thing || (find_tags(scene->runtime, object, &thing->actor.def.tags) &&
                      mcam_set_actor_tags(scene->runtime, thing->actor.def.id, thing->actor.def.tags) == MCAM_OK);
}

bool things_play(CapturedScene *scene, const json_t *change)
{
    static bool (*const add[THING_KINDS])(CapturedScene *, const json_t *) = {add_actor, add_body, add_marker};
    for (ThingKind kind = 0; kind < THING_KINDS; kind++) {
        const json_t *added = json_object_get(change, thing_names[kind]);
        const json_t *removed = json_object_get(change, thing_removal_keys[kind]);
        if (added) {
            return add[kind](scene, added);
        }
        if (removed) {
            things_remove(scene, kind, (uint32_t)json_number_value(removed));
        }
    }
    if (json_object_get(change, "shift")) {
        return things_shift(scene, key_vector(change, "shift", (mcam_vec3){0}));
    }
    const json_t *tagged = json_object_get(change, "actor_tags");
    mcam_tags given_out = 0;
    return tagged ? tag_actor(scene, tagged) : find_tags(scene->runtime, change, &given_out);
}

static mcam_vec3 vector_at(const SceneRow *row, size_t first)
{
    return (mcam_vec3){row->numbers[first], row->numbers[first + 1], row->numbers[first + 2]};
}

static bool move_actor(mcam_runtime *runtime, CapturedActor *actor, const SceneRow *row)
{
    const mcam_angles rotation = {row->numbers[6], row->numbers[7], row->numbers[8]};
    if (mcam_move_actor(runtime, actor->def.id, vector_at(row, 0), vector_at(row, 3), rotation) != MCAM_OK) {
        return false;
    }
    actor->def.position = vector_at(row, 0);
    actor->velocity = vector_at(row, 3);
    actor->def.rotation = rotation;
    return true;
}

static bool set_point(mcam_runtime *runtime, CapturedActor *actor, const SceneRow *row)
{
    if (mcam_set_actor_point(runtime, actor->def.id, row->name, vector_at(row, 0)) != MCAM_OK) {
        return false;
    }
    uint32_t i = 0;
    while (i < actor->points.count && strcmp(actor->points.items[i].name, row->name) != 0) {
        i++;
    }
    if (i == actor->points.count) {
        MUST_PUSH(&actor->points)->name = must_copy(row->name);
    }
    actor->points.items[i].offset = vector_at(row, 0);
    return true;
}

static bool move_body(CapturedScene *scene, CapturedBody *body, const SceneRow *row)
{
    const mcam_quat rotation = {row->numbers[3], row->numbers[4], row->numbers[5], row->numbers[6]};
    if (scene->holds_bodies && mcam_move_body(scene->runtime, body->def.id, vector_at(row, 0), rotation) != MCAM_OK) {
        return false;
    }
    place_body(body, vector_at(row, 0), rotation);
    scene->body_changes += !body->has_moved;
    body->has_moved = true;
    return true;
}

bool things_play_rows(CapturedScene *scene, const SceneRows *rows)
{
    bool accepted = true;
    for (uint32_t i = 0; accepted && i < rows->list.count; i++) {
        const SceneRow *row = &rows->list.items[i];
        Thing *thing = things_edit(scene, rows_thing(rows), row->index);
        if (thing && rows->kind == ROWS_BODIES) {
            accepted = move_body(scene, &thing->body, row);
        } else if (thing) {
            accepted = (rows->kind == ROWS_ACTORS ? move_actor : set_point)(scene->runtime, &thing->actor, row);
        }
    }
    return accepted;
}
