/* Declaring params, and checking values for them. */
#include <stdio.h>
#include <stdlib.h>

#include "script/define/define.h"

Param *script_param(const Script *script, const char *name)
{
    for (uint32_t i = 0; i < script->param_count; i++) {
        if (name_is(&script->params[i].name, name)) {
            return &script->params[i];
        }
    }
    return NULL;
}

const char *script_param_hint(const Script *script, const char *name, Suggestion *suggestion)
{
    suggestion_begin(suggestion, name);
    for (uint32_t i = 0; i < script->param_count; i++) {
        suggestion_offer(suggestion, script->params[i].name.text);
    }
    return suggestion_hint(suggestion);
}

static bool refuses_number(const Param *param, double number, char *problem)
{
    const double min = fmax(param->min, -MAX_MAGNITUDE);
    const double max = fmin(param->max, MAX_MAGNITUDE);
    /* Curves and vectors are floats by now, so a value at the very end of its range is compared as one too. */
    if (fabs(number) <= MAX_MAGNITUDE && (float)number >= (float)min && (float)number <= (float)max) {
        return false;
    }
    snprintf(problem, MESSAGE_CAPACITY, "must be from %g to %g (got %g)", min, max, number);
    return true;
}

static bool refuses_vector(const Param *param, vec3s vector, int axes, char *problem)
{
    for (int axis = 0; axis < axes; axis++) {
        if (refuses_number(param, vector.raw[axis], problem)) {
            return true;
        }
    }
    return false;
}

static bool refuses_curve(const Param *param, const mcam_value *value, char *problem)
{
    CurveKey keys[CURVE_MAX_KEYS];
    uint32_t count = 0;
    bool of_vectors = false;
    const char *fault = curve_from_value(value, keys, &count, &of_vectors);
    if (fault) {
        snprintf(problem, MESSAGE_CAPACITY, "%s", fault);
        return true;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (refuses_vector(param, keys[i].value, of_vectors ? 3 : 1, problem)) {
            return true;
        }
    }
    return false;
}

static bool refuses_choice(const Param *param, const mcam_value *value, char *problem)
{
    snprintf(problem, MESSAGE_CAPACITY, "must be one of");
    for (uint32_t i = 0; i < param->choices->as.table.count; i++) {
        const mcam_value *choice = &param->choices->as.table.entries[i];
        if (value_equal(choice, value)) {
            return false;
        }
        const size_t used = strlen(problem);
        snprintf(problem + used, MESSAGE_CAPACITY - used, "%s \"%s\"", i > 0 ? "," : "", choice->as.string);
    }
    return true;
}

static bool refuses_type(const mcam_value *value, mcam_value_type type, char *problem)
{
    snprintf(problem, MESSAGE_CAPACITY, "must be %s (got %s)", value_type_name(&(mcam_value){.type = type}),
             value_type_name(value));
    return value->type != type;
}

bool param_refuses(const Param *param, const mcam_value *value, char problem[MESSAGE_CAPACITY])
{
    vec3s vector;
    switch (param->type) {
    case MCAM_PARAM_NUMBER:
        return refuses_type(value, MCAM_NUMBER, problem) || refuses_number(param, value->as.number, problem);
    case MCAM_PARAM_BOOLEAN:
        return refuses_type(value, MCAM_BOOLEAN, problem);
    case MCAM_PARAM_CHOICE:
        return param->choices ? refuses_choice(param, value, problem) : refuses_type(value, MCAM_STRING, problem);
    case MCAM_PARAM_VECTOR:
        return vec3_from_value(value, &vector) ? refuses_vector(param, vector, 3, problem)
                                               : refuses_type(value, MCAM_VECTOR, problem);
    default:
        return refuses_curve(param, value, problem);
    }
}

static mcam_param_type type_of(const mcam_value *value)
{
    vec3s vector;
    switch (value->type) {
    case MCAM_BOOLEAN:
        return MCAM_PARAM_BOOLEAN;
    case MCAM_STRING:
        return MCAM_PARAM_CHOICE;
    case MCAM_NUMBER:
        return MCAM_PARAM_NUMBER;
    default:
        return vec3_from_value(value, &vector) ? MCAM_PARAM_VECTOR : MCAM_PARAM_CURVE;
    }
}

typedef struct Declaration {
    const mcam_value *default_value, *former_default, *min, *max, *choices, *help;
    const char *over;
    bool advanced;
} Declaration;

