#include "sim/game/captured.h"

#include <stdio.h>
#include <string.h>

#include "sim/take/json.h"

/* Of a length or a speed, as the library limits them. */
#define MAX_MAGNITUDE 1e7
#define MAX_FIELDS 28
#define LONGEST_FRAME 1e6 /* seconds */
#define MAX_SHOTS 256

typedef enum FieldType {
    SHAPE_NUMBER,
    SHAPE_NUMBERS,
    SHAPE_FLAG,
    SHAPE_TEXT,
    SHAPE_SPACE,
    SHAPE_OBJECT,
    SHAPE_ANY
} FieldType;

/* A list of them ends with one that has no key. */
typedef struct Field {
    const char *key;
    FieldType shape;
    size_t count;               /* of numbers in a list */
    double least, most;         /* of each number */
    const struct Field *fields; /* of an object */
} Field;

/* The library checks the ranges in the next four lists when they are played. */
static const Field request_fields[] = {
    {"mode", .shape = SHAPE_TEXT},
    {"args", .shape = SHAPE_ANY},
    {"key", .shape = SHAPE_TEXT},
    {"blend_in", SHAPE_NUMBER, .least = -FLT_MAX, .most = FLT_MAX},
    {"blend_out", SHAPE_NUMBER, .least = -FLT_MAX, .most = FLT_MAX},
    {"ease", .shape = SHAPE_TEXT},
    {"freeze", .shape = SHAPE_FLAG},
    {0},
};

static const Field start_shake_fields[] = {
    {"id", SHAPE_NUMBER, .least = -FLT_MAX, .most = FLT_MAX},
    {"name", .shape = SHAPE_TEXT},
    {"scale", SHAPE_NUMBER, .least = -FLT_MAX, .most = FLT_MAX},
    {"duration", SHAPE_NUMBER, .least = -FLT_MAX, .most = FLT_MAX},
    {"space", .shape = SHAPE_SPACE},
    {"rotation", SHAPE_NUMBERS, 3, .least = -FLT_MAX, .most = FLT_MAX},
    {"position", SHAPE_NUMBERS, 3, .least = -FLT_MAX, .most = FLT_MAX},
    {"inner", SHAPE_NUMBER, .least = -FLT_MAX, .most = FLT_MAX},
    {"outer", SHAPE_NUMBER, .least = -FLT_MAX, .most = FLT_MAX},
    {"falloff", SHAPE_NUMBER, .least = -FLT_MAX, .most = FLT_MAX},
    {0},
};

static const Field stop_shake_fields[] = {
    {"id", SHAPE_NUMBER, .least = -FLT_MAX, .most = FLT_MAX},
    {"at_once", .shape = SHAPE_FLAG},
    {0},
};

static const Field play_sequence_fields[] = {
    {"name", .shape = SHAPE_TEXT},
    {"priority", SHAPE_NUMBER, .least = -FLT_MAX, .most = FLT_MAX},
    {"shot", SHAPE_NUMBER, .most = MAX_SHOTS},
    {"shot_time", SHAPE_NUMBER, .most = LONGEST_FRAME},
    {0},
};

static const Field host_fields[] = {
    {"velocity", SHAPE_NUMBERS, 3, .least = -MAX_MAGNITUDE, .most = MAX_MAGNITUDE},
    {"rotation", SHAPE_NUMBERS, 3, .least = -FLT_MAX, .most = FLT_MAX},
    {"capsule", SHAPE_NUMBERS, 3, .least = -MAX_MAGNITUDE, .most = MAX_MAGNITUDE},
    {"crouched", .shape = SHAPE_FLAG},
    {"motion", .shape = SHAPE_TEXT},
    {"time_scale", SHAPE_NUMBER, .most = 1000},
    {"first_dt", SHAPE_NUMBER, .most = LONGEST_FRAME},
    {"carried_yaw", SHAPE_NUMBER, .least = -MAX_MAGNITUDE, .most = MAX_MAGNITUDE},
    {"cut", .shape = SHAPE_FLAG},
    {"set_look", SHAPE_NUMBERS, 2, .least = -MAX_MAGNITUDE, .most = MAX_MAGNITUDE},
    {"press", .shape = SHAPE_TEXT},
    {"release", .shape = SHAPE_TEXT},
    {"request", SHAPE_OBJECT, .fields = request_fields},
    {"start_shake", SHAPE_OBJECT, .fields = start_shake_fields},
    {"stop_shake", SHAPE_OBJECT, .fields = stop_shake_fields},
    {"shake_scale", SHAPE_NUMBER, .most = 1000},
    {"play_sequence", SHAPE_OBJECT, .fields = play_sequence_fields},
    {"skip_sequence", .shape = SHAPE_FLAG},
    {"eye", .shape = SHAPE_ANY},
    {"steered", .shape = SHAPE_ANY},
    {"aspect", .shape = SHAPE_ANY},
    {"actor", .shape = SHAPE_ANY},
    {"safe_actor", .shape = SHAPE_ANY},
    {"ignored_actors", .shape = SHAPE_ANY},
    {"mods", .shape = SHAPE_ANY},
    {"params", .shape = SHAPE_ANY},
    {"steered", .shape = SHAPE_ANY},
    {0},
};
_Static_assert(COUNT_OF(host_fields) <= MAX_FIELDS, "the longest list fits");

