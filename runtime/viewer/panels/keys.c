#include "viewer/panels/keys.h"

#include "viewer/list.h"
#include "viewer/panels/ui.h"

static const float ROW = 19;
static const float PADDING = 18;
static const float GAME_WIDTH = 470;
static const float COMMANDS_WIDTH = 370;

typedef struct KeyColumn {
    Spot pen;
    float key_width, width;
} KeyColumn;

/* SDL's names for a gamepad's parts, as its makers print them. */
static const char *button_label(const char *button)
{
    static const char *const LABELS[][2] = {
        {"a", "A"},
        {"b", "B"},
        {"x", "X"},
        {"y", "Y"},
        {"leftstick", "L3"},
        {"rightstick", "R3"},
        {"lefttrigger", "LT"},
        {"righttrigger", "RT"},
        {"leftshoulder", "LB"},
        {"rightshoulder", "RB"},
        {"dpup", "Pad up"},
        {"dpdown", "Pad down"},
        {"dpleft", "Pad left"},
        {"dpright", "Pad right"},
        {"back", "Back"},
        {"start", "Start"},
    };
    for (size_t i = 0; button && i < COUNT_OF(LABELS); i++) {
        if (strcmp(button, LABELS[i][0]) == 0) {
            return LABELS[i][1];
        }
    }
    return button ? button : "";
}

static void draw_row(KeyColumn *column, const char *key, const char *help, const char *button)
{
    const Spot pen = column->pen;
    const float button_start = column->width - ui_text_size(button).x;
    ui_draw_text(pen, COLOUR_ACCENT, key);
    ui_push_clip((Area){pen.x, pen.y, button_start - 6, ROW});
    ui_draw_text((Spot){pen.x + column->key_width, pen.y}, COLOUR_TEXT, help);
    ui_pop_clip();
    ui_draw_text((Spot){pen.x + button_start, pen.y}, COLOUR_DIM, button);
    column->pen.y += ROW;
}

static void draw_binding(KeyColumn *column, const Binding *binding)
{
    char key[64];
    binding_name(binding, key, sizeof key);
    draw_row(column, key, binding->help, button_label(binding->button));
}

void keys_draw(const Input *input, Area room)
{
    static const char *const STICKS[][3] = {
        {"W A S D", "move", "Left stick"},
        {"Alt", "walk", ""},
        {"Mouse, arrows", "look", "Right stick"},
        {"Wheel", "zoom", ""},
    };
    size_t command_count = 0;
    while (input_commands()[command_count].help) {
        command_count++;
    }
    const size_t rows = SDL_max(command_count, COUNT_OF(STICKS) + arrlenu(input->actions));
    Area card = {0, 0, GAME_WIDTH + COMMANDS_WIDTH + 2 * PADDING, (float)rows * ROW + 2 * PADDING};
    card.x = floorf(fmaxf(room.width - card.width, 0) / 2);
    card.y = floorf(fmaxf(room.height - card.height, 0) / 2);
    ui_draw_box(card, 8, colour_faded(COLOUR_PANEL, 0.94F));

    KeyColumn game = {{card.x + PADDING, card.y + PADDING}, 116, GAME_WIDTH - 2 * PADDING};
    for (size_t i = 0; i < COUNT_OF(STICKS); i++) {
        draw_row(&game, STICKS[i][0], STICKS[i][1], STICKS[i][2]);
    }
    for (size_t i = 0; i < arrlenu(input->actions); i++) {
        draw_binding(&game, &input->actions[i].binding);
    }
    KeyColumn commands = {{card.x + PADDING + GAME_WIDTH, card.y + PADDING}, 72, COMMANDS_WIDTH};
    ui_draw_box((Area){commands.pen.x - PADDING, commands.pen.y, 1, (float)rows * ROW}, 0, COLOUR_BORDER);
    for (size_t i = 0; i < command_count; i++) {
        draw_binding(&commands, &input_commands()[i]);
    }
}
