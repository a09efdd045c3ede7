#include "viewer/input/input.h"

#include <stdio.h>

#include "viewer/input/input_names.h"
#include "viewer/list.h"

/* How far the arrows push the look stick. With the stock settings that is 60% of its full speed. */
static const double ARROW_PUSH = 0.8152;

#define KEY(name) SDL_SCANCODE_##name

static const Binding GAME_ACTIONS[] = {
    {"jump", "jump", .key = KEY(SPACE), .button = "a"},
    {"sprint", "sprint", .key = KEY(LSHIFT), .other_key = KEY(RSHIFT), .button = "leftstick"},
    {"crouch", "crouch", .key = KEY(C), .button = "b"},
    {"climb, or let go", "climb", .key = KEY(E), .button = "x"},
    {"aim", "aim", .mouse = SDL_BUTTON_RIGHT, .button = "lefttrigger"},
    {"fire", "fire", .mouse = SDL_BUTTON_LEFT, .button = "righttrigger"},
    {"die", "die", .key = KEY(K), .button = "dpdown"},
    {"respawn", "respawn", .key = KEY(R), .button = "dpup"},
};

static const Binding COMMANDS[] = {
    {"next mode", .command = COMMAND_NEXT_MODE, .key = KEY(M), .button = "dpright"},
    {"previous mode", .command = COMMAND_PREVIOUS_MODE, .key = KEY(N), .button = "dpleft"},
    {"free the mouse", .command = COMMAND_FREE_MOUSE, .key = KEY(ESCAPE)},
    {"this key list", .command = COMMAND_KEYS, .key = KEY(F1), .button = "back"},
    {"workbench", .command = COMMAND_WORKBENCH, .key = KEY(F2)},
    {"debug view", .command = COMMAND_DEBUG, .key = KEY(F3)},
    {"observer", .command = COMMAND_OBSERVER, .key = KEY(F4)},
    {"save the run as a take", .command = COMMAND_SAVE_TAKE, .key = KEY(F5)},
    {"frame rate", .command = COMMAND_FRAME_RATE, .key = KEY(F6)},
    {"next worst moment", .command = COMMAND_NEXT_MOMENT, .key = KEY(F7)},
    {"the grid, on what collides", .command = COMMAND_GRID, .key = KEY(F8)},
    {"place markers", .command = COMMAND_PLACE, .key = KEY(F9)},
    {"save this view as a camera", .command = COMMAND_SAVE_VIEW, .key = KEY(F10)},
    {"full screen", .command = COMMAND_FULL_SCREEN, .key = KEY(F11)},
    {"screenshot", .command = COMMAND_SCREENSHOT, .key = KEY(F12)},
    {"pause, or play", .command = COMMAND_PAUSE, .key = KEY(P), .button = "start"},
    {"step one frame back", .command = COMMAND_STEP_BACK, .key = KEY(COMMA)},
    {"step one frame forward", .command = COMMAND_STEP, .key = KEY(PERIOD)},
    {"replay slower", .command = COMMAND_SLOWER, .key = KEY(MINUS)},
    {"replay faster", .command = COMMAND_FASTER, .key = KEY(EQUALS)},
    {"back to the start", .command = COMMAND_REWIND, .key = KEY(HOME)},
    {"set the loop's start", .command = COMMAND_LOOP_START, .key = KEY(LEFTBRACKET)},
    {"set the loop's end", .command = COMMAND_LOOP_END, .key = KEY(RIGHTBRACKET)},
    {"loop, or stop looping", .command = COMMAND_LOOP, .key = KEY(L)},
    {"play on, or catch up with a game", .command = COMMAND_GO_LIVE, .key = KEY(RETURN)},
    {0},
};

static const SDL_Scancode STICK_KEYS[] = {KEY(W),  KEY(A),    KEY(S),    KEY(D),    KEY(LALT),
                                          KEY(UP), KEY(DOWN), KEY(LEFT), KEY(RIGHT)};

const Binding *input_commands(void)
{
    return COMMANDS;
}

static bool uses(const Binding *binding, SDL_Scancode key, const char *button)
{
    return (key && (binding->key == key || binding->other_key == key)) ||
           (button && binding->button && SDL_strcasecmp(binding->button, button) == 0);
}

static ViewerCommand command_for(SDL_Scancode key, const char *button)
{
    for (const Binding *binding = COMMANDS; binding->help; binding++) {
        if (uses(binding, key, button)) {
            return binding->command;
        }
    }
    return COMMAND_NONE;
}

/* Mods written for 1.0 may have these keys, so a mod that asks for one gets it. */
static bool is_lent(SDL_Scancode key)
{
    return key >= KEY(F8) && key <= KEY(F10);
}

