/* `director`, through which a rule gives its commands. */
#include "script/bind/bind.h"
#include "script/data/plain.h"
#include "script/define/define.h"

static Call *rule_call(lua_State *lua)
{
    bind_self(lua, &director_class);
    Call *call = bind_call(lua);
    if (call->instance->kind != FILE_RULE) {
        sandbox_raise(lua, "the director can be used only while the rule that was given it runs");
    }
    return call;
}

/* `given` is how many of a kind the script has given so far, and `has_memory` whether there is room for one more. */
static void check_room(lua_State *lua, uint32_t given, bool has_memory, const char *kind)
{
    if (given >= MAX_COMMANDS) {
        sandbox_raise(lua, "a rule may make %d %s in one frame, and no more", MAX_COMMANDS, kind);
    }
    if (!has_memory) {
        sandbox_raise_no_memory(lua);
    }
}

#define CHECK_ROOM(lua, call, list)                                                     \
    check_room(lua, (call)->camera->commands.list.count - (call)->first.list,           \
               ARRAY_RESERVE((call)->camera->allocator, &(call)->camera->commands.list, \
                             (size_t)(call)->camera->commands.list.count + 1),          \
               #list)

/* False when it has a file that does not work, which is no fault of the caller's. */
static bool check_script(lua_State *lua, FileKind kind, const char *name)
{
    const Scripts *scripts = mod_state_of(lua)->scripts;
    if (scripts_find(scripts, kind, name)) {
        return true;
    }
    if (!sources_have(&scripts->sources, kind, name)) {
        Suggestion suggestion;
        sandbox_raise(lua, "there is no %s '%s'%s", script_kinds[kind].name, name,
                      sources_hint(&scripts->sources, kind, name, &suggestion));
    }
    return false;
}

typedef struct RequestOptions {
    const mcam_value *args, *key, *blend_in, *blend_out;
} RequestOptions;

static void read_blend(const Reader *options, const mcam_value *value, Blend *blend)
{
    blend->time = -1;
    if (value) {
        const Reader reader = reader_at(options, value->key);
        *blend = blend_default();
        define_blend(&reader, value, blend);
    }
}

static void read_key(const Reader *options, const mcam_value *value, Name *key)
{
    char number[32] = "";
    if (value && value->type == MCAM_NUMBER) {
        snprintf(number, sizeof number, "%.17g", value->as.number);
    }
    const bool is_string = value && value->type == MCAM_STRING;
    if (!name_set(key, is_string ? value->as.string : number) || (value && !is_string && !number[0])) {
        const Reader reader = reader_at(options, "key");
        reader_fail(&reader, "must be a number, or a string of at most %d bytes", MCAM_MAX_NAME);
    }
}

static const mcam_value *keep_args(const Reader *options, const mcam_value *args, const Call *call)
{
    enum { MAX_ARGS_BYTES = 64 * 1024 };
    const Reader reader = reader_at(options, "args");
    if (args->type != MCAM_TABLE || value_size(args) > MAX_ARGS_BYTES) {
        reader_fail(&reader, "must be a table of at most %d KiB", MAX_ARGS_BYTES / 1024);
    }
    const mcam_value *kept = value_queue_push(&call->own->scratch->request_args, call->camera->allocator, args);
    if (!kept) {
        sandbox_raise_no_memory(options->lua);
    }
    return kept;
}

static int request(lua_State *lua)
{
    static const Option options[] = {
        OPTION(RequestOptions, args, OPTION_VALUE),
        OPTION(RequestOptions, key, OPTION_VALUE),
        OPTION(RequestOptions, blend_in, OPTION_VALUE),
        OPTION(RequestOptions, blend_out, OPTION_VALUE),
        {0},
    };
    const Call *call = rule_call(lua);
    CameraState *camera = call->camera;
    const char *mode = bind_string(lua, 2, "director:request's mode");
    const double priority = lua_isnoneornil(lua, 3) ? 0 : bind_finite(lua, 3, "director:request's priority");
    const Reader reader = {.lua = lua, .what = "director:request's options"};
    RequestOptions given = {0};
    bind_options(lua, 4, reader.what, options, &given, NULL);
    if (!check_script(lua, FILE_MODE, mode)) {
        return 0;
    }
    CHECK_ROOM(lua, call, requests);
    /* A script may catch an error below, so the request counts only once it is whole. */
    Request *added = &camera->commands.requests.items[camera->commands.requests.count];
    added->priority = priority;
    added->rule = instance_index(call->own, call->instance);
    added->is_held = added->is_shot = false;
    added->by = script_source(call->instance->script)->full_name;
    name_set(&added->mode, mode);
    read_key(&reader, given.key, &added->key);
    read_blend(&reader, given.blend_in, &added->blend_in);
    read_blend(&reader, given.blend_out, &added->blend_out);
    added->args = given.args ? keep_args(&reader, given.args, call) : NULL;
    camera->commands.requests.count++;
    return 0;
}

typedef struct AdjustOptions {
    float mul;
    const mcam_value *add;
} AdjustOptions;

static vec3s read_sum(const Reader *options, const mcam_value *add, const Param *param)
{
    static const Option number = {"add", OPTION_NUMBER, 0, -MAX_MAGNITUDE, MAX_MAGNITUDE, NULL};
    static const Option vector = {"add", OPTION_VECTOR, 0, 0, 0, NULL};
    vec3s sum = glms_vec3_zero();
    if (!add) {
        return sum;
    }
    const Reader reader = reader_at(options, "add");
    const bool is_number = add->type == MCAM_NUMBER || param->type == MCAM_PARAM_NUMBER;
    reader_read_option(&reader, add, is_number ? &number : &vector, &sum);
    return is_number ? glms_vec3_broadcast(sum.x) : sum;
}

static int adjust(lua_State *lua)
{
    static const Option options[] = {
        NUMBER_OPTION(AdjustOptions, mul, -MAX_MAGNITUDE, MAX_MAGNITUDE),
        OPTION(AdjustOptions, add, OPTION_VALUE),
        {0},
    };
    const Call *call = rule_call(lua);
    CameraState *camera = call->camera;
    const char *name = bind_string(lua, 2, "director:adjust's param");
    const Reader reader = {.lua = lua, .what = "director:adjust's change"};
    if (!lua_istable(lua, 3)) {
        reader_fail(&reader, "must be a table such as { mul = 2 } or { add = 1 }");
    }
    AdjustOptions given = {.mul = 1};
    bind_options(lua, 3, reader.what, options, &given, NULL);
    Override target;
    const Param *param = NULL;
    Error error;
    if (scripts_find_param(mod_state_of(lua)->scripts, name, &target, &param, &error) != MCAM_OK) {
        sandbox_raise(lua, "%s", error.text);
    }
    if (!param) {
        return 0;
    }
    const bool runs_after_rules =
        target.kind != FILE_RULE && target.kind != FILE_CHOOSER && target.kind != FILE_MONTAGE;
    if (!runs_after_rules || param->type == MCAM_PARAM_BOOLEAN || param->type == MCAM_PARAM_CHOICE) {
        sandbox_raise(lua,
                      "%s cannot be adjusted: only the numbers, vectors and curves of modes, layers, shakes and "
                      "settings can",
                      name);
    }
    const Adjustment adjustment = {(int)target.kind,
                                   target.script,
                                   target.param,
                                   given.mul,
                                   read_sum(&reader, given.add, param),
                                   instance_index(call->own, call->instance)};
    CHECK_ROOM(lua, call, adjustments);
    camera->commands.adjustments.items[camera->commands.adjustments.count++] = adjustment;
    if (call->own->why) {
        why_note_adjustment(call->own, why_running_line(call->own, lua));
    }
    return 0;
}

static void add_shake_command(lua_State *lua, const Call *call, const ShakeCommand *command)
{
    Commands *commands = &call->camera->commands;
    CHECK_ROOM(lua, call, shakes);
    commands->shakes.items[commands->shakes.count++] = *command;
}

typedef struct ShakeFields {
    float scale, duration, inner, outer, falloff;
    const mcam_value *space, *position;
} ShakeFields;

static void read_space(const Reader *options, const mcam_value *value, ShakeOptions *shake)
{
    static const char *const names[] = {"camera", "world", NULL};
    static const Option angles[] = {
        NUMBER_OPTION(mcam_angles, yaw, -MAX_MAGNITUDE, MAX_MAGNITUDE),
        NUMBER_OPTION(mcam_angles, pitch, -MAX_MAGNITUDE, MAX_MAGNITUDE),
        NUMBER_OPTION(mcam_angles, roll, -MAX_MAGNITUDE, MAX_MAGNITUDE),
        {0},
    };
    const Reader reader = reader_at(options, "space");
    if (value->type == MCAM_TABLE) {
        shake->space = MCAM_SHAKE_ROTATION;
        reader_read(&reader, value, angles, &shake->rotation);
    } else {
        shake->space = (mcam_shake_space)reader_choose(&reader, value, names);
    }
}

static ShakeOptions read_shake_options(lua_State *lua)
{
    static const Option options[] = {
        NUMBER_OPTION(ShakeFields, scale, -1000, 1000),      NUMBER_OPTION(ShakeFields, duration, 0, MAX_MAGNITUDE),
        NUMBER_OPTION(ShakeFields, inner, 0, MAX_MAGNITUDE), NUMBER_OPTION(ShakeFields, outer, 0, MAX_MAGNITUDE),
        NUMBER_OPTION(ShakeFields, falloff, 0, 100),         OPTION(ShakeFields, space, OPTION_VALUE),
        OPTION(ShakeFields, position, OPTION_VALUE),         {0},
    };
    static const Option position = OPTION(ShakeOptions, position, OPTION_VECTOR);
    const Reader reader = {.lua = lua, .what = "a shake's options"};
    ShakeOptions shake = shake_default_options();
    ShakeFields given = {shake.scale, shake.duration, 0, -1, shake.falloff, NULL, NULL};
    bind_options(lua, 3, reader.what, options, &given, NULL);
    shake = (ShakeOptions){given.scale, given.duration, .inner = given.inner, .outer = given.outer,
                           .falloff = given.falloff};
    if (given.space) {
        read_space(&reader, given.space, &shake);
    }
    if (given.position) {
        const Reader field = reader_at(&reader, "position");
        reader_read_option(&field, given.position, &position, &shake);
        if (given.outer < 0) {
            reader_fail(&field, "needs an `outer` distance beside it, beyond which the shake is not felt");
        }
        shake.placed = true;
    }
    return shake;
}

static int command_shake(lua_State *lua, ShakeAction action)
{
    const Call *call = rule_call(lua);
    ShakeCommand command = {.action = action};
    bind_name(lua, 2, "a shake's name", &command.name);
    command.options = read_shake_options(lua);
    command.serial = action == SHAKE_START ? ++call->camera->commands.last_shake : 0;
    if (check_script(lua, FILE_SHAKE, command.name.text)) {
        add_shake_command(lua, call, &command);
    }
    lua_pushinteger(lua, command.serial);
    return action == SHAKE_START;
}

static int shake(lua_State *lua)
{
    return command_shake(lua, SHAKE_START);
}

static int sustain(lua_State *lua)
{
    return command_shake(lua, SHAKE_SUSTAIN);
}

static int stop_shake(lua_State *lua)
{
    const Call *call = rule_call(lua);
    const double handle = bind_finite(lua, 2, "director:stop_shake's handle");
    const ShakeCommand command = {.action = lua_toboolean(lua, 3) ? SHAKE_STOP_AT_ONCE : SHAKE_STOP,
                                  .serial = handle >= 0 && handle <= UINT32_MAX ? (uint32_t)handle : 0};
    add_shake_command(lua, call, &command);
    return 0;
}

static int command_sequence(lua_State *lua, const Call *call, const SequenceCommand *command)
{
    Commands *commands = &call->camera->commands;
    CHECK_ROOM(lua, call, sequences);
    commands->sequences.items[commands->sequences.count++] = *command;
    return 0;
}

static int play(lua_State *lua)
{
    const Call *call = rule_call(lua);
    SequenceCommand command = {.action = SEQUENCE_PLAY};
    bind_name(lua, 2, "director:play's sequence", &command.name);
    command.priority = lua_isnoneornil(lua, 3) ? NAN : bind_finite(lua, 3, "director:play's priority");
    return check_script(lua, FILE_SEQUENCE, command.name.text) ? command_sequence(lua, call, &command) : 0;
}

static int stop(lua_State *lua)
{
    return command_sequence(lua, rule_call(lua), &(SequenceCommand){.action = SEQUENCE_STOP});
}

static int skip(lua_State *lua)
{
    return command_sequence(lua, rule_call(lua), &(SequenceCommand){.action = SEQUENCE_SKIP});
}

static const luaL_Reg director_methods[] = {
    {"request", request}, {"adjust", adjust}, {"shake", shake}, {"sustain", sustain}, {"stop_shake", stop_shake},
    {"play", play},       {"stop", stop},     {"skip", skip},   {NULL, NULL},
};

const Class director_class = {"director", "call", director_methods, bind_add_control_methods, .is_single = true};
