/* The subject and actors, and finding actors and markers. */
#include "script/bind/bind.h"

enum { INDEX_BITS = 24 };

void bind_push_id(lua_State *lua, Id id)
{
    lua_pushinteger(lua, (lua_Integer)id.generation << INDEX_BITS | id.index);
}

static Id read_id(lua_State *lua, int index)
{
    const uint64_t number = (uint64_t)lua_tointeger(lua, index);
    return (Id){(uint32_t)(number & ((1U << INDEX_BITS) - 1)), (uint32_t)(number >> INDEX_BITS)};
}

static const Scene *scene_of(lua_State *lua)
{
    return bind_call(lua)->camera->scene;
}

static const Actor *actor_of(lua_State *lua, const Object *object)
{
    const Actor *actor = pool_get(&scene_of(lua)->actors, object->id);
    if (!actor) {
        sandbox_raise(lua, "that actor is gone; keep its id, and ask mooncam.actor(id) in each frame");
    }
    return actor;
}

static const Capsule *capsule_of(lua_State *lua, const Actor *actor)
{
    const Call *call = bind_call(lua);
    call->own->scratch->actor = capsule_in_own(&call->camera->space, &actor->capsule);
    return &call->own->scratch->actor;
}

const Capsule *bind_test_capsule(lua_State *lua, int index)
{
    if (bind_test(lua, index, &subject_class)) {
        return &bind_call(lua)->camera->subject.capsule;
    }
    const Object *object = bind_test(lua, index, &actor_class);
    return object ? capsule_of(lua, actor_of(lua, object)) : NULL;
}

Id bind_actor_id(lua_State *lua, int index, const char *what)
{
    const Object *object = bind_test(lua, index, &actor_class);
    if (!object && lua_type(lua, index) != LUA_TNUMBER) {
        sandbox_raise(lua, "%s must be an actor or its id (got %s)", what, luaL_typename(lua, index));
    }
    const Id id = object ? object->id : read_id(lua, index);
    return pool_get(&scene_of(lua)->actors, id) ? id : (Id){0};
}

/* The subject and actors have the same fields up to CAPSULE_OWN. */
#define CAPSULE_FIELDS \
    "position", "velocity", "pivot", "chest", "rotation", "yaw", "pitch", "roll", "radius", "height", "speed"
enum {
    CAPSULE_POSITION,
    CAPSULE_VELOCITY,
    CAPSULE_PIVOT,
    CAPSULE_CHEST,
    CAPSULE_ROTATION,
    CAPSULE_YAW,
    CAPSULE_OWN = CAPSULE_YAW + 6
};

static void get_capsule(lua_State *lua, const Capsule *capsule, vec3s pivot, vec3s chest, int field)
{
    if (field == CAPSULE_ROTATION) {
        bind_push_rotation(lua, capsule->rotation);
        return;
    }
    if (field < CAPSULE_ROTATION) {
        const vec3s vectors[] = {capsule->position, capsule->velocity, pivot, chest};
        lua_vector_push(lua, vectors[field]);
        return;
    }
    const vec3s velocity = capsule->velocity;
    const float numbers[] = {capsule->rotation.yaw,  capsule->rotation.pitch,
                             capsule->rotation.roll, capsule->radius,
                             capsule->height,        sqrtf(velocity.x * velocity.x + velocity.z * velocity.z)};
    lua_pushnumber(lua, numbers[field - CAPSULE_YAW]);
}

static const char *const subject_fields[] = {CAPSULE_FIELDS, "crouched", "motion", "carried_yaw", "actor", NULL};

static void get_subject(lua_State *lua, const Object *object, int field)
{
    (void)object;
    const CameraState *camera = bind_call(lua)->camera;
    const Subject *subject = &camera->subject;
    if (field < CAPSULE_OWN) {
        get_capsule(lua, &subject->capsule, subject->pivot, camera_subject_chest(camera), field);
    } else if (field == CAPSULE_OWN) {
        lua_pushboolean(lua, subject->crouched);
    } else if (field == CAPSULE_OWN + 1) {
        lua_pushstring(lua, subject->motion.text);
    } else if (field == CAPSULE_OWN + 2) {
        lua_pushnumber(lua, bind_call(lua)->enters ? 0 : camera->input.carried_yaw);
    } else if (pool_get(&camera->scene->actors, subject->actor)) {
        bind_push_object(lua, &actor_class, subject->actor);
    } else {
        lua_pushnil(lua);
    }
}

const Class subject_class = {"frame.subject", .fields = subject_fields, .get = get_subject, .is_single = true};

static const char *const actor_fields[] = {CAPSULE_FIELDS, "id", "name", NULL};

static void get_actor(lua_State *lua, const Object *object, int field)
{
    const CameraState *camera = bind_call(lua)->camera;
    const Actor *actor = actor_of(lua, object);
    const Capsule *capsule = capsule_of(lua, actor);
    if (field < CAPSULE_OWN) {
        get_capsule(lua, capsule, camera_actor_pivot(camera, capsule), camera_actor_chest(camera, capsule), field);
    } else if (field == CAPSULE_OWN) {
        bind_push_id(lua, object->id);
    } else {
        lua_pushstring(lua, actor->name.text);
    }
}

int bind_give_has_tag(lua_State *lua, mcam_tags tags)
{
    lua_pushboolean(lua, (tags & scene_tag(scene_of(lua), bind_string(lua, 2, "a tag"))) != 0);
    return 1;
}

