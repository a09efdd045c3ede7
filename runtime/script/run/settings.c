/* Reading the params of scripts/settings into the structs that a camera's C code works with. */
#include "camera/stages/stage.h"
#include "script/run/camera_scripts.h"

/* With no script, as when the stock file has been deleted, the last values stay. */
static void read_option(const CameraScripts *own, const Script *script, const Option *option, void *field)
{
    const Param *param = script ? script_param(script, option->key) : NULL;
    const mcam_value *value = param ? scripts_param_value(own->scripts, &own->set, script, param, NULL) : NULL;
    if (option->type == OPTION_STRING) {
        *(const char **)field = value ? value->as.string : "";
    } else if (option->type == OPTION_BOOLEAN) {
        *(bool *)field = value ? value->as.boolean : *(bool *)field;
    } else if (value) {
        const Adjusted adjusted = adjustments_for(&own->camera->commands, script, param);
        *(float *)field =
            glm_clamp((float)value->as.number * adjusted.factor + adjusted.sum.x, option->min, option->max);
    } else {
        *(float *)field = glm_clamp(*(float *)field, option->min, option->max);
    }
}

static void read_script(const CameraScripts *own, const char *name, const Option *options, void *settings)
{
    const Script *script = scripts_find(own->scripts, FILE_SETTINGS, name);
    for (const Option *option = options; option->key; option++) {
        read_option(own, script, option, (char *)settings + option->offset);
    }
}

static void read_all(const CameraScripts *own)
{
    Settings *settings = &own->camera->settings;
    read_script(own, "camera", camera_options, &settings->camera);
    read_script(own, "input", input_options, &settings->input);
    for (int i = 0; stages[i]; i++) {
        if (stages[i]->has_settings) {
            read_script(own, stages[i]->name, stages[i]->options, &settings->stages[i]);
        }
    }
    const Script *feel = scripts_find(own->scripts, FILE_SETTINGS, "feel");
    if (feel && feel->as.feelers.count > 0) {
        settings->feeler_count = feel->as.feelers.count;
        memcpy(settings->feelers, feel->as.feelers.items, feel->as.feelers.count * sizeof(Feeler));
    }
}

void camera_scripts_read_settings(CameraScripts *own)
{
    const Commands *commands = &own->camera->commands;
    bool is_adjusted = false;
    for (uint32_t i = 0; i < commands->adjustments.count; i++) {
        is_adjusted = is_adjusted || commands->adjustments.items[i].kind == FILE_SETTINGS;
    }
    if (own->params_version != own->scripts->params_version || is_adjusted || own->settings_are_adjusted) {
        own->params_version = own->scripts->params_version;
        own->settings_are_adjusted = is_adjusted;
        read_all(own);
    }
}