static bool is_reserved(SDL_Scancode key, const char *button)
{
    bool reserved = !is_lent(key) && command_for(key, button) != COMMAND_NONE;
    for (size_t i = 0; i < COUNT_OF(STICK_KEYS); i++) {
        reserved |= key == STICK_KEYS[i];
    }
    for (size_t i = 0; i < COUNT_OF(GAME_ACTIONS); i++) {
        reserved |= uses(&GAME_ACTIONS[i], key, button);
    }
    return reserved;
}

InputFit input_judge_key(const char *name, Fault *fault)
{
    const SDL_Scancode key = SDL_GetScancodeFromName(name);
    if (key && is_reserved(key, NULL)) {
        fault_set(fault, "the viewer keeps the key '%s' for itself, and gives the action a digit", name);
        return INPUT_RESERVED;
    }
    if (key || name[0] == '\0') {
        return INPUT_FREE;
    }
    const char *names[SDL_NUM_SCANCODES];
    size_t count = 0;
    for (SDL_Scancode known = KEY(A); known < SDL_NUM_SCANCODES; known++) {
        names[count] = SDL_GetScancodeName(known);
        count += names[count][0] != '\0';
    }
    fault_set(fault, "there is no key '%s'", name);
    fault_suggest(fault, name, names, count);
    return INPUT_UNKNOWN;
}

InputFit input_judge_button(const char *name, Fault *fault)
{
    enum { TRIGGERS = 2 };
    const char *names[TRIGGERS + SDL_CONTROLLER_BUTTON_MAX] = {"lefttrigger", "righttrigger"};
    for (SDL_GameControllerButton button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++) {
        names[TRIGGERS + button] = SDL_GameControllerGetStringForButton(button);
    }
    if (is_reserved(KEY(UNKNOWN), name)) {
        fault_set(fault, "the viewer keeps the button '%s' for itself, and gives the action none", name);
        return INPUT_RESERVED;
    }
    bool is_known = name[0] == '\0';
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        is_known |= SDL_strcasecmp(name, names[i]) == 0;
    }
    if (is_known) {
        return INPUT_FREE;
    }
    fault_set(fault, "there is no button '%s'", name);
    fault_suggest(fault, name, names, COUNT_OF(names));
    return INPUT_UNKNOWN;
}

static bool is_taken(const Input *input, SDL_Scancode key, const char *button)
{
    bool taken = is_reserved(key, button);
    for (size_t i = 0; i < arrlenu(input->actions); i++) {
        taken |= uses(&input->actions[i].binding, key, button);
    }
    return taken;
}

static SDL_Scancode free_key(const Input *input, const char *wanted)
{
    const SDL_Scancode key = SDL_GetScancodeFromName(wanted);
    if (key && !is_taken(input, key, NULL)) {
        return key;
    }
    for (SDL_Scancode digit = KEY(1); digit <= KEY(0); digit++) {
        if (!is_taken(input, digit, NULL)) {
            return digit;
        }
    }
    return KEY(UNKNOWN);
}

static const BoundAction *find_action(const BoundAction *actions, const char *name)
{
    for (size_t i = 0; i < arrlenu(actions); i++) {
        if (strcmp(actions[i].binding.action, name) == 0) {
            return &actions[i];
        }
    }
    return NULL;
}

static void add_action(Input *input, Binding binding, const BoundAction *before)
{
    const BoundAction *same = find_action(before, binding.action);
    binding.help = must_copy(binding.help);
    binding.action = must_copy(binding.action);
    binding.button = must_copy(binding.button);
    arrput(input->actions, ((BoundAction){binding, same && same->held}));
}

static void free_actions(BoundAction *actions)
{
    for (size_t i = 0; i < arrlenu(actions); i++) {
        free((char *)actions[i].binding.help);
        free((char *)actions[i].binding.action);
        free((char *)actions[i].binding.button);
    }
    arrfree(actions);
}

/* Says so when an action did not get the key that it asked for, unless it had the same one before. */
static void report_other_key(Console *console, const mcam_action_info *info, SDL_Scancode key,
                             const BoundAction *before)
{
    const SDL_Scancode wanted = SDL_GetScancodeFromName(info->key);
    const BoundAction *same = find_action(before, info->name);
    if (info->key[0] == '\0' || (wanted && key == wanted) || (same && same->binding.key == key)) {
        return;
    }
    console_log(console, MCAM_LOG_WARNING, "the action '%s' has %s%s, since '%s' is %s", info->name,
                key ? "the key " : "no key", SDL_GetScancodeName(key), info->key, wanted ? "taken" : "no key's name");
}