static int actor_has(lua_State *lua)
{
    return bind_give_has_tag(lua, actor_of(lua, bind_self(lua, &actor_class))->tags);
}

static int actor_named_point(lua_State *lua)
{
    const Actor *actor = actor_of(lua, bind_self(lua, &actor_class));
    const ActorPoint *point = actor_point(actor, bind_string(lua, 2, "a point's name"));
    if (!point) {
        lua_pushnil(lua);
        return 1;
    }
    const Capsule *capsule = capsule_of(lua, actor);
    const Basis basis = basis_from_angles(capsule->rotation);
    return bind_give_vector(lua, glms_vec3_add(capsule->position, basis_to_world(&basis, point->offset)));
}

static const luaL_Reg actor_methods[] = {{"has", actor_has}, {"point", actor_named_point}, {NULL, NULL}};
const Class actor_class = {"an actor", .methods = actor_methods, .fields = actor_fields, .get = get_actor};

static int give_if_live(lua_State *lua, const Class *class, const Pool *pool, Id id)
{
    if (pool_get(pool, id)) {
        bind_push_object(lua, class, id);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

/* By id or by name. With nil or false, which is how state says "none", there is none. */
static int give_one(lua_State *lua, const Class *class, const Pool *pool, size_t name_offset)
{
    if (!lua_toboolean(lua, 1) || lua_type(lua, 1) == LUA_TNUMBER) {
        return give_if_live(lua, class, pool, read_id(lua, 1));
    }
    Name name;
    bind_name(lua, 1, "an id or a name", &name);
    sandbox_charge(lua, pool_end(pool));
    for (uint32_t i = 0; i < pool_end(pool); i++) {
        const char *item = pool_at(pool, i);
        if (item && !name_is_empty(&name) && name_equal((const Name *)(const void *)(item + name_offset), &name)) {
            return give_if_live(lua, class, pool, pool_id_at(pool, i));
        }
    }
    return give_if_live(lua, class, pool, (Id){0});
}

static int find_actor(lua_State *lua)
{
    return give_one(lua, &actor_class, &scene_of(lua)->actors, offsetof(Actor, name));
}

static int find_marker(lua_State *lua)
{
    return give_one(lua, &marker_class, &scene_of(lua)->markers, offsetof(Marker, name));
}

/* What the lists of actors and markers are narrowed by. */
typedef struct SceneFilter {
    bool has_tag;
    mcam_tags tag;
    vec3s centre;
    float within;
    lua_Integer found;
} SceneFilter;

static SceneFilter begin_search(lua_State *lua, const Pool *pool)
{
    const CameraState *camera = bind_call(lua)->camera;
    SceneFilter search = {.has_tag = !lua_isnoneornil(lua, 1),
                          .centre = own_point_out(&camera->space, camera->subject.capsule.position)};
    search.tag = search.has_tag ? scene_tag(scene_of(lua), bind_string(lua, 1, "a tag")) : 0;
    search.within = bind_number_or(lua, 2, "the distance from the subject", INFINITY);
    sandbox_charge(lua, pool_end(pool));
    lua_newtable(lua);
    return search;
}

static void offer(lua_State *lua, SceneFilter *search, Object object, mcam_tags tags, vec3s position)
{
    if ((!search->has_tag || (tags & search->tag)) && glms_vec3_distance(position, search->centre) <= search->within) {
        bind_push_object(lua, object.class, object.id);
        lua_rawseti(lua, -2, ++search->found);
    }
}

static int list_actors(lua_State *lua)
{
    const Pool *pool = &scene_of(lua)->actors;
    const Id subject = bind_call(lua)->camera->subject.actor;
    SceneFilter search = begin_search(lua, pool);
    for (uint32_t i = 0; i < pool_end(pool); i++) {
        const Actor *actor = pool_at(pool, i);
        if (actor && !ID_EQUAL(pool_id_at(pool, i), subject)) {
            offer(lua, &search, (Object){&actor_class, pool_id_at(pool, i)}, actor->tags, actor->capsule.position);
        }
    }
    return 1;
}

static int list_markers(lua_State *lua)
{
    const Pool *pool = &scene_of(lua)->markers;
    SceneFilter search = begin_search(lua, pool);
    for (uint32_t i = 0; i < pool_end(pool); i++) {
        const Marker *marker = pool_at(pool, i);
        if (marker) {
            offer(lua, &search, (Object){&marker_class, pool_id_at(pool, i)}, marker->tags, marker->position);
        }
    }
    return 1;
}

static int find_volume(lua_State *lua)
{
    const CameraState *camera = bind_call(lua)->camera;
    const mcam_tags tag = scene_tag(camera->scene, bind_string(lua, 1, "mooncam.volume's tag"));
    const vec3s point = lua_isnoneornil(lua, 2) ? capsule_centre(&camera->subject.capsule)
                                                : bind_point(lua, 2, "mooncam.volume's point");
    sandbox_charge(lua, pool_end(&camera->scene->markers));
    const Id found = scene_volume_at(camera->scene, own_point_out(&camera->space, point), tag);
    return give_if_live(lua, &marker_class, &camera->scene->markers, found);
}

const luaL_Reg scene_functions[] = {
    {"actor", find_actor},     {"actors", list_actors}, {"marker", find_marker},
    {"markers", list_markers}, {"volume", find_volume}, {NULL, NULL},
};
