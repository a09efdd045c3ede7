/* Makes each stage's descriptor into a method of `cam`. */
#include "camera/stages/stage.h"
#include "script/bind/bind.h"

enum { COST_OF_SWEEPS = 1000, MAX_POINTS = 64, FIRST_ARGUMENT = 2 };

/* A vector, or one number for all three axes. */
static vec3s read_axes(lua_State *lua, int index, const char *what)
{
    const bool is_vector = lua_istable(lua, index) || lua_isuserdata(lua, index);
    return is_vector ? bind_vector(lua, index, what) : glms_vec3_broadcast(bind_number(lua, index, what));
}

static float read_length(lua_State *lua, int index, float pitch, const char *what)
{
    vec3s sample;
    bool is_vector = false;
    const bool is_curve = bind_sample_curve(lua, index, pitch, &sample, &is_vector) && !is_vector;
    return is_curve ? sample.x : bind_number(lua, index, what);
}

static vec3s read_offset(lua_State *lua, int index, float pitch, const char *what)
{
    vec3s offset;
    bool is_vector = false;
    if (lua_gettop(lua) > index || lua_type(lua, index) == LUA_TNUMBER) {
        offset.x = read_length(lua, index, pitch, "cam:boom's right");
        offset.y = read_length(lua, index + 1, pitch, "cam:boom's up");
        offset.z = read_length(lua, index + 2, pitch, "cam:boom's back");
    } else if (!bind_sample_curve(lua, index, pitch, &offset, &is_vector) || !is_vector) {
        offset = bind_vector(lua, index, what);
    }
    if (!(glms_vec3_norm2(offset) <= 3 * MAX_MAGNITUDE * MAX_MAGNITUDE)) {
        sandbox_raise(lua, "%s has curves that give a length larger than %g", what, MAX_MAGNITUDE);
    }
    return offset;
}

static StageTarget read_target(lua_State *lua, int index, const Call *call, const char *what)
{
    StageTarget target = {.point = bind_point(lua, index, what)};
    const Object *actor = bind_test(lua, index, &actor_class);
    if (actor) {
        const Capsule *capsule = bind_test_capsule(lua, index);
        target.actor = actor->id;
        target.anchor = (Anchor){capsule, camera_actor_chest(call->camera, capsule)};
    } else if (bind_test(lua, index, &marker_class)) {
        target.marker = bind_marker(lua, index, what);
    }
    return target;
}

static StagePoints read_points(lua_State *lua, int index, vec3s points[MAX_POINTS], const char *what)
{
    const int top = lua_gettop(lua);
    const bool is_list = lua_istable(lua, index) && lua_rawgeti(lua, index, 1) != LUA_TNUMBER;
    lua_settop(lua, top);
    if (!is_list) {
        points[0] = bind_point(lua, index, what);
        return (StagePoints){points, 1};
    }
    const lua_Unsigned count = lua_rawlen(lua, index);
    if (count == 0 || count > MAX_POINTS) {
        sandbox_raise(lua, "%s must be a point or a list of 1 to %d", what, MAX_POINTS);
    }
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, index, i + 1);
        points[i] = bind_point(lua, top + 1, what);
        lua_settop(lua, top);
    }
    return (StagePoints){points, (uint32_t)count};
}

static const Marker *read_marker(lua_State *lua, int index, mcam_marker_kind kind, const char *what)
{
    const Marker *marker = bind_marker(lua, index, what);
    if (marker->kind != kind) {
        sandbox_raise(lua, "%s is the marker '%s', which is of another kind", what, marker->name.text);
    }
    return marker;
}

/* A level need not have the tag, so only a slip of one letter gets a warning. */
static void check_absent_tag(lua_State *lua, const Scene *scene, const char *name)
{
    Scripts *scripts = bind_call(lua)->own->scripts;
    if (!names_is_new(&scripts->names, scripts->allocator, "tag", name)) {
        return;
    }
    Suggestion suggestion;
    suggestion_begin(&suggestion, name);
    for (uint32_t i = 0; i < scene->tag_count; i++) {
        suggestion_offer(&suggestion, scene->tags[i].text);
    }
    if (suggestion.distance <= 1) {
        Error warning;
        error_set(&warning, MCAM_OK, "nothing has the tag '%s'%s", name, suggestion_hint(&suggestion));
        bind_warn(lua, warning.text);
    }
}

static void check_polygons(lua_State *lua, const Scene *scene, mcam_tags tag)
{
    Scripts *scripts = bind_call(lua)->own->scripts;
    for (uint32_t i = 0; i < pool_end(&scene->markers); i++) {
        const Marker *path = pool_at(&scene->markers, i);
        if (path && path->polygon_fault && (path->tags & tag) &&
            names_is_new(&scripts->names, scripts->allocator, path->polygon_fault, path->name.text)) {
            Error warning;
            error_set(&warning, MCAM_OK, "the path '%s' confines nothing: %s", path->name.text, path->polygon_fault);
            bind_warn(lua, warning.text);
        }
    }
}

