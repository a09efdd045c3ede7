#include "sim/game/capture/things.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/value.h"
#include "math/curve.h"

static void copy_actor_parts(CapturedActor *actor)
{
    const CapturedActor shared = *actor;
    actor->def.name = must_copy(shared.def.name);
    memset(&actor->points, 0, sizeof actor->points);
    for (uint32_t i = 0; i < shared.points.count; i++) {
        const CapturedPoint *point = &shared.points.items[i];
        *MUST_PUSH(&actor->points) = (CapturedPoint){must_copy(point->name), point->offset};
    }
}

static void copy_marker_parts(mcam_marker_def *marker)
{
    const size_t bytes = marker->point_count * sizeof *marker->points;
    marker->name = must_copy(marker->name);
    marker->points = marker->point_count > 0 ? memcpy(must_allocate(1, bytes), marker->points, bytes) : NULL;
    marker->data = marker->data ? value_copy(&must_allocator, marker->data) : NULL;
}

static Thing *copy_thing(ThingKind kind, const Thing *thing)
{
    Thing *copy = must_allocate(1, sizeof *copy);
    *copy = *thing;
    copy->references = 1;
    if (kind == THING_ACTOR) {
        copy_actor_parts(&copy->actor);
    } else if (kind == THING_MARKER) {
        copy_marker_parts(&copy->marker);
    }
    return copy;
}

static Thing *share(Thing *thing)
{
    if (thing) {
        thing->references++;
    }
    return thing;
}

static void release(ThingKind kind, Thing *thing)
{
    if (!thing || --thing->references > 0) {
        return;
    }
    if (kind == THING_ACTOR) {
        for (uint32_t i = 0; i < thing->actor.points.count; i++) {
            free((void *)thing->actor.points.items[i].name);
        }
        ARRAY_FREE(&must_allocator, &thing->actor.points);
        free((void *)thing->actor.def.name);
    } else if (kind == THING_MARKER) {
        free((void *)thing->marker.name);
        free((void *)thing->marker.points);
        memory_free(&must_allocator, thing->marker.data);
    }
    free(thing);
}

/* A mesh is kept when its last body goes, since a seek may bring that back. */
static bool find_mesh(CapturedScene *scene, const CapturedBody *body, mcam_mesh_id *mesh)
{
    char key[32];
    snprintf(key, sizeof key, "%u %u", body->first_vertex, body->vertex_count);
    const json_t *known = json_object_get(scene->meshes, key);
    if (known) {
        *mesh = ID_FROM_JSON(mcam_mesh_id, known);
        return true;
    }
    mcam_mesh_def def = mcam_default_mesh_def();
    def.vertices = body->vertex_count > 0 ? captured_vertices(scene, body) : NULL;
    def.vertex_count = body->vertex_count;
    def.triangle_count = body->vertex_count / 3;
    if (mcam_create_mesh(scene->runtime, &def, mesh) != MCAM_OK) {
        return false;
    }
    json_object_set_new(scene->meshes, key, json_pack("[II]", (json_int_t)mesh->index, (json_int_t)mesh->generation));
    return true;
}

static bool create_body(CapturedScene *scene, const CapturedBody *body)
{
    mcam_body_def def = body->def;
    return (def.shape != MCAM_SHAPE_MESH || find_mesh(scene, body, &def.mesh)) &&
           mcam_create_body(scene->runtime, &def, NULL) == MCAM_OK;
}

static bool create_actor(mcam_runtime *runtime, const CapturedActor *actor)
{
    mcam_actor_id id;
    if (mcam_create_actor(runtime, &actor->def, &id) != MCAM_OK) {
        return false;
    }
    mcam_move_actor(runtime, id, actor->def.position, actor->velocity, actor->def.rotation);
    for (uint32_t i = 0; i < actor->points.count; i++) {
        mcam_set_actor_point(runtime, id, actor->points.items[i].name, actor->points.items[i].offset);
    }
    return true;
}