void input_bind(Input *input, mcam_runtime *runtime, Console *console)
{
    BoundAction *before = input->actions;
    input->actions = NULL;
    for (size_t i = 0; i < COUNT_OF(GAME_ACTIONS); i++) {
        add_action(input, GAME_ACTIONS[i], before);
    }
    uint32_t count = 0;
    while (mcam_get_action(runtime, count)) {
        count++;
    }
    while (count > 0) {
        const mcam_action_info *info = mcam_get_action(runtime, --count);
        if (!find_action(input->actions, info->name)) {
            Fault unused;
            const bool has_button = info->button[0] && input_judge_button(info->button, &unused) == INPUT_FREE &&
                                    !is_taken(input, KEY(UNKNOWN), info->button);
            const Binding binding = {info->help[0] ? info->help : info->name, info->name,
                                     .key = free_key(input, info->key), .button = has_button ? info->button : NULL};
            report_other_key(console, info, binding.key, before);
            add_action(input, binding, before);
        }
    }
    free_actions(before);
}

void input_find_gamepads(void)
{
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void input_close(Input *input)
{
    free_actions(input->actions);
    if (input->gamepad) {
        SDL_GameControllerClose(input->gamepad);
    }
}

void input_capture(Input *input, bool captured)
{
    SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    input->captured = captured;
    input->mouse_down = 0;
}

static void choose_gamepad(Input *input)
{
    if (input->gamepad && !SDL_GameControllerGetAttached(input->gamepad)) {
        SDL_GameControllerClose(input->gamepad);
        input->gamepad = NULL;
    }
    for (int i = 0; !input->gamepad && i < SDL_NumJoysticks(); i++) {
        input->gamepad = SDL_GameControllerOpen(i);
    }
}

static ViewerCommand press_key(Input *input, const SDL_KeyboardEvent *event)
{
    const SDL_Scancode key = event->keysym.scancode;
    ViewerCommand command = command_for(key, NULL);
    for (size_t i = 0; i < arrlenu(input->actions); i++) {
        if (is_lent(key) && uses(&input->actions[i].binding, key, NULL) && !(event->keysym.mod & KMOD_CTRL)) {
            command = COMMAND_NONE;
        }
    }
    if (event->repeat) {
        return command == COMMAND_STEP || command == COMMAND_STEP_BACK ? command : COMMAND_NONE;
    }
    input->down[key] = input->tapped[key] = key != KEY(UNKNOWN);
    return command;
}

void input_handle_wheel(Input *input, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEWHEEL) {
        input->wheel += event->wheel.preciseY;
    }
}

static void handle_mouse(Input *input, const SDL_Event *event)
{
    input_handle_wheel(input, event);
    if (event->type == SDL_MOUSEMOTION) {
        input->mouse_right += (float)event->motion.xrel;
        input->mouse_up -= (float)event->motion.yrel;
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button <= SDL_BUTTON_X2) {
        input->mouse_down |= 1U << event->button.button;
        input->mouse_tapped |= 1U << event->button.button;
    } else if (event->type == SDL_MOUSEBUTTONUP && event->button.button <= SDL_BUTTON_X2) {
        input->mouse_down &= ~(1U << event->button.button);
    }
}

ViewerCommand input_handle(Input *input, const SDL_Event *event, bool typing)
{
    switch (event->type) {
    case SDL_KEYDOWN:
        return typing ? COMMAND_NONE : press_key(input, &event->key);
    case SDL_KEYUP:
        input->down[event->key.keysym.scancode] = false;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        input->buttons_tapped |= 1U << (event->cbutton.button % 32U);
        return command_for(KEY(UNKNOWN), SDL_GameControllerGetStringForButton(event->cbutton.button));
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        choose_gamepad(input);
        break;
    default:
        if (input->captured) {
            handle_mouse(input, event);
        }
    }
    return COMMAND_NONE;
}

static bool key_is_active(const Input *input, SDL_Scancode key)
{
    return input->down[key] || input->tapped[key];
}

static double axis_of(const Input *input, SDL_GameControllerAxis axis)
{
    return input->gamepad ? SDL_GameControllerGetAxis(input->gamepad, axis) / 32767.0 : 0;
}

static bool button_is_active(const Input *input, const char *name)
{
    if (!input->gamepad || !name) {
        return false;
    }
    const SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(name);
    if (button != SDL_CONTROLLER_BUTTON_INVALID) {
        return SDL_GameControllerGetButton(input->gamepad, button) || input->buttons_tapped >> (unsigned)button & 1U;
    }
    const SDL_GameControllerAxis trigger = SDL_GameControllerGetAxisFromString(name);
    return trigger != SDL_CONTROLLER_AXIS_INVALID && axis_of(input, trigger) > 0.3;
}

