#include "viewer/panels/widgets.h"

#include "core/value.h"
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

FittedText text_fitted(const char *text, float width)
{
    static const char ELLIPSIS[] = "\u2026";
    FittedText fitted;
    size_t length = SDL_min(strcspn(text, "\r\n"), sizeof fitted.text - sizeof ELLIPSIS);
    for (;;) {
        while (length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80U) {
            length--;
        }
        snprintf(fitted.text, sizeof fitted.text, "%.*s%s", (int)length, text, text[length] ? ELLIPSIS : "");
        const float taken = ui_text_size(fitted.text).x;
        if (taken <= width || length == 0) {
            return fitted;
        }
        length -= taken > 1.5F * width ? (length + 3) / 4 : 1;
    }
}

FittedText number_text(double number)
{
    FittedText shown;
    const double size = fabs(number);
    const int decimals = size < 10 ? 3 : size < 1000 ? 2 : 1;
    if (size < 0.0005 || (size < 1e15 && number == floor(number))) {
        snprintf(shown.text, sizeof shown.text, "%.0f", size < 0.0005 ? 0 : number);
    } else {
        snprintf(shown.text, sizeof shown.text, size < 1e7 ? "%.*f" : "%.*e", decimals, number);
    }
    return shown;
}

FittedText value_text(const mcam_value *value)
{
    FittedText shown = {"nil"};
    if (value->type == MCAM_NUMBER) {
        shown = number_text(value->as.number);
    } else if (value->type == MCAM_BOOLEAN) {
        snprintf(shown.text, sizeof shown.text, "%s", value->as.boolean ? "true" : "false");
    } else if (value->type == MCAM_STRING) {
        snprintf(shown.text, sizeof shown.text, value->as.string[0] == '<' ? "%.250s" : "\"%.250s\"", value->as.string);
    } else if (value->type == MCAM_VECTOR) {
        const mcam_vec3 vector = value->as.vector;
        snprintf(shown.text, sizeof shown.text, "%.5g, %.5g, %.5g", vector.x, vector.y, vector.z);
    } else if (value->type == MCAM_TABLE) {
        snprintf(shown.text, sizeof shown.text, value->as.table.count > 0 ? "{ %u }" : "{ }", value->as.table.count);
    }
    return shown;
}

FittedText place_text(const mcam_value *made)
{
    FittedText shown;
    const char *file = value_string(made, "file", "");
    const char *slash = strrchr(file, '/');
    snprintf(shown.text, sizeof shown.text, mcam_field(made, "line") ? "%s:%.0f" : "%s", slash ? slash + 1 : file,
             value_number(made, "line", 0));
    return shown;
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