static bool check_object(const char *name, const Field *fields, json_t *object, Fault *fault);

static bool is_in_range(const Field *field, const json_t *number)
{
    return json_is_number(number) && json_number_value(number) >= field->least &&
           json_number_value(number) <= field->most;
}

/* The mcam_shake_space that a value names, or -1. */
static int space_named(const json_t *value)
{
    static const char *const names[] = {"camera", "world", "rotation"};
    int space = MCAM_SHAKE_ROTATION;
    while (space >= 0 && !(json_is_string(value) && strcmp(json_string_value(value), names[space]) == 0)) {
        space--;
    }
    return space;
}

static bool check_field(const Field *field, json_t *value, Fault *fault)
{
    bool fits = json_array_size(value) == field->count;
    switch (field->shape) {
    case SHAPE_NUMBER:
        return is_in_range(field, value) || fault_set(fault, "the host's '%s' must be a number from %g to %g",
                                                      field->key, field->least, field->most);
    case SHAPE_NUMBERS:
        for (size_t i = 0; fits && i < field->count; i++) {
            fits = is_in_range(field, json_array_get(value, i));
        }
        return fits || fault_set(fault, "the host's '%s' must be %zu numbers from %g to %g", field->key, field->count,
                                 field->least, field->most);
    case SHAPE_FLAG:
        return json_is_boolean(value) || fault_set(fault, "the host's '%s' must be true or false", field->key);
    case SHAPE_TEXT:
        return (json_is_string(value) && json_string_length(value) <= MCAM_MAX_NAME) ||
               fault_set(fault, "the host's '%s' must be a name in quotes, of at most %d bytes", field->key,
                         MCAM_MAX_NAME);
    case SHAPE_SPACE:
        return space_named(value) >= 0 ||
               fault_set(fault, "the host's '%s' must be \"camera\", \"world\" or \"rotation\"", field->key);
    case SHAPE_OBJECT:
        return check_object(field->key, field->fields, value, fault);
    default:
        return true;
    }
}

static bool check_key(const char *name, const Field *fields, const char *key, json_t *value, Fault *fault)
{
    const char *keys[MAX_FIELDS];
    size_t count = 0;
    for (; fields[count].key; count++) {
        keys[count] = fields[count].key;
        if (strcmp(key, keys[count]) == 0) {
            return check_field(&fields[count], value, fault);
        }
    }
    fault_set(fault, "'%s' has no key '%s'", name, key);
    return fault_suggest(fault, key, keys, count);
}

static bool check_object(const char *name, const Field *fields, json_t *object, Fault *fault)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value)
    {
        if (!check_key(name, fields, key, value, fault)) {
            return false;
        }
    }
    return json_is_object(object) ||
           fault_set(fault, "'%s' must be an object, with keys such as '%s'", name, fields[0].key);
}

bool captured_check(json_t *host, Fault *fault)
{
    return check_object("host", host_fields, host, fault);
}

static float number_or(const json_t *object, const char *key, float fallback)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? (float)json_number_value(number) : fallback;
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static vec3s vector_or(const json_t *object, const char *key, vec3s fallback)
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < 3 && i < json_array_size(list); i++) {
        fallback.raw[i] = (float)json_number_value(json_array_get(list, i));
    }
    return fallback;
}

static mcam_angles angles_or(const json_t *object, const char *key, mcam_angles fallback)
{
    const vec3s angles = vector_or(object, key, vec3_make(fallback.yaw, fallback.pitch, fallback.roll));
    return (mcam_angles){angles.x, angles.y, angles.z};
}