/* A null thing is allowed, here and below. */
static bool put_in(CapturedScene *scene, ThingKind kind, const Thing *thing)
{
    if (!thing || (kind == THING_BODY && !scene->holds_bodies)) {
        return true;
    }
    if (kind == THING_MARKER) {
        return mcam_create_marker(scene->runtime, &thing->marker, NULL) == MCAM_OK;
    }
    return kind == THING_BODY ? create_body(scene, &thing->body) : create_actor(scene->runtime, &thing->actor);
}

static void take_out(const CapturedScene *scene, ThingKind kind, const Thing *thing)
{
    if (thing && kind == THING_ACTOR) {
        mcam_destroy_actor(scene->runtime, thing->actor.def.id);
    } else if (thing && kind == THING_MARKER) {
        mcam_destroy_marker(scene->runtime, thing->marker.id);
    } else if (thing && scene->holds_bodies) {
        mcam_destroy_body(scene->runtime, thing->body.def.id);
    }
}

static void put_all_in(CapturedScene *scene, ThingKind kind)
{
    for (uint32_t i = 0; i < captured_end(scene, kind); i++) {
        put_in(scene, kind, captured_thing(scene, kind, i));
    }
}

static void take_all_out(const CapturedScene *scene, ThingKind kind)
{
    for (uint32_t i = 0; i < captured_end(scene, kind); i++) {
        take_out(scene, kind, captured_thing(scene, kind, i));
    }
}

/* Takes over `thing`, which may be null. */
static bool replace(CapturedScene *scene, ThingKind kind, uint32_t index, Thing *thing)
{
    Things *things = &scene->things[kind];
    while (things->count <= index) {
        *MUST_PUSH(things) = NULL;
    }
    take_out(scene, kind, things->items[index]);
    release(kind, things->items[index]);
    const bool is_in = put_in(scene, kind, thing);
    things->items[index] = is_in ? thing : NULL;
    release(kind, is_in ? NULL : thing);
    scene->body_changes += kind == THING_BODY;
    return is_in;
}

bool things_add(CapturedScene *scene, ThingKind kind, uint32_t index, const Thing *thing)
{
    return replace(scene, kind, index, copy_thing(kind, thing));
}

void things_remove(CapturedScene *scene, ThingKind kind, uint32_t index)
{
    if (captured_thing(scene, kind, index)) {
        replace(scene, kind, index, NULL);
    }
}

Thing *things_edit(CapturedScene *scene, ThingKind kind, uint32_t index)
{
    Thing *thing = index < captured_end(scene, kind) ? scene->things[kind].items[index] : NULL;
    if (!thing || thing->references == 1) {
        return thing;
    }
    thing->references--;
    return scene->things[kind].items[index] = copy_thing(kind, thing);
}

void things_hold_bodies(CapturedScene *scene, bool holds)
{
    if (holds != scene->holds_bodies) {
        take_all_out(scene, THING_BODY);
        scene->holds_bodies = holds;
        put_all_in(scene, THING_BODY);
    }
}

static mcam_vec3 shifted(mcam_vec3 place, mcam_vec3 offset)
{
    return (mcam_vec3){place.x + offset.x, place.y + offset.y, place.z + offset.z};
}

/* With the library's own rounding. */
static void shift_thing(ThingKind kind, Thing *thing, mcam_vec3 offset)
{
    if (kind == THING_ACTOR) {
        thing->actor.def.position = shifted(thing->actor.def.position, offset);
    } else if (kind == THING_BODY) {
        double *place = thing->body.place;
        place[0] += offset.x;
        place[1] += offset.y;
        place[2] += offset.z;
        thing->body.def.position = (mcam_vec3){(float)place[0], (float)place[1], (float)place[2]};
    } else {
        mcam_marker_def *marker = &thing->marker;
        marker->position = shifted(marker->position, offset);
        for (uint32_t i = 0; marker->points && i < marker->point_count; i++) {
            ((mcam_vec3 *)marker->points)[i] = shifted(marker->points[i], offset);
        }
        path_data_shift(marker->data, vec3_from_public(offset));
    }
}

/* A body or a path that has been shifted is rounded otherwise than one that is made where it ends up, as a seek must
 * make it. So a scene that rewinds makes them anew at each shift too. */