static VolumeSet read_volumes(lua_State *lua, int index, const Scene *scene, const char *what)
{
    if (lua_type(lua, index) != LUA_TSTRING) {
        return (VolumeSet){.volume = read_marker(lua, index, MCAM_MARKER_VOLUME, what)};
    }
    sandbox_charge(lua, COST_OF_SWEEPS + pool_end(&scene->markers));
    const char *name = bind_string(lua, index, what);
    const mcam_tags tag = scene_tag(scene, name);
    if (tag) {
        check_polygons(lua, scene, tag);
    } else {
        check_absent_tag(lua, scene, name);
    }
    return (VolumeSet){.scene = scene, .tag = tag};
}

static void read_argument(lua_State *lua, int index, const Call *call, const StageArgument *argument, void *field,
                          vec3s points[MAX_POINTS])
{
    const char *what = argument->what;
    switch (argument->type) {
    case ARGUMENT_NUMBER:
        *(float *)field = bind_number(lua, index, what);
        break;
    case ARGUMENT_ANGLE:
        *(float *)field = (float)angle_wrap(bind_finite(lua, index, what));
        break;
    case ARGUMENT_BY_PITCH:
        *(float *)field = read_length(lua, index, call->rig->pose.rotation.pitch, what);
        break;
    case ARGUMENT_AXES:
        *(vec3s *)field = read_axes(lua, index, what);
        break;
    case ARGUMENT_OFFSET:
        *(vec3s *)field = read_offset(lua, index, call->rig->pose.rotation.pitch, what);
        break;
    case ARGUMENT_POINT:
        *(vec3s *)field = bind_point(lua, index, what);
        break;
    case ARGUMENT_TARGET:
        *(StageTarget *)field = read_target(lua, index, call, what);
        break;
    case ARGUMENT_POINTS:
        *(StagePoints *)field = read_points(lua, index, points, what);
        break;
    case ARGUMENT_PATH:
        *(const Marker **)field = read_marker(lua, index, MCAM_MARKER_PATH, what);
        break;
    case ARGUMENT_VOLUMES:
        *(VolumeSet *)field = read_volumes(lua, index, call->camera->scene, what);
        break;
    }
}

/* A stage's warning is logged only the first time. */
static void take_warning(lua_State *lua, const Call *call, const Stage *stage)
{
    Scripts *scripts = call->own->scripts;
    const char *warning = call->rig->warning;
    call->rig->warning = NULL;
    if (names_is_new(&scripts->names, scripts->allocator, "stage", stage->name)) {
        bind_warn(lua, warning);
    }
}

/* Gives how many results it has pushed. */
static inline int run(lua_State *lua, Call *call, uint32_t index, const void *input, const char *slot_name)
{
    const Stage *stage = stages[index];
    const SlotKind kind = {index, stage->moved_places};
    const Memory memory = stage->remembers ? bind_memory(lua, call, kind, slot_name) : (Memory){0};
    stage->run(call->rig, memory, input);
    if (call->rig->warning) {
        take_warning(lua, call, stage);
    }
    bind_note_stage(lua, call, stage->name);
    return stage->result ? bind_give_number(lua, stage->result(memory.data)) : 0;
}

static void run_needed(lua_State *lua, Call *call, const Stage *needed, const char *slot_name)
{
    for (uint32_t index = 0; needed; index++) {
        if (stages[index] == needed) {
            run(lua, call, index, &call->camera->settings.stages[index], slot_name);
            return;
        }
    }
}

/* Gives the slot's name, or null. */
static const char *read_options(lua_State *lua, int index, const Stage *stage, StageInput *input)
{
    static const Option none[] = {{0}};
    const char *slot_name = NULL;
    if (stage->options || stage->remembers) {
        bind_options(lua, index, stage->options_name, stage->options ? stage->options : none, input,
                     stage->remembers ? &slot_name : NULL);
    }
    return slot_name;
}

/* The upvalue points at the stage's place in `stages`. */
static int call_stage(lua_State *lua)
{
    const Stage *const *place = lua_touserdata(lua, lua_upvalueindex(1));
    const Stage *stage = *place;
    const uint32_t index = (uint32_t)(place - stages);
    const int given = lua_gettop(lua);
    Call *call = bind_cam_call(lua);
    if (stage->sweeps) {
        sandbox_charge(lua, COST_OF_SWEEPS);
        bind_check_eye(lua, call->rig);
    }

    static const StageInput zero;
    const void *defaults = stage->defaults ? stage->defaults : &zero;
    StageInput input;
    memcpy(&input, stage->has_settings ? &call->camera->settings.stages[index] : defaults, sizeof input);
    vec3s points[MAX_POINTS];
    int next = FIRST_ARGUMENT;
    for (const StageArgument *argument = stage->arguments; argument->what; argument++, next++) {
        if (!argument->is_optional || !lua_isnoneornil(lua, next)) {
            read_argument(lua, next, call, argument, (char *)&input + argument->offset, points);
        }
    }
    const char *slot_name = next <= given ? read_options(lua, next, stage, &input) : NULL;
    if (stage->needs) {
        run_needed(lua, call, stage->needs(call->rig), slot_name);
    }
    return run(lua, call, index, &input, slot_name);
}

void bind_add_stages(lua_State *lua)
{
    for (const Stage *const *place = stages; *place; place++) {
        lua_pushlightuserdata(lua, (void *)place);
        lua_pushcclosure(lua, call_stage, 1);
        lua_setfield(lua, -2, (*place)->name);
    }
}