static Declaration read_declaration(const Reader *reader, const mcam_value *value, const Param *inherited)
{
    static const Option options[] = {
        {"default", OPTION_VALUE, offsetof(Declaration, default_value), 0, 0, NULL},
        OPTION(Declaration, former_default, OPTION_VALUE),
        OPTION(Declaration, min, OPTION_VALUE),
        OPTION(Declaration, max, OPTION_VALUE),
        OPTION(Declaration, choices, OPTION_VALUE),
        OPTION(Declaration, help, OPTION_VALUE),
        OPTION(Declaration, over, OPTION_STRING),
        OPTION(Declaration, advanced, OPTION_BOOLEAN),
        {0},
    };
    Declaration declared = {.advanced = inherited->is_advanced};
    const uint32_t count = value->type == MCAM_TABLE ? value->as.table.count : 0;
    if (count == 0 || !value->as.table.entries[count - 1].key) {
        declared.default_value = value;
        return declared;
    }
    reader_read(reader, value, options, &declared);
    if ((declared.min && declared.min->type != MCAM_NUMBER) || (declared.max && declared.max->type != MCAM_NUMBER)) {
        reader_fail(reader, "must have numbers for its min and max");
    }
    if (declared.help && declared.help->type != MCAM_STRING) {
        reader_fail(reader, "must have a string for its help");
    }
    if (declared.choices) {
        const Reader choices = reader_at(reader, "choices");
        reader_check_list(&choices, declared.choices);
        for (uint32_t i = 0; i < declared.choices->as.table.count; i++) {
            if (declared.choices->as.table.entries[i].type != MCAM_STRING) {
                reader_fail(&choices, "must be a list of strings");
            }
        }
    }
    return declared;
}

/* An inherited param keeps its type, since the parent's code reads it. */
static void declare(const Reader *reader, const Declaration *declared, Param *param, uint32_t level)
{
    if (!param->default_value && !declared->default_value) {
        reader_fail(reader, "needs a default");
    }
    if (!param->default_value) {
        param->type = declared->over ? MCAM_PARAM_CURVE : type_of(declared->default_value);
    }
    if (declared->default_value) {
        param->default_value = declared->default_value;
        param->former_default = declared->former_default;
        param->owner = level;
    }
    param->min = declared->min ? declared->min->as.number : param->min;
    param->max = declared->max ? declared->max->as.number : param->max;
    param->choices = declared->choices ? declared->choices : param->choices;
    param->help = declared->help ? declared->help->as.string : param->help;
    param->over = declared->over ? declared->over : param->over;
    param->is_advanced = declared->advanced;
    char problem[MESSAGE_CAPACITY];
    if (param_refuses(param, param->default_value, problem)) {
        reader_fail(reader, "%s", problem);
    }
}

/* A script with no code of its own can only mean its parent's params, so a near miss there is a slip. */
static void check_new_name(const Reader *reader, const char *name, const Script *script)
{
    const Reader field = reader_at(reader, name);
    if (strlen(name) > MCAM_MAX_NAME || strpbrk(name, ".=") || name[0] == '\0') {
        reader_fail(&field, "must have a name of 1 to %d bytes, with no '.' or '='", MCAM_MAX_NAME);
    }
    Suggestion suggestion;
    if (!script->adds_code && script_param_hint(script, name, &suggestion)[0]) {
        reader_fail_key(reader, name, &suggestion);
    }
}

void define_params(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    reader_check_fields(reader, value);
    const Script inherited = *script;
    if (inherited.param_count + value->as.table.count > MAX_PARAMS) {
        reader_fail(reader, "makes more than %d params", MAX_PARAMS);
    }
    script->params = mod_state_allocate(reader->lua, (inherited.param_count + value->as.table.count) * sizeof(Param));
    script->param_count = 0;
    uint32_t taken = 0;
    for (uint32_t i = 0; i < value->as.table.count; i++) {
        const mcam_value *entry = &value->as.table.entries[i];
        while (taken < inherited.param_count && strcmp(inherited.params[taken].name.text, entry->key) <= 0) {
            script->params[script->param_count++] = inherited.params[taken++];
        }
        if (!script_param(script, entry->key)) {
            check_new_name(reader, entry->key, &inherited);
            Param *added = &script->params[script->param_count++];
            *added = (Param){.help = "", .over = "", .min = -INFINITY, .max = INFINITY};
            name_set(&added->name, entry->key);
        }
        const Reader field = reader_at(reader, entry->key);
        Param *param = &script->params[script->param_count - 1];
        const Declaration declared = read_declaration(&field, entry, param);
        declare(&field, &declared, param, level);
    }
    while (taken < inherited.param_count) {
        script->params[script->param_count++] = inherited.params[taken++];
    }
}

static int compare_params(const void *a, const void *b)
{
    return strcmp(((const Param *)a)->name.text, ((const Param *)b)->name.text);
}

void define_add_missing_params(lua_State *lua, Script *script, const Script *other)
{
    Param *params = mod_state_allocate(lua, ((size_t)script->param_count + other->param_count) * sizeof(Param));
    uint32_t count = 0;
    for (; count < script->param_count; count++) {
        params[count] = script->params[count];
    }
    for (uint32_t i = 0; i < other->param_count; i++) {
        if (!script_param(script, other->params[i].name.text)) {
            params[count++] = other->params[i];
        }
    }
    qsort(params, count, sizeof *params, compare_params);
    script->params = params;
    script->param_count = count;
}
