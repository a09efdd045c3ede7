#include "sim/take/capture_keys.h"

#include <float.h>

/* Of a length or a speed, as the library limits them. */
#define MAX_MAGNITUDE 1e7
#define MAX_TAGS 64

const char *const thing_names[] = {"actor", "body", "marker", NULL};
const char *const thing_removal_keys[] = {"remove_actor", "remove_body", "remove_marker", NULL};

#define ANY_FLOAT .least = -FLT_MAX, .most = FLT_MAX

/* The library checks the ranges in the next four tables when they are played. */
static const KeyRule request_rules[] = {
    {"mode", .shape = SHAPE_TEXT},          {"args", .shape = SHAPE_ANY},
    {"key", .shape = SHAPE_TEXT},           {"blend_in", SHAPE_NUMBER, ANY_FLOAT},
    {"blend_out", SHAPE_NUMBER, ANY_FLOAT}, {"ease", .shape = SHAPE_TEXT},
    {"freeze", .shape = SHAPE_FLAG},        {0},
};

static const KeyRule start_shake_rules[] = {
    {"id", SHAPE_NUMBER, ANY_FLOAT},
    {"name", .shape = SHAPE_TEXT},
    {"scale", SHAPE_NUMBER, ANY_FLOAT},
    {"duration", SHAPE_NUMBER, ANY_FLOAT},
    {"space", SHAPE_CHOICE, .choices = shake_space_names},
    {"rotation", SHAPE_NUMBERS, .count = 3, ANY_FLOAT},
    {"position", SHAPE_NUMBERS, .count = 3, ANY_FLOAT},
    {"inner", SHAPE_NUMBER, ANY_FLOAT},
    {"outer", SHAPE_NUMBER, ANY_FLOAT},
    {"falloff", SHAPE_NUMBER, ANY_FLOAT},
    {0},
};

static const KeyRule stop_shake_rules[] = {
    {"id", SHAPE_NUMBER, ANY_FLOAT},
    {"at_once", .shape = SHAPE_FLAG},
    {0},
};

static const KeyRule play_sequence_rules[] = {
    {"name", .shape = SHAPE_TEXT},
    {"priority", SHAPE_NUMBER, ANY_FLOAT},
    {"shot", SHAPE_NUMBER, .most = CAPTURE_MAX_SHOTS},
    {"shot_time", SHAPE_NUMBER, .most = CAPTURE_LONGEST_FRAME},
    {0},
};

static const KeyRule ignored_rule = {"ignored_actors", SHAPE_WHOLES, .count = 2, .most = UINT32_MAX};

static const KeyRule host_rules[] = {
    {"velocity", SHAPE_NUMBERS, .count = 3, .least = -MAX_MAGNITUDE, .most = MAX_MAGNITUDE},
    {"rotation", SHAPE_NUMBERS, .count = 3, ANY_FLOAT},
    {"capsule", SHAPE_NUMBERS, .count = 3, .least = -MAX_MAGNITUDE, .most = MAX_MAGNITUDE},
    {"crouched", .shape = SHAPE_FLAG},
    {"motion", .shape = SHAPE_TEXT},
    {"time_scale", SHAPE_NUMBER, .most = 1000},
    {"first_dt", SHAPE_NUMBER, .most = CAPTURE_LONGEST_FRAME},
    {"carried_yaw", SHAPE_NUMBER, .least = -MAX_MAGNITUDE, .most = MAX_MAGNITUDE},
    {"cut", .shape = SHAPE_FLAG},
    {"set_look", SHAPE_NUMBERS, .count = 2, .least = -MAX_MAGNITUDE, .most = MAX_MAGNITUDE},
    {"press", .shape = SHAPE_TEXT},
    {"release", .shape = SHAPE_TEXT},
    {"request", SHAPE_OBJECT, .rules = request_rules},
    {"start_shake", SHAPE_OBJECT, .rules = start_shake_rules},
    {"stop_shake", SHAPE_OBJECT, .rules = stop_shake_rules},
    {"shake_scale", SHAPE_NUMBER, .most = 1000},
    {"play_sequence", SHAPE_OBJECT, .rules = play_sequence_rules},
    {"skip_sequence", .shape = SHAPE_FLAG},
    {"eye", SHAPE_NUMBERS, .count = 3, ANY_FLOAT, .may_be_null = true},
    {"aspect", SHAPE_NUMBER, .least = 0.0099, .most = 100},
    {"actor", SHAPE_WHOLES, .count = 2, .most = UINT32_MAX, .may_be_null = true},
    {"safe_actor", SHAPE_WHOLES, .count = 2, .most = UINT32_MAX, .may_be_null = true},
    {"ignored_actors", SHAPE_LIST, .count = CAPTURE_MAX_IGNORED, .rules = &ignored_rule},
    {"mods", .shape = SHAPE_ANY},
    {"params", .shape = SHAPE_OBJECT},
    {"steered", .shape = SHAPE_ANY},
    {0},
};

