/* `cam`, on which a mode calls its stages. */
#include "script/bind/bind.h"
#include "script/define/settings.h"

enum { COST_OF_ARM = 1000, MAX_GROUP = 64 };

static const Option no_options[] = {{0}};

static Call *mode_call(lua_State *lua)
{
    Call *call = bind_call(lua);
    if (!call->rig) {
        sandbox_raise(lua, "cam can be used only while the mode that was given it runs");
    }
    return call;
}

static Call *stage_call(lua_State *lua)
{
    bind_self(lua, &cam_class);
    return mode_call(lua);
}

/* Reads a stage's options, and takes its slot. */
static Memory remember(lua_State *lua, int index, const char *what, const Option *options, void *result, SlotKind kind)
{
    const char *name = NULL;
    bind_options(lua, index, what, options, result, &name);
    return bind_memory(lua, bind_call(lua), kind, name);
}

static int place(lua_State *lua)
{
    Call *call = stage_call(lua);
    Rig *rig = call->rig;
    stage_place(rig, bind_point(lua, 2, "cam:place's point"));
    const Object *actor = bind_test(lua, 2, &actor_class);
    if (actor) {
        const Capsule *capsule = bind_test_capsule(lua, 2);
        rig->anchor = (Anchor){capsule, camera_actor_chest(call->camera, capsule)};
        orders_ignore(&call->camera->commands, actor->id);
        rig->probe.filter.ignored_actor_count = call->camera->commands.wishes.ignored_count;
    } else if (bind_test(lua, 2, &marker_class)) {
        rig->pose.rotation = bind_marker(lua, 2, "it")->rotation;
    }
    return 0;
}

/* A vector, or one number for all three axes. */
static vec3s for_each_axis(lua_State *lua, int index, const char *what)
{
    const bool is_vector = lua_istable(lua, index) || lua_isuserdata(lua, index);
    return is_vector ? bind_vector(lua, index, what) : glms_vec3_broadcast(bind_number(lua, index, what));
}

typedef struct LagOptions {
    float max;
} LagOptions;

static int lag(lua_State *lua)
{
    static const Option options[] = {NUMBER_OPTION(LagOptions, max, 0, MAX_MAGNITUDE), {0}};
    Rig *rig = stage_call(lua)->rig;
    const vec3s speed = for_each_axis(lua, 2, "cam:lag's speed");
    LagOptions given = {0};
    const Memory memory = remember(lua, 3, "cam:lag's options", options, &given, SLOT_LAG);
    stage_lag(rig, memory, speed, given.max);
    return 0;
}

static int turn(lua_State *lua)
{
    mcam_angles *rotation = &stage_call(lua)->rig->pose.rotation;
    *rotation = (mcam_angles){bind_angle_or(lua, 2, "cam:turn's yaw", rotation->yaw),
                              bind_angle_or(lua, 3, "cam:turn's pitch", rotation->pitch),
                              bind_angle_or(lua, 4, "cam:turn's roll", rotation->roll)};
    return 0;
}

static int lag_turn(lua_State *lua)
{
    Rig *rig = stage_call(lua)->rig;
    const float speed = bind_number(lua, 2, "cam:lag_turn's speed");
    stage_lag_turn(rig, remember(lua, 3, "cam:lag_turn's options", no_options, NULL, SLOT_LAG_TURN), speed);
    return 0;
}

static int look_at(lua_State *lua)
{
    Rig *rig = stage_call(lua)->rig;
    const vec3s point = bind_point(lua, 2, "cam:look_at's point");
    stage_look_at(rig, remember(lua, 3, "cam:look_at's options", no_options, NULL, SLOT_LOOK_AT), point);
    return 0;
}

static float boom_length(lua_State *lua, int index, float pitch, const char *what)
{
    vec3s sample;
    bool is_vector = false;
    const bool is_curve = bind_sample_curve(lua, index, pitch, &sample, &is_vector) && !is_vector;
    return is_curve ? sample.x : bind_number(lua, index, what);
}

static int boom(lua_State *lua)
{
    Rig *rig = stage_call(lua)->rig;
    const float pitch = rig->pose.rotation.pitch;
    vec3s offset;
    bool is_vector = false;
    if (lua_gettop(lua) > 2 || lua_type(lua, 2) == LUA_TNUMBER) {
        offset.x = boom_length(lua, 2, pitch, "cam:boom's right");
        offset.y = boom_length(lua, 3, pitch, "cam:boom's up");
        offset.z = boom_length(lua, 4, pitch, "cam:boom's back");
    } else if (!bind_sample_curve(lua, 2, pitch, &offset, &is_vector) || !is_vector) {
        offset = bind_vector(lua, 2, "cam:boom's offset");
    }
    if (!(glms_vec3_norm2(offset) <= 3 * MAX_MAGNITUDE * MAX_MAGNITUDE)) {
        sandbox_raise(lua, "cam:boom's curves give a length larger than %g", MAX_MAGNITUDE);
    }
    stage_boom(rig, offset);
    return 0;
}

