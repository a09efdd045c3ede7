/* A sequence's shots and its other keys, and the args that a mode tells shots of. */
#include "script/define/define.h"

const char *const stock_channels[] = {"fade_to_black", "letterbox", "focus", "aperture", NULL};
const char *const arg_kinds[] = {"any", "pose", "path", "actor", "place", NULL};
const char *const hold_names[] = {"move", "look", NULL};

/* Seconds. No shot is shorter, so that a loop always moves on. */
#define SHORTEST_SHOT 0.001

typedef struct ShotFields {
    const char *mode, *until_event;
    const mcam_value *time, *args, *blend, *keys, *channels, *events;
} ShotFields;

static const Option shot_options[] = {
    OPTION(ShotFields, mode, OPTION_STRING),
    OPTION(ShotFields, until_event, OPTION_STRING),
    OPTION(ShotFields, time, OPTION_VALUE),
    OPTION(ShotFields, args, OPTION_VALUE),
    OPTION(ShotFields, blend, OPTION_VALUE),
    OPTION(ShotFields, keys, OPTION_VALUE),
    OPTION(ShotFields, channels, OPTION_VALUE),
    OPTION(ShotFields, events, OPTION_VALUE),
    {0},
};

/* A float would put the end of a 0.1 s shot on either side of a frame, by the frame rate. */
static double read_double(const Reader *reader, const mcam_value *value, double least)
{
    float checked = 0;
    reader_read_option(reader, value, &(Option){"time", OPTION_NUMBER, 0, (float)least, MAX_MAGNITUDE, NULL}, &checked);
    return value->as.number;
}

static bool is_event_type(const mcam_value *value)
{
    return value->type == MCAM_STRING && value->as.string[0] && strlen(value->as.string) <= MCAM_MAX_NAME;
}

static bool is_stock_channel(const char *name)
{
    const char *const *channel = stock_channels;
    while (*channel && strcmp(*channel, name) != 0) {
        channel++;
    }
    return *channel != NULL;
}

static void add_curves(const Reader *reader, const mcam_value *table, bool are_channels, Shot *shot)
{
    for (uint32_t i = 0; table && i < table->as.table.count; i++) {
        const mcam_value *value = &table->as.table.entries[i];
        const Reader field = reader_at(reader, value->key);
        ShotCurve *curve = &shot->curves[shot->curve_count++];
        *curve = (ShotCurve){value->key, are_channels || is_stock_channel(value->key), .line = reader_line(&field)};
        if (!curve->is_channel && (value->type == MCAM_STRING || value->type == MCAM_BOOLEAN)) {
            curve->choice = value;
            continue;
        }
        CurveKey keys[CURVE_MAX_KEYS];
        const char *problem = curve_from_value(value, keys, &curve->key_count, &curve->of_vectors);
        if (problem) {
            reader_fail(&field, "%s", problem);
        }
        if (curve->is_channel && (curve->of_vectors || strlen(value->key) > MCAM_MAX_NAME)) {
            reader_fail(&field, "is a channel, which holds one number and has a name of at most %d bytes",
                        MCAM_MAX_NAME);
        }
        curve->keys = mod_state_allocate(reader->lua, curve->key_count * sizeof *keys);
        memcpy(curve->keys, keys, curve->key_count * sizeof *keys);
    }
}

static void read_curves(const Reader *reader, const ShotFields *fields, Shot *shot)
{
    const Reader keys = reader_at(reader, "keys");
    const Reader channels = reader_at(reader, "channels");
    size_t count = 0;
    if (fields->keys) {
        reader_check_fields(&keys, fields->keys);
        count += fields->keys->as.table.count;
    }
    if (fields->channels) {
        reader_check_fields(&channels, fields->channels);
        count += fields->channels->as.table.count;
    }
    shot->curves = mod_state_allocate(reader->lua, count * sizeof *shot->curves);
    add_curves(&keys, fields->keys, false, shot);
    add_curves(&channels, fields->channels, true, shot);
    uint32_t channel_count = 0;
    for (uint32_t i = 0; i < shot->curve_count; i++) {
        channel_count += shot->curves[i].is_channel;
    }
    if (channel_count > MAX_CHANNELS) {
        reader_fail(reader, "may set %d channels, and no more", MAX_CHANNELS);
    }
}