static const KeyRule tag_rule = {"tags", .shape = SHAPE_TEXT};

static const KeyRule actor_rules[] = {
    {"id", SHAPE_WHOLES, .count = 2, .most = UINT32_MAX, .is_needed = true},
    {"name", .shape = SHAPE_TEXT},
    {"tags", SHAPE_LIST, .count = MAX_TAGS, .rules = &tag_rule},
    {"radius", SHAPE_NUMBER, .most = MAX_MAGNITUDE, .is_needed = true},
    {"height", SHAPE_NUMBER, .most = MAX_MAGNITUDE, .is_needed = true},
    {0},
};

static const KeyRule actor_tags_rules[] = {
    {"index", SHAPE_WHOLE, .most = CAPTURE_MAX_INDEX, .is_needed = true},
    {"tags", SHAPE_LIST, .count = MAX_TAGS, .rules = &tag_rule},
    {0},
};

static const KeyRule body_rules[] = {
    {"id", SHAPE_WHOLES, .count = 2, .most = UINT32_MAX, .is_needed = true},
    {"shape", SHAPE_CHOICE, .choices = body_shape_names, .is_needed = true},
    {"position", SHAPE_NUMBERS, .count = 3, ANY_FLOAT},
    {"rotation", SHAPE_NUMBERS, .count = 4, .least = -2, .most = 2},
    {"half_size", SHAPE_NUMBERS, .count = 3, .most = FLT_MAX},
    {"radius", SHAPE_NUMBER, .most = FLT_MAX},
    {"half_height", SHAPE_NUMBER, .most = FLT_MAX},
    {"mesh", SHAPE_WHOLES, .count = 2, .most = UINT32_MAX},
    {"scale", SHAPE_NUMBERS, .count = 3, ANY_FLOAT},
    {"tags", SHAPE_LIST, .count = MAX_TAGS, .rules = &tag_rule},
    {"actor", SHAPE_WHOLES, .count = 2, .most = UINT32_MAX},
    {0},
};

static const KeyRule marker_rules[] = {
    {"id", SHAPE_WHOLES, .count = 2, .most = UINT32_MAX, .is_needed = true},
    {"kind", SHAPE_CHOICE, .choices = marker_kind_names, .is_needed = true},
    {"name", .shape = SHAPE_TEXT},
    {"tags", SHAPE_LIST, .count = MAX_TAGS, .rules = &tag_rule},
    {"position", SHAPE_NUMBERS, .count = 3, ANY_FLOAT},
    {"rotation", SHAPE_NUMBERS, .count = 3, ANY_FLOAT},
    {"half_size", SHAPE_NUMBERS, .count = 3, .most = FLT_MAX},
    {"points", SHAPE_WHOLES, .count = 2, .most = UINT32_MAX},
    {"closed", .shape = SHAPE_FLAG},
    {"data", .shape = SHAPE_ANY},
    {0},
};

static const KeyRule scene_rules[] = {
    {"actor", SHAPE_OBJECT, .rules = actor_rules},
    {"body", SHAPE_OBJECT, .rules = body_rules},
    {"marker", SHAPE_OBJECT, .rules = marker_rules},
    {"remove_actor", SHAPE_WHOLE, .most = CAPTURE_MAX_INDEX},
    {"remove_body", SHAPE_WHOLE, .most = CAPTURE_MAX_INDEX},
    {"remove_marker", SHAPE_WHOLE, .most = CAPTURE_MAX_INDEX},
    {"actor_tags", SHAPE_OBJECT, .rules = actor_tags_rules},
    {"actors", .shape = SHAPE_ANY},
    {"points", .shape = SHAPE_ANY},
    {"bodies", .shape = SHAPE_ANY},
    {"tags", SHAPE_LIST, .count = MAX_TAGS, .rules = &tag_rule},
    {"shift", SHAPE_NUMBERS, .count = 3, .least = -MAX_MAGNITUDE, .most = MAX_MAGNITUDE},
    {0},
};

static const KeyRule header_rules[] = {
    {"own_collision", .shape = SHAPE_FLAG},
    {"from", SHAPE_NUMBER, .most = DBL_MAX},
    {0},
};

bool host_keys_check(json_t *host, Fault *fault)
{
    return keys_check("host", host_rules, host, fault);
}

bool capture_header_check(json_t *object, Fault *fault)
{
    return keys_check("mooncam_capture", header_rules, object, fault);
}

bool scene_keys_check(json_t *scene, Fault *fault)
{
    return keys_check("scene", scene_rules, scene, fault) &&
           (json_object_size(scene) == 1 || fault_set(fault, "'scene' must have one key; give each change a line"));
}