typedef struct LensOptions {
    float max_horizontal, near, orthographic;
} LensOptions;

static int lens(lua_State *lua)
{
    static const Option options[] = {
        NUMBER_OPTION(LensOptions, max_horizontal, 1, 179),
        NUMBER_OPTION(LensOptions, near, 0.001F, 100),
        NUMBER_OPTION(LensOptions, orthographic, 0, MAX_MAGNITUDE),
        {0},
    };
    Rig *rig = stage_call(lua)->rig;
    float fov = bind_number_or(lua, 2, "cam:lens's fov", rig->pose.lens.fov);
    LensOptions given = {0, rig->pose.lens.near_plane, rig->pose.lens.orthographic};
    bind_options(lua, 3, "cam:lens's options", options, &given, NULL);
    if (given.max_horizontal > 0) {
        const float slope = tanf(given.max_horizontal * RADIANS_PER_DEGREE / 2) / rig->aspect;
        fov = glm_min(fov, 2 * atanf(slope) / RADIANS_PER_DEGREE);
    }
    rig->pose.lens = (Lens){lens_clamp_fov(fov), given.near, given.orthographic};
    return 0;
}

/* One point, or a list of them. */
static uint32_t read_group(lua_State *lua, int index, vec3s points[MAX_GROUP])
{
    const bool is_list = lua_istable(lua, index) && lua_rawgeti(lua, index, 1) != LUA_TNUMBER;
    lua_settop(lua, index + 1);
    const lua_Unsigned count = is_list ? lua_rawlen(lua, index) : 1;
    if (count == 0 || count > MAX_GROUP) {
        sandbox_raise(lua, "cam:compose takes 1 to %d targets", MAX_GROUP);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_list) {
            lua_rawgeti(lua, index, i + 1);
        } else {
            lua_pushvalue(lua, index);
        }
        points[i] = bind_point(lua, index + 2, "cam:compose's target");
        lua_pop(lua, 1);
    }
    return (uint32_t)count;
}

static int compose(lua_State *lua)
{
    static const Option options[] = {
        NUMBER_OPTION(Zone, x, -1, 1),
        NUMBER_OPTION(Zone, y, -1, 1),
        NUMBER_OPTION(Zone, dead_x, 0, 2),
        NUMBER_OPTION(Zone, dead_y, 0, 2),
        NUMBER_OPTION(Zone, soft_x, 0, 2),
        NUMBER_OPTION(Zone, soft_y, 0, 2),
        NUMBER_OPTION(Zone, speed, 0, MAX_MAGNITUDE),
        OPTION(Zone, turn, OPTION_BOOLEAN),
        {0},
    };
    Rig *rig = stage_call(lua)->rig;
    lua_settop(lua, 3);
    vec3s points[MAX_GROUP];
    const uint32_t count = read_group(lua, 2, points);
    Zone zone = {.soft_x = 1, .soft_y = 1};
    const Memory memory = remember(lua, 3, "cam:compose's zone", options, &zone, SLOT_COMPOSE);
    stage_compose(rig, memory, points, count, &zone);
    return 0;
}

static const Marker *marker_of_kind(lua_State *lua, mcam_marker_kind kind, const char *what)
{
    const Marker *marker = bind_marker(lua, 2, what);
    if (marker->kind != kind) {
        sandbox_raise(lua, "%s is the marker '%s', which is of another kind", what, marker->name.text);
    }
    return marker;
}

static int confine(lua_State *lua)
{
    Rig *rig = stage_call(lua)->rig;
    const vec3s margin = lua_isnoneornil(lua, 3) ? glms_vec3_zero() : for_each_axis(lua, 3, "cam:confine's margin");
    if (!lua_isnil(lua, 2)) {
        stage_confine(rig, marker_of_kind(lua, MCAM_MARKER_VOLUME, "cam:confine's volume"), margin);
    }
    return 0;
}

typedef struct RideOptions {
    float speed;
} RideOptions;

static int ride(lua_State *lua)
{
    static const Option options[] = {NUMBER_OPTION(RideOptions, speed, 0, MAX_MAGNITUDE), {0}};
    Rig *rig = stage_call(lua)->rig;
    const Marker *marker = marker_of_kind(lua, MCAM_MARKER_PATH, "cam:ride's path");
    const float distance = bind_number(lua, 3, "cam:ride's distance");
    RideOptions given = {0};
    const Memory memory = remember(lua, 4, "cam:ride's options", options, &given, SLOT_RIDE);
    stage_ride(rig, memory, &marker->path, distance, given.speed);
    return 0;
}

