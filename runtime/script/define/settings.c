/* What C asks of a settings script. */
#include "camera/stages/stage.h"
#include "script/define/define.h"

/* Null for one with a name of its own, which is a game's to read with mcam_get_param. */
static const Option *options_for(const char *name)
{
    for (int i = 0; stages[i]; i++) {
        if (stages[i]->has_settings && strcmp(stages[i]->name, name) == 0) {
            return stages[i]->options;
        }
    }
    if (strcmp(name, "input") == 0) {
        return input_options;
    }
    return strcmp(name, "camera") == 0 ? camera_options : NULL;
}

static mcam_param_type param_type_for(const Option *option)
{
    if (option->type == OPTION_BOOLEAN) {
        return MCAM_PARAM_BOOLEAN;
    }
    return option->type == OPTION_STRING ? MCAM_PARAM_CHOICE : MCAM_PARAM_NUMBER;
}

void define_check_settings(const Reader *reader, const Script *script)
{
    static const char *const type_names[] = {
        [MCAM_PARAM_NUMBER] = "a number", [MCAM_PARAM_BOOLEAN] = "a boolean", [MCAM_PARAM_CHOICE] = "a string"};
    for (const Option *option = options_for(script_source(script)->name.text); option && option->key; option++) {
        const Param *param = script_param(script, option->key);
        if (param && param->type != param_type_for(option)) {
            const Reader params = reader_at(reader, "params");
            const Reader field = reader_at(&params, option->key);
            reader_fail(&field, "must be %s, as in the stock script", type_names[param_type_for(option)]);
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