static void check_events(const Reader *reader, const Shot *shot)
{
    reader_check_list(reader, shot->events);
    double last = 0;
    for (uint32_t i = 0; i < shot->events->as.table.count; i++) {
        const mcam_value *event = &shot->events->as.table.entries[i];
        const Reader item = reader_item(reader, i);
        const uint32_t count = event->type == MCAM_TABLE ? event->as.table.count : 0;
        const mcam_value *parts = count > 0 ? event->as.table.entries : NULL;
        if (count < 2 || parts[1].key || !is_event_type(&parts[1]) || (count > 2 && !parts[2].key)) {
            reader_fail(&item,
                        "must be a time and an event, and then any named fields, as in { 1.5, \"bell\", size = 2 }");
        }
        if (count - 2 > MAX_EVENT_FIELDS) {
            reader_fail(&item, "may have %d fields, and no more", MAX_EVENT_FIELDS);
        }
        const double time = read_double(&item, &parts[0], 0);
        if (time < last || time > shot->time) {
            reader_fail(&item, "must not come before the event above it, nor after the end of its shot");
        }
        last = time;
    }
}

static Shot read_shot(const Reader *reader, const mcam_value *value)
{
    ShotFields fields = {0};
    reader_read(reader, value, shot_options, &fields);
    if (!fields.mode) {
        reader_fail(reader, "needs a `mode`");
    }
    if (!fields.time && !fields.until_event) {
        reader_fail(reader, "needs a `time`, or an `until_event` to wait for");
    }
    const Reader mode = reader_at(reader, "mode");
    const Reader time = reader_at(reader, "time");
    const Reader args = reader_at(reader, "args");
    Shot shot = {fields.mode,
                 fields.args,
                 fields.events,
                 fields.until_event,
                 fields.time ? read_double(&time, fields.time, SHORTEST_SHOT) : INFINITY,
                 .blend = {.time = -1},
                 .path = reader->path,
                 .line = reader_line(reader),
                 .mode_line = reader_line(&mode),
                 .args_line = fields.args ? reader_line(&args) : 0};
    if (fields.args && fields.args->type != MCAM_TABLE) {
        reader_fail(&args, "must be a table (got %s)", value_type_name(fields.args));
    }
    if (fields.blend) {
        const Reader blend = reader_at(reader, "blend");
        shot.blend = blend_default();
        define_blend(&blend, fields.blend, &shot.blend);
    }
    if (fields.events) {
        const Reader events = reader_at(reader, "events");
        check_events(&events, &shot);
    }
    read_curves(reader, &fields, &shot);
    return shot;
}

void define_shots(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    (void)level;
    reader_check_list(reader, value);
    Sequence *sequence = &script->as.sequence;
    sequence->shot_count = value->as.table.count;
    if (sequence->shot_count > MAX_SHOTS) {
        reader_fail(reader, "may be %d, and no more", MAX_SHOTS);
    }
    sequence->shots = mod_state_allocate(reader->lua, sequence->shot_count * sizeof *sequence->shots);
    for (uint32_t i = 0; i < sequence->shot_count; i++) {
        const Reader item = reader_item(reader, i);
        sequence->shots[i] = read_shot(&item, &value->as.table.entries[i]);
    }
}

void define_args(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    (void)level;
    reader_check_fields(reader, value);
    for (uint32_t i = 0; i < value->as.table.count; i++) {
        const Reader field = reader_at(reader, value->as.table.entries[i].key);
        reader_choose(&field, &value->as.table.entries[i], arg_kinds);
    }
    script->args = value;
}

static void read_holds(const Reader *reader, const mcam_value *value, Sequence *sequence)
{
    const bool is_both = value->type == MCAM_BOOLEAN;
    const int which = is_both ? -1 : reader_choose(reader, value, hold_names);
    sequence->holds_move = is_both ? value->as.boolean : which == 0;
    sequence->holds_look = is_both ? value->as.boolean : which == 1;
}

static void read_interruptions(const Reader *reader, const mcam_value *value, Sequence *sequence)
{
    reader_check_list(reader, value);
    for (uint32_t i = 0; i < value->as.table.count; i++) {
        if (!is_event_type(&value->as.table.entries[i])) {
            reader_fail(reader, "must be a list of events' names");
        }
    }
    sequence->interrupted_by = value;
}

void define_sequence_option(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    static const Option flags[] = {
        {"loop", OPTION_BOOLEAN, offsetof(Sequence, loops), 0, 0, NULL},
        {"skippable", OPTION_BOOLEAN, offsetof(Sequence, is_skippable), 0, 0, NULL},
        OPTION(Sequence, keeps_look, OPTION_BOOLEAN),
        {0},
    };
    (void)level;
    Sequence *sequence = &script->as.sequence;
    const char *key = reader->route[0];
    if (strcmp(key, "holds_player") == 0) {
        read_holds(reader, value, sequence);
    } else if (strcmp(key, "interrupted_by") == 0) {
        read_interruptions(reader, value, sequence);
    } else if (strcmp(key, "priority") == 0) {
        sequence->priority = read_double(reader, value, -MAX_MAGNITUDE);
    } else if (strcmp(key, "blend_out") == 0) {
        sequence->blend_out = blend_default();
        define_blend(reader, value, &sequence->blend_out);
    } else {
        reader_read_option(reader, value, option_find(flags, key), sequence);
    }
}
