#include "script/define/settings.h"

#include "script/define/define.h"
#include "script/run/camera_scripts.h"

/* The ranges here are only what the C code can bear. The scripts give the values. */

static const Option camera_options[] = {
    NUMBER_OPTION(CameraSettings, pivot_height, -1000, 1000),
    NUMBER_OPTION(CameraSettings, crouch_drop, -1000, 1000),
    NUMBER_OPTION(CameraSettings, crouch_time, 0, 1000),
    NUMBER_OPTION(CameraSettings, chest_height, 0, 1000),
    NUMBER_OPTION(CameraSettings, fov, 1, 170),
    NUMBER_OPTION(CameraSettings, near_plane, 0.001F, 100),
    NUMBER_OPTION(CameraSettings, least_near_plane, 0.001F, 100),
    NUMBER_OPTION(CameraSettings, fade_from, 0, 1000),
    NUMBER_OPTION(CameraSettings, fade_to, 0, 1000),
    NUMBER_OPTION(CameraSettings, too_close, 0, 1),
    NUMBER_OPTION(CameraSettings, reload_time, 0, 1000),
    NUMBER_OPTION(CameraSettings, turn_step, 0.0001F, 1),
    NUMBER_OPTION(CameraSettings, pole_rate, 1, 100000),
    OPTION(CameraSettings, default_mode, OPTION_STRING),
    OPTION(CameraSettings, fallback_mode, OPTION_STRING),
    {0},
};

const Option feel_options[] = {
    OPTION(FeelSettings, collision, OPTION_BOOLEAN),
    OPTION(FeelSettings, prediction, OPTION_BOOLEAN),
    OPTION(FeelSettings, resting, OPTION_BOOLEAN),
    NUMBER_OPTION(FeelSettings, push_out, 0, 100),
    NUMBER_OPTION(FeelSettings, blend_in, 0, 1000),
    NUMBER_OPTION(FeelSettings, blend_out, 0, 1000),
    {0},
};

const Option retract_options[] = {
    OPTION(RetractSettings, pawns, OPTION_BOOLEAN),
    NUMBER_OPTION(RetractSettings, radius, 0, 100),
    {0},
};

const Option slide_options[] = {
    OPTION(SlideSettings, pawns, OPTION_BOOLEAN),          NUMBER_OPTION(SlideSettings, radius, 0, 100),
    NUMBER_OPTION(SlideSettings, rounds, 1, 25),           NUMBER_OPTION(SlideSettings, lengthen, 0, 1000),
    NUMBER_OPTION(SlideSettings, longest_hidden, 0, 1000), {0},
};

const Option foresee_options[] = {
    OPTION(ForeseeSettings, pawns, OPTION_BOOLEAN),
    NUMBER_OPTION(ForeseeSettings, radius, 0, 100),
    NUMBER_OPTION(ForeseeSettings, rate, 1, 1000),
    NUMBER_OPTION(ForeseeSettings, horizon, 0, 10),
    NUMBER_OPTION(ForeseeSettings, samples, 1, MAX_FORESIGHT_SAMPLES),
    NUMBER_OPTION(ForeseeSettings, smoothing, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, eagerness, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, widest_turn, 0, 180),
    NUMBER_OPTION(ForeseeSettings, closing, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, patience, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, shortest, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, spread, 0, 180),
    NUMBER_OPTION(ForeseeSettings, near_slack, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, far_slack, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, haste, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, least_speed, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, in_speed, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, flick_rate, 0, 100000),
    NUMBER_OPTION(ForeseeSettings, flick_speed, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, wait, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, out_time, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, out_speed, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, tuck, 0, 2),
    NUMBER_OPTION(ForeseeSettings, tuck_length, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, tuck_gain, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, tuck_time, 0.001F, 1000),
    NUMBER_OPTION(ForeseeSettings, tuck_wait, 0, 1000),
    NUMBER_OPTION(ForeseeSettings, untuck_time, 0.001F, 1000),
    {0},
};

const Option glide_options[] = {
    NUMBER_OPTION(GlideSettings, radius, 0, 100),
    NUMBER_OPTION(GlideSettings, step, 0.001F, 1000),
    NUMBER_OPTION(GlideSettings, speed, 0, 1000),
    NUMBER_OPTION(GlideSettings, patience, 0, 1000),
    NUMBER_OPTION(GlideSettings, hurry, 0, 1000),
    NUMBER_OPTION(GlideSettings, hurry_astray, 0, 1000),
    NUMBER_OPTION(GlideSettings, hurry_hidden, 0, 1000),
    NUMBER_OPTION(GlideSettings, leash, 0, 1000),
    NUMBER_OPTION(GlideSettings, longest_hidden, 0, 1000),
    NUMBER_OPTION(GlideSettings, snap, 0, 1000),
    {0},
};

typedef struct Section {
    const char *name;
    const Option *options;
    size_t offset;
} Section;