static bool is_active(const Input *input, const Binding *binding)
{
    return key_is_active(input, binding->key) || key_is_active(input, binding->other_key) ||
           (input->mouse_down | input->mouse_tapped) >> binding->mouse & 1U || button_is_active(input, binding->button);
}

typedef struct StickAxes {
    double right, up;
} StickAxes;

static double dead_zone_of(const Game *game)
{
    const mcam_param_info *param = NULL;
    for (uint32_t i = 0; (param = mcam_get_param(game_runtime(game), game_camera(game, 0), "settings/input", i)); i++) {
        if (strcmp(param->name, "dead_zone") == 0) {
            return param->value->as.number;
        }
    }
    return 0;
}

/* The library shapes only the look stick. This one gets the same round dead zone. */
static StickAxes read_move_stick(const Input *input, const Game *game)
{
    const StickAxes raw = {axis_of(input, SDL_CONTROLLER_AXIS_LEFTX), -axis_of(input, SDL_CONTROLLER_AXIS_LEFTY)};
    const double length = hypot(raw.right, raw.up);
    const double dead_zone = length > 0 ? dead_zone_of(game) : 0;
    if (fmin(length, 1) <= dead_zone) {
        return (StickAxes){0, 0};
    }
    const double scale = (fmin(length, 1) - dead_zone) / (1 - dead_zone) / length;
    return (StickAxes){raw.right * scale, raw.up * scale};
}

static double key_axis(const Input *input, SDL_Scancode less, SDL_Scancode more)
{
    return (double)key_is_active(input, more) - (double)key_is_active(input, less);
}

/* In degrees, as the take will hold it, so that a replay does not depend on the player's settings. */
static mcam_frame read_look(const Input *input, const Game *game, double seconds)
{
    const StickAxes keys = {key_axis(input, KEY(LEFT), KEY(RIGHT)), key_axis(input, KEY(DOWN), KEY(UP))};
    const double push = ARROW_PUSH / fmax(hypot(keys.right, keys.up), 1);
    mcam_frame frame = mcam_default_frame();
    frame.real_dt = seconds;
    frame.mouse_right = input->mouse_right;
    frame.mouse_up = input->mouse_up;
    frame.stick_right = (float)(keys.right * push + axis_of(input, SDL_CONTROLLER_AXIS_RIGHTX));
    frame.stick_up = (float)(keys.up * push - axis_of(input, SDL_CONTROLLER_AXIS_RIGHTY));
    mcam_resolve_look(game_runtime(game), game_camera(game, 0), &frame);
    return frame;
}

Sticks input_read(Input *input, const Game *game, Take *take, double seconds)
{
    if (input->wheel != 0) {
        take_cue(take, json_pack("{s:f}", "wheel", rounded(glm_clamp(input->wheel, -TAKE_MAX_WHEEL, TAKE_MAX_WHEEL))));
    }
    for (size_t i = 0; i < arrlenu(input->actions); i++) {
        BoundAction *action = &input->actions[i];
        if (is_active(input, &action->binding) != action->held) {
            action->held = !action->held;
            take_cue_action(take, action->binding.action, action->held);
        }
    }
    StickAxes move = read_move_stick(input, game);
    move.right += key_axis(input, KEY(A), KEY(D));
    move.up += key_axis(input, KEY(S), KEY(W));
    const double pace = (input->down[KEY(LALT)] ? 0.5 : 1) / fmax(hypot(move.right, move.up), 1);
    const mcam_frame look = read_look(input, game, seconds);
    const Sticks sticks = {
        .turn_left = look.look_yaw,
        .turn_up = look.look_pitch,
        .right = move.right * pace,
        .forward = move.up * pace,
    };
    input_discard(input);
    return sticks;
}

void input_discard(Input *input)
{
    memset(input->tapped, 0, sizeof input->tapped);
    input->mouse_tapped = input->buttons_tapped = 0;
    input->mouse_right = input->mouse_up = input->wheel = 0;
}

void input_reset_actions(Input *input)
{
    for (size_t i = 0; i < arrlenu(input->actions); i++) {
        input->actions[i].held = false;
    }
}

void input_release_actions(Input *input, Take *take)
{
    input_reset_actions(input);
    for (size_t i = 0; i < arrlenu(input->actions); i++) {
        take_cue_action(take, input->actions[i].binding.action, false);
    }
}

static const char *key_name(SDL_Scancode key)
{
    switch (key) {
    case KEY(LSHIFT):
        return "Shift";
    case KEY(RETURN):
        return "Enter";
    default:
        return SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    }
}

void binding_name(const Binding *binding, char *text, size_t size)
{
    if (binding->mouse) {
        snprintf(text, size, "%s mouse", binding->mouse == SDL_BUTTON_LEFT ? "Left" : "Right");
        return;
    }
    snprintf(text, size, "%s", key_name(binding->key));
}