static mcam_status request(mcam_runtime *runtime, mcam_camera_id camera, const json_t *object)
{
    mcam_value args = plain_from_json(NULL, json_object_get(object, "args"), true);
    mcam_request wanted = mcam_default_request();
    wanted.mode = text_of(object, "mode");
    wanted.args = args.type == MCAM_NIL ? NULL : &args;
    wanted.key = text_of(object, "key");
    wanted.blend_in = number_or(object, "blend_in", wanted.blend_in);
    wanted.blend_out = number_or(object, "blend_out", wanted.blend_out);
    wanted.ease = text_of(object, "ease");
    wanted.freeze = json_is_true(json_object_get(object, "freeze"));
    const mcam_status status = mcam_request_mode(runtime, camera, &wanted);
    plain_release(&args);
    return status;
}

/* The list of a shake's index in each camera, which is made if need be. */
static json_t *shake_indices(Captured *captured, const json_t *object)
{
    char id[32];
    snprintf(id, sizeof id, "%.17g", json_number_value(json_object_get(object, "id")));
    captured->shakes = captured->shakes ? captured->shakes : json_object();
    if (!json_object_get(captured->shakes, id)) {
        json_object_set_new(captured->shakes, id, json_array());
    }
    return json_object_get(captured->shakes, id);
}

static mcam_status start_shake(mcam_runtime *runtime, mcam_camera_id camera, const json_t *object, json_t *indices)
{
    mcam_shake_def def = mcam_default_shake_def();
    def.name = text_of(object, "name");
    def.scale = number_or(object, "scale", def.scale);
    def.duration = number_or(object, "duration", def.duration);
    const json_t *space = json_object_get(object, "space");
    def.space = space ? (mcam_shake_space)space_named(space) : def.space;
    def.rotation = angles_or(object, "rotation", def.rotation);
    def.placed = json_object_get(object, "position") != NULL;
    def.position = vec3_to_public(vector_or(object, "position", glms_vec3_zero()));
    def.inner = number_or(object, "inner", def.inner);
    def.outer = number_or(object, "outer", def.outer);
    def.falloff = number_or(object, "falloff", def.falloff);
    mcam_shake_id shake = {0};
    const mcam_status status = mcam_start_shake(runtime, camera, &def, &shake);
    json_array_append_new(indices, json_pack("[II]", (json_int_t)shake.index, (json_int_t)shake.generation));
    return status;
}

/* A shake that began before the capture, or before this camera, is not there to stop. */
static mcam_status stop_shake(mcam_runtime *runtime, mcam_camera_id camera, const json_t *object, const json_t *id)
{
    const mcam_shake_id shake = {(uint32_t)json_integer_value(json_array_get(id, 0)),
                                 (uint32_t)json_integer_value(json_array_get(id, 1))};
    const bool at_once = json_is_true(json_object_get(object, "at_once"));
    return shake.generation != 0 ? mcam_stop_shake(runtime, camera, shake, at_once) : MCAM_OK;
}

/* Runs a sequence that has just been asked for up to a time in one of its shots, with one update for each. */
static mcam_status wind_on(mcam_runtime *runtime, mcam_camera_id camera, const json_t *object, const Pawn *player)
{
    const double wanted = json_number_value(json_object_get(object, "shot"));
    mcam_frame frame = mcam_default_frame();
    frame.position = vec3_to_public(pawn_feet(player));
    mcam_status status = mcam_update_camera(runtime, camera, &frame, NULL);
    for (int i = 0; status == MCAM_OK && i < MAX_SHOTS; i++) {
        const mcam_sequence_info *playing = mcam_get_sequence(runtime, camera);
        const mcam_shot_info *shot =
            playing && playing->shot < wanted ? mcam_get_shot(runtime, playing->name, playing->shot) : NULL;
        if (!shot) {
            break;
        }
        frame.dt = shot->until_event ? 0 : fmin(shot->time, LONGEST_FRAME);
        status = shot->until_event ? mcam_send_event(runtime, camera, shot->until_event, NULL, 0) : MCAM_OK;
        status = status == MCAM_OK ? mcam_update_camera(runtime, camera, &frame, NULL) : status;
    }
    frame.dt = json_number_value(json_object_get(object, "shot_time"));
    return status == MCAM_OK ? mcam_update_camera(runtime, camera, &frame, NULL) : status;
}

static mcam_status play_sequence(mcam_runtime *runtime, mcam_camera_id camera, const json_t *object, const Pawn *player)
{
    const mcam_status status =
        mcam_play_sequence(runtime, camera, text_of(object, "name"), number_or(object, "priority", -1));
    return status == MCAM_OK && json_object_get(object, "shot") ? wind_on(runtime, camera, object, player) : status;
}

