#include "viewer/panels/widgets.h"

#include "viewer/list.h"

void command_button(const char *label, float width, bool active, ViewerCommand command, ViewerCommand *chosen)
{
    const bool pressed = ui_button(label, width, active);
    for (const Binding *binding = input_commands(); binding->help; binding++) {
        if (binding->command == command) {
            char key[64];
            char tip[160];
            binding_name(binding, key, sizeof key);
            snprintf(tip, sizeof tip, "%s   (%s)", binding->help, key);
            ui_tooltip(tip);
        }
    }
    if (pressed) {
        *chosen = command;
    }
}

bool mode_choice(const Catalogue *catalogue, const char *label, const char *none, NameText mode)
{
    if (!ui_begin_choice(label, mode[0] ? mode : none)) {
        return false;
    }
    const char *chosen = ui_option(none, !mode[0]) ? "" : NULL;
    for (size_t i = 0; i < arrlenu(catalogue->scripts); i++) {
        const ListedScript *script = &catalogue->scripts[i];
        if (script->kind == MCAM_SCRIPT_MODE) {
            chosen = ui_option(script->name, strcmp(script->name, mode) == 0) ? script->name : chosen;
            ui_tooltip(script->help);
        }
    }
    ui_end_choice();
    if (chosen) {
        SDL_strlcpy(mode, chosen, sizeof(NameText));
    }
    return chosen != NULL;
}

ShotLength shot_length(const ShotSpan *shot)
{
    ShotLength length;
    if (isinf(shot->time)) {
        snprintf(length.text, sizeof length.text, "until %s", shot->awaited);
    } else {
        snprintf(length.text, sizeof length.text, "%g s%s%s", shot->time, shot->awaited[0] ? ", or until " : "",
                 shot->awaited);
    }
    return length;
}

double shortest_decimal(float number)
{
    char text[32];
    snprintf(text, sizeof text, "%.6g", number);
    return strtod(text, NULL);
}

Colour colour_of_level(mcam_log_level level)
{
    static const Colour COLOURS[] = {COLOUR_TEXT, COLOUR_GOOD, COLOUR_WARNING, COLOUR_ERROR};
    return COLOURS[level];
}

Colour colour_of_camera(size_t index)
{
    return index == 0 ? COLOUR_ACCENT : COLOUR_WARNING;
}