static const Section sections[] = {
    {"camera", camera_options, offsetof(Settings, camera)},    {"feel", feel_options, offsetof(Settings, feel)},
    {"retract", retract_options, offsetof(Settings, retract)}, {"slide", slide_options, offsetof(Settings, slide)},
    {"foresee", foresee_options, offsetof(Settings, foresee)}, {"glide", glide_options, offsetof(Settings, glide)},
};

static mcam_param_type param_type_for(const Option *option)
{
    if (option->type == OPTION_BOOLEAN) {
        return MCAM_PARAM_BOOLEAN;
    }
    return option->type == OPTION_STRING ? MCAM_PARAM_CHOICE : MCAM_PARAM_NUMBER;
}

/* One with a name of its own is a game's, which reads it with mcam_get_param. */
void define_check_settings(const Reader *reader, const Script *script)
{
    static const char *const type_names[] = {
        [MCAM_PARAM_NUMBER] = "a number", [MCAM_PARAM_BOOLEAN] = "a boolean", [MCAM_PARAM_CHOICE] = "a string"};
    const char *name = script_source(script)->name.text;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        for (const Option *option = sections[i].options; strcmp(sections[i].name, name) == 0 && option->key; option++) {
            const Param *param = script_param(script, option->key);
            if (param && param->type != param_type_for(option)) {
                const Reader params = reader_at(reader, "params");
                const Reader field = reader_at(&params, option->key);
                reader_fail(&field, "must be %s, as in the stock script", type_names[param_type_for(option)]);
            }
        }
    }
}

typedef struct FeelerFields {
    float yaw, pitch, radius, world, pawn, rest;
} FeelerFields;

void define_feelers(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    static const Option options[] = {
        NUMBER_OPTION(FeelerFields, yaw, -180, 180),
        NUMBER_OPTION(FeelerFields, pitch, -90, 90),
        NUMBER_OPTION(FeelerFields, radius, 0, 100),
        NUMBER_OPTION(FeelerFields, world, 0, 1),
        NUMBER_OPTION(FeelerFields, pawn, 0, 1),
        NUMBER_OPTION(FeelerFields, rest, 0, 1000),
        {0},
    };
    (void)level;
    reader_check_list(reader, value);
    if (value->as.table.count == 0 || value->as.table.count > MCAM_MAX_FAN) {
        reader_fail(reader, "must be a list of 1 to %d feelers", MCAM_MAX_FAN);
    }
    script->as.feelers.count = value->as.table.count;
    script->as.feelers.items = mod_state_allocate(reader->lua, value->as.table.count * sizeof(Feeler));
    for (uint32_t i = 0; i < value->as.table.count; i++) {
        FeelerFields fields = {.world = 1, .pawn = 1};
        reader_read(reader, &value->as.table.entries[i], options, &fields);
        const float side = fields.yaw * RADIANS_PER_DEGREE;
        const float rise = fields.pitch * RADIANS_PER_DEGREE;
        const vec3s direction = vec3_make(sinf(side) * cosf(rise), sinf(rise), cosf(side) * cosf(rise));
        script->as.feelers.items[i] = (Feeler){direction, fields.radius, fields.world, fields.pawn, fields.rest};
    }
}

/* With no script, as when the stock file has been deleted, the last values stay. */
static void read_option(const CameraScripts *crew, const Script *script, const Option *option, void *field)
{
    const Param *param = script ? script_param(script, option->key) : NULL;
    const mcam_value *value = param ? scripts_param_value(crew->scripts, &crew->set, script, param, NULL) : NULL;
    if (option->type == OPTION_STRING) {
        *(const char **)field = value ? value->as.string : "";
    } else if (option->type == OPTION_BOOLEAN) {
        *(bool *)field = value ? value->as.boolean : *(bool *)field;
    } else if (value) {
        const Adjusted adjusted = adjustments_for(&crew->camera->commands, script, param);
        *(float *)field =
            glm_clamp((float)value->as.number * adjusted.factor + adjusted.sum.x, option->min, option->max);
    } else {
        *(float *)field = glm_clamp(*(float *)field, option->min, option->max);
    }
}

void crew_read_settings(CameraScripts *crew)
{
    const Commands *commands = &crew->camera->commands;
    bool is_adjusted = false;
    for (uint32_t i = 0; i < commands->adjustments.count; i++) {
        is_adjusted = is_adjusted || commands->adjustments.items[i].kind == FILE_SETTINGS;
    }
    if (crew->params_version == crew->scripts->params_version && !is_adjusted && !crew->settings_are_adjusted) {
        return;
    }
    crew->params_version = crew->scripts->params_version;
    crew->settings_are_adjusted = is_adjusted;
    Settings *settings = &crew->camera->settings;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const Script *script = scripts_find(crew->scripts, FILE_SETTINGS, sections[i].name);
        for (const Option *option = sections[i].options; option->key; option++) {
            read_option(crew, script, option, (char *)settings + sections[i].offset + option->offset);
        }
        if (script && sections[i].options == feel_options && script->as.feelers.count > 0) {
            settings->feel.feeler_count = script->as.feelers.count;
            memcpy(settings->feel.feelers, script->as.feelers.items, script->as.feelers.count * sizeof(Feeler));
        }
    }
}