bool things_shift(CapturedScene *scene, mcam_vec3 offset)
{
    if (mcam_shift_origin(scene->runtime, offset) != MCAM_OK) {
        return false;
    }
    for (ThingKind kind = 0; kind < THING_KINDS; kind++) {
        for (uint32_t i = 0; i < captured_end(scene, kind); i++) {
            Thing *thing = things_edit(scene, kind, i);
            if (thing) {
                shift_thing(kind, thing, offset);
            }
        }
        if (scene->rewinds && kind != THING_ACTOR) {
            take_all_out(scene, kind);
            put_all_in(scene, kind);
        }
    }
    scene->origin[0] += offset.x;
    scene->origin[1] += offset.y;
    scene->origin[2] += offset.z;
    scene->body_changes++;
    return true;
}

bool things_create_shifted(const CapturedScene *scene, const mcam_marker_def *def)
{
    const mcam_vec3 offset = {(float)scene->origin[0], (float)scene->origin[1], (float)scene->origin[2]};
    Thing *copy = copy_thing(THING_MARKER, &(Thing){.marker = *def});
    if (offset.x != 0 || offset.y != 0 || offset.z != 0) {
        shift_thing(THING_MARKER, copy, offset);
    }
    const bool is_made = mcam_create_marker(scene->runtime, &copy->marker, NULL) == MCAM_OK;
    release(THING_MARKER, copy);
    return is_made;
}

SavedThings things_save(const CapturedScene *scene)
{
    SavedThings saved = {0};
    memcpy(saved.origin, scene->origin, sizeof saved.origin);
    for (ThingKind kind = 0; kind < THING_KINDS; kind++) {
        (void)ARRAY_RESERVE(&must_allocator, &saved.things[kind], captured_end(scene, kind));
        for (uint32_t i = 0; i < captured_end(scene, kind); i++) {
            *MUST_PUSH(&saved.things[kind]) = share(scene->things[kind].items[i]);
        }
    }
    return saved;
}

void things_restore(CapturedScene *scene, const SavedThings *saved)
{
    memcpy(scene->origin, saved->origin, sizeof scene->origin);
    for (ThingKind kind = 0; kind < THING_KINDS; kind++) {
        const Things *wanted = &saved->things[kind];
        for (uint32_t i = 0; i < wanted->count || i < captured_end(scene, kind); i++) {
            Thing *thing = i < wanted->count ? wanted->items[i] : NULL;
            if (thing != captured_thing(scene, kind, i)) {
                replace(scene, kind, i, share(thing));
            }
        }
    }
}

void saved_things_free(SavedThings *saved)
{
    for (ThingKind kind = 0; kind < THING_KINDS; kind++) {
        for (uint32_t i = 0; i < saved->things[kind].count; i++) {
            release(kind, saved->things[kind].items[i]);
        }
        ARRAY_FREE(&must_allocator, &saved->things[kind]);
    }
}

/* Actors are taken to change between snapshots, and the rest to be shared. */
size_t things_size(const CapturedScene *scene)
{
    return 2 * sizeof(Thing) * captured_end(scene, THING_ACTOR) +
           ((size_t)captured_end(scene, THING_BODY) + captured_end(scene, THING_MARKER)) * sizeof(Thing *);
}

void things_begin(CapturedScene *scene, mcam_runtime *runtime, const struct CaptureLog *log)
{
    scene->runtime = runtime;
    scene->log = log;
    scene->meshes = json_object();
    scene->mesh_era++;
}

void things_clear(CapturedScene *scene)
{
    things_restore(scene, &(SavedThings){0});
}

void things_end(CapturedScene *scene)
{
    things_clear(scene);
    for (ThingKind kind = 0; kind < THING_KINDS; kind++) {
        ARRAY_FREE(&must_allocator, &scene->things[kind]);
    }
    const char *pair = NULL;
    json_t *id = NULL;
    json_object_foreach(scene->meshes, pair, id)
    {
        mcam_destroy_mesh(scene->runtime, ID_FROM_JSON(mcam_mesh_id, id));
    }
    json_decref(scene->meshes);
    scene->meshes = NULL;
    scene->log = NULL;
}