static Call *arm_call(lua_State *lua)
{
    Call *call = stage_call(lua);
    sandbox_charge(lua, COST_OF_ARM);
    if (!(glms_vec3_norm2(call->rig->pose.eye) < FARTHEST_EYE * FARTHEST_EYE)) {
        sandbox_raise(lua, "the eye is more than %g m from the origin", FARTHEST_EYE);
    }
    return call;
}

static int feel(lua_State *lua)
{
    Call *call = arm_call(lua);
    const FeelSettings *stock = &call->camera->settings.feel;
    if (lua_gettop(lua) == 1) {
        arm_feel(call->rig, bind_memory(lua, call, SLOT_FEEL, NULL), stock);
        return 0;
    }
    FeelSettings settings = *stock;
    const Memory memory = remember(lua, 2, "cam:feel's options", feel_options, &settings, SLOT_FEEL);
    arm_feel(call->rig, memory, &settings);
    return 0;
}

static int retract(lua_State *lua)
{
    const Call *call = arm_call(lua);
    RetractSettings settings = call->camera->settings.retract;
    bind_options(lua, 2, "cam:retract's options", retract_options, &settings, NULL);
    arm_retract(call->rig, &settings);
    return 0;
}

static int slide(lua_State *lua)
{
    const Call *call = arm_call(lua);
    SlideSettings settings = call->camera->settings.slide;
    const Memory memory = remember(lua, 2, "cam:slide's options", slide_options, &settings, SLOT_SLIDE);
    arm_slide(call->rig, memory, &settings);
    return 0;
}

static int foresee(lua_State *lua)
{
    const Call *call = arm_call(lua);
    ForeseeSettings settings = call->camera->settings.foresee;
    const Memory memory = remember(lua, 2, "cam:foresee's options", foresee_options, &settings, SLOT_FORESEE);
    arm_foresee(call->rig, memory, &settings);
    return 0;
}

static int glide(lua_State *lua)
{
    Call *call = arm_call(lua);
    const Settings *stock = &call->camera->settings;
    GlideSettings settings = stock->glide;
    const char *name = NULL;
    bind_options(lua, 2, "cam:glide's options", glide_options, &settings, &name);
    if (!call->rig->foreseen) {
        arm_foresee(call->rig, bind_memory(lua, call, SLOT_FORESEE, name), &stock->foresee);
    }
    arm_glide(call->rig, bind_memory(lua, call, SLOT_GLIDE, name), &settings);
    return 0;
}

static int channel(lua_State *lua)
{
    ModeView *view = &stage_call(lua)->entry->view;
    Channel added;
    bind_name(lua, 2, "cam:channel's name", &added.name);
    added.value = bind_number(lua, 3, "cam:channel's value");
    uint32_t index = 0;
    while (index < view->channel_count && !name_equal(&view->channels[index].name, &added.name)) {
        index++;
    }
    if (index == MAX_CHANNELS) {
        sandbox_raise(lua, "a mode may set %d channels, and no more", MAX_CHANNELS);
    }
    view->channels[index] = added;
    view->channel_count += index == view->channel_count;
    return 0;
}

static int project(lua_State *lua)
{
    return bind_give_projection(lua, &stage_call(lua)->rig->pose, "cam:project's point", 2);
}

enum { CAM_EYE, CAM_PIVOT, CAM_RIGHT, CAM_UP, CAM_FORWARD, CAM_YAW };
static const char *const cam_fields[] = {"eye",   "pivot", "right", "up",   "forward", "yaw",
                                         "pitch", "roll",  "fov",   "kept", NULL};

static void get_cam(lua_State *lua, const Object *object, int field)
{
    (void)object;
    Rig *rig = mode_call(lua)->rig;
    const Pose *pose = &rig->pose;
    if (field >= CAM_YAW) {
        const float numbers[] = {pose->rotation.yaw, pose->rotation.pitch, pose->rotation.roll, pose->lens.fov,
                                 rig->kept};
        lua_pushnumber(lua, numbers[field - CAM_YAW]);
        return;
    }
    const Basis *basis = rig_basis(rig);
    const vec3s vectors[] = {pose->eye, rig->pivot, basis->right, basis->up, glms_vec3_negate(basis->back)};
    lua_vector_push(lua, vectors[field]);
}

static const luaL_Reg stages[] = {
    {"place", place},     {"lag", lag},         {"turn", turn},       {"lag_turn", lag_turn}, {"look_at", look_at},
    {"boom", boom},       {"lens", lens},       {"compose", compose}, {"confine", confine},   {"ride", ride},
    {"feel", feel},       {"retract", retract}, {"slide", slide},     {"foresee", foresee},   {"glide", glide},
    {"channel", channel}, {"project", project}, {NULL, NULL},
};

const Class cam_class = {"cam", "stage", stages, control_methods, cam_fields, get_cam, .is_single = true};
