/* Blends, and a rule's table of transitions. */
#include "script/define/define.h"

const char *const clock_names[] = {"game", "real", NULL};

static const char *const path_names[] = {"auto", "straight", "cylindrical", "spherical", NULL};

typedef struct BlendFields {
    const char *from, *to;
    float time, exponent;
    const mcam_value *ease;
    int clock, path;
    bool freeze;
} BlendFields;

/* A blend has all but the first two. */
static const Option transition_options[] = {
    OPTION(BlendFields, from, OPTION_STRING),
    OPTION(BlendFields, to, OPTION_STRING),
    NUMBER_OPTION(BlendFields, time, 0, MAX_MAGNITUDE),
    NUMBER_OPTION(BlendFields, exponent, 0.1F, 32),
    OPTION(BlendFields, ease, OPTION_VALUE),
    CHOICE_OPTION(BlendFields, clock, clock_names),
    OPTION(BlendFields, freeze, OPTION_BOOLEAN),
    CHOICE_OPTION(BlendFields, path, path_names),
    {0},
};
static const Option *const blend_options = &transition_options[2];

void define_ease(const Reader *reader, const mcam_value *value, Ease *ease)
{
    if (value->type != MCAM_TABLE) {
        ease->kind = (EaseKind)reader_choose(reader, value, ease_names);
        return;
    }
    CurveKey keys[CURVE_MAX_KEYS];
    uint32_t count = 0;
    bool of_vectors = false;
    const char *problem = curve_from_value(value, keys, &count, &of_vectors);
    if (problem) {
        reader_fail(reader, "%s", problem);
    }
    const CurveKey *last = &keys[count - 1];
    if (of_vectors || count > EASE_MAX_KEYS || keys[0].at != 0 || keys[0].value.x != 0 || last->at != 1 ||
        last->value.x != 1) {
        reader_fail(reader, "must be at most %d keys from { 0, 0 } to { 1, 1 }", EASE_MAX_KEYS);
    }
    ease->kind = EASE_CURVE;
    ease->key_count = count;
    memcpy(ease->keys, keys, count * sizeof *keys);
}

static BlendFields read_fields(const Reader *reader, const mcam_value *value, const Option *options, Blend *blend)
{
    BlendFields fields = {.time = blend->time,
                          .exponent = blend->ease.exponent,
                          .clock = blend->real,
                          .path = (int)blend->path,
                          .freeze = blend->freeze};
    if (value->type == MCAM_NUMBER) {
        reader_read_option(reader, value, option_find(options, "time"), &fields);
    } else {
        reader_read(reader, value, options, &fields);
    }
    blend->time = fields.time;
    blend->ease.exponent = fields.exponent;
    blend->real = fields.clock == 1;
    blend->freeze = fields.freeze;
    blend->path = (BlendPath)fields.path;
    if (fields.ease) {
        const Reader ease = reader_at(reader, "ease");
        define_ease(&ease, fields.ease, &blend->ease);
    }
    return fields;
}

void define_blend(const Reader *reader, const mcam_value *value, Blend *blend)
{
    read_fields(reader, value, blend_options, blend);
}

void define_check_mode_name(const Reader *reader, const char *name)
{
    const Sources *sources = mod_state_of(reader->lua)->sources;
    Suggestion suggestion;
    const char *hint =
        sources_have(sources, FILE_MODE, name) ? "" : sources_hint(sources, FILE_MODE, name, &suggestion);
    if (hint[0] != '\0') {
        reader_warn(reader, "there is no mode '%s'%s", name, hint);
    }
}

static const char *mode_or_any(const Reader *row, const char *key, const char *name)
{
    if (!name || strcmp(name, "*") == 0) {
        return NULL;
    }
    const Reader field = reader_at(row, key);
    define_check_mode_name(&field, name);
    return name;
}

void define_transitions(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    (void)level;
    reader_check_list(reader, value);
    const uint32_t inherited = script->as.transitions.count;
    Transition *items = mod_state_allocate(reader->lua, ((size_t)inherited + value->as.table.count) * sizeof *items);
    for (uint32_t i = 0; i < inherited; i++) {
        items[i] = script->as.transitions.items[i];
    }
    for (uint32_t i = 0; i < value->as.table.count; i++) {
        const mcam_value *row = &value->as.table.entries[i];
        const Reader item = reader_item(reader, i);
        reader_check_fields(&item, row);
        Transition *transition = &items[inherited + i];
        transition->blend = blend_default();
        const BlendFields fields = read_fields(&item, row, transition_options, &transition->blend);
        transition->from = mode_or_any(&item, "from", fields.from);
        transition->to = mode_or_any(&item, "to", fields.to);
    }
    script->as.transitions.items = items;
    script->as.transitions.count = inherited + value->as.table.count;
}