static mcam_status apply_to_camera(Captured *captured, const Cameras *cameras, uint32_t index, const char *key,
                                   const json_t *value, const Pawn *player)
{
    mcam_runtime *runtime = cameras->def->runtime;
    const mcam_camera_id camera = cameras->items[index].id;
    if (strcmp(key, "set_look") == 0) {
        return mcam_set_look(runtime, camera, (float)json_number_value(json_array_get(value, 0)),
                             (float)json_number_value(json_array_get(value, 1)));
    }
    if (strcmp(key, "request") == 0) {
        return request(runtime, camera, value);
    }
    if (strcmp(key, "start_shake") == 0) {
        return start_shake(runtime, camera, value, shake_indices(captured, value));
    }
    if (strcmp(key, "stop_shake") == 0) {
        return stop_shake(runtime, camera, value, json_array_get(shake_indices(captured, value), index));
    }
    if (strcmp(key, "shake_scale") == 0) {
        return mcam_set_shake_scale(runtime, camera, (float)json_number_value(value));
    }
    if (strcmp(key, "play_sequence") == 0) {
        return play_sequence(runtime, camera, value, player);
    }
    if (strcmp(key, "skip_sequence") == 0 && json_is_true(value)) {
        return mcam_skip_sequence(runtime, camera);
    }
    return MCAM_OK;
}

bool captured_play(Captured *captured, Cameras *cameras, json_t *host, const Pawn *player)
{
    captured->held = captured->held ? captured->held : json_object();
    captured->cut = captured->cut || json_is_true(json_object_get(host, "cut"));
    captured->carried_yaw += json_number_value(json_object_get(host, "carried_yaw"));
    json_object_update(captured->held, host);
    bool accepted = true;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(host, key, value)
    {
        if (strcmp(key, "press") == 0 || strcmp(key, "release") == 0) {
            cameras_set_action(cameras, json_string_value(value), strcmp(key, "press") == 0);
        }
        for (uint32_t i = 0; accepted && i < cameras->count; i++) {
            accepted = apply_to_camera(captured, cameras, i, key, value, player) == MCAM_OK;
        }
    }
    return accepted;
}

void captured_show(const Captured *captured, Pawn *player)
{
    const json_t *held = captured->held;
    const json_t *crouched = json_object_get(held, "crouched");
    const char *motion = text_of(held, "motion");
    const vec3s capsule = vector_or(held, "capsule", vec3_make(player->radius, player->height, player->lift));
    if (json_object_get(held, "velocity")) {
        player->velocity = upright_in(&player->space, vector_or(held, "velocity", glms_vec3_zero()));
    }
    if (json_object_get(held, "rotation")) {
        player->rotation = upright_angles_in(&player->space, angles_or(held, "rotation", (mcam_angles){0}));
    }
    player->radius = capsule.x;
    player->height = capsule.y;
    player->lift = capsule.z;
    player->crouched = crouched ? json_is_true(crouched) : player->crouched;
    for (Motion own = MOTION_WALK; motion && own <= MOTION_HOP; own++) {
        player->motion = strcmp(motion, motion_name(own)) == 0 ? own : player->motion;
    }
}

void captured_describe(Captured *captured, bool is_carried, mcam_frame *frame)
{
    const char *motion = text_of(captured->held, "motion");
    const json_t *first_dt = json_object_get(captured->held, "first_dt");
    if (first_dt) {
        frame->dt = json_number_value(first_dt);
        frame->real_dt = -1;
        json_object_del(captured->held, "first_dt");
    }
    /* As the host gave them, without the rounding of a trip through the player's space. */
    if (is_carried) {
        frame->velocity = vec3_to_public(vector_or(captured->held, "velocity", vec3_from_public(frame->velocity)));
        frame->rotation = angles_or(captured->held, "rotation", frame->rotation);
    }
    frame->carried_yaw += (float)captured->carried_yaw;
    captured->carried_yaw = 0;
    frame->motion = motion ? motion : frame->motion;
    frame->cut = frame->cut || captured->cut;
    captured->cut = false;
}

double captured_time_scale(const Captured *captured, double own)
{
    const json_t *scale = json_object_get(captured->held, "time_scale");
    return scale ? json_number_value(scale) : own;
}

void captured_free(Captured *captured)
{
    json_decref(captured->held);
    json_decref(captured->shakes);
    *captured = (Captured){0};
}
