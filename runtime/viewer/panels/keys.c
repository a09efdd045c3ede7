#include "viewer/panels/keys.h"

#include "viewer/list.h"
#include "viewer/panels/ui.h"

static const float ROW = 19;
static const float PADDING = 18;
static const float TIGHTEST_ROW = 15;
static const float COLUMN_WIDTH = 440;
static const float KEY_WIDTH = 116;

/* One list that runs down two columns. */
typedef struct KeyList {
    Area column; /* the first */
    float row_height;
    size_t first_rows, drawn;
} KeyList;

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

static void draw_row(KeyList *list, const char *key, const char *help, const char *button)
{
    const bool is_second = list->drawn >= list->first_rows;
    const size_t row = list->drawn++ - (is_second ? list->first_rows : 0);
    const Spot pen = {list->column.x + (is_second ? list->column.width + 2 * PADDING : 0),
                      list->column.y + (float)row * list->row_height};
    const float button_start = list->column.width - ui_text_size(button).x;
    ui_draw_text(pen, COLOUR_ACCENT, key);
    ui_push_clip((Area){pen.x, pen.y, button_start - 6, ROW});
    ui_draw_text((Spot){pen.x + KEY_WIDTH, pen.y}, COLOUR_TEXT, help);
    ui_pop_clip();
    ui_draw_text((Spot){pen.x + button_start, pen.y}, COLOUR_DIM, button);
}

static void draw_binding(KeyList *list, const Binding *binding)
{
    char key[64];
    binding_name(binding, key, sizeof key);
    draw_row(list, key, binding->help, button_label(binding->button));
}

/* The game's keys and the viewer's get a column each, if there is room. If not, the columns are evened out. */
static KeyList draw_card(Area room, size_t game_count, size_t command_count)
{
    const float height = room.height - 2 * PADDING;
    const size_t longer = SDL_max(game_count, command_count);
    const bool fits = (float)longer * ROW <= height;
    const size_t rows = fits ? longer : (game_count + command_count + 1) / 2;
    const float row_height = fits ? ROW : glm_clamp(floorf(height / (float)rows), TIGHTEST_ROW, ROW);
    const float half = fminf(COLUMN_WIDTH, floorf(room.width / 2));
    Area card = {0, 0, 2 * half, (float)rows * row_height + 2 * PADDING};
    card.x = floorf((room.width - card.width) / 2);
    card.y = floorf(fmaxf(room.height - card.height, 0) / 2);
    const Area column = {card.x + PADDING, card.y + PADDING, half - 2 * PADDING, (float)rows * row_height};
    ui_draw_box(card, 8, colour_faded(COLOUR_PANEL, 0.94F));
    ui_draw_box((Area){card.x + half, column.y, 1, column.height}, 0, COLOUR_BORDER);
    return (KeyList){column, row_height, .first_rows = fits ? game_count : rows};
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
    KeyList list = draw_card(room, COUNT_OF(STICKS) + arrlenu(input->actions), command_count);
    for (size_t i = 0; i < COUNT_OF(STICKS); i++) {
        draw_row(&list, STICKS[i][0], STICKS[i][1], STICKS[i][2]);
    }
    for (size_t i = 0; i < arrlenu(input->actions); i++) {
        draw_binding(&list, &input->actions[i].binding);
    }
    for (size_t i = 0; i < command_count; i++) {
        draw_binding(&list, &input_commands()[i]);
    }
}
