/* Keyboard, mouse and gamepad: what is bound to what, and what the player is doing with them. */
#pragma once

#include <SDL.h>

#include "sim/game/game.h"
#include "viewer/model/console.h"

/* What a key asks of the viewer, as opposed to the game. */
typedef enum ViewerCommand {
    COMMAND_NONE,
    COMMAND_FREE_MOUSE,
    COMMAND_NEXT_MODE,
    COMMAND_PREVIOUS_MODE,
    COMMAND_KEYS,
    COMMAND_WORKBENCH,
    COMMAND_DEBUG,
    COMMAND_OBSERVER,
    COMMAND_GRID,
    COMMAND_SAVE_TAKE,
    COMMAND_PLACE,
    COMMAND_SAVE_VIEW,
    COMMAND_FRAME_RATE,
    COMMAND_FULL_SCREEN,
    COMMAND_SCREENSHOT,
    COMMAND_PAUSE,
    COMMAND_STEP_BACK,
    COMMAND_STEP,
    COMMAND_SLOWER,
    COMMAND_FASTER,
    COMMAND_REWIND,
    COMMAND_LOOP_START,
    COMMAND_LOOP_END,
    COMMAND_LOOP,
    COMMAND_NEXT_MOMENT,
    COMMAND_GO_LIVE,
    COMMAND_NEW_RUN,  /* these two have no key */
    COMMAND_OPEN_PATH /* the one typed in the Mods tab */
} ViewerCommand;

/* A key or button, and the action or command that it gives. */
typedef struct Binding {
    const char *help;
    const char *action; /* a name for takes, or null */
    ViewerCommand command;
    SDL_Scancode key, other_key;
    Uint8 mouse;        /* a button, or 0 */
    const char *button; /* SDL's name for a gamepad's button or trigger, or null */
} Binding;

typedef struct BoundAction {
    Binding binding; /* which owns its strings */
    bool held;       /* as last written to the take */
} BoundAction;

typedef struct Input {
    BoundAction *actions; /* an stb_ds array: the game's, then those that mods declare */
    SDL_GameController *gamepad;
    bool captured;                  /* the mouse turns the look */
    bool down[SDL_NUM_SCANCODES];   /* keys that the game has seen go down */
    bool tapped[SDL_NUM_SCANCODES]; /* since the last frame, even if they are up again */
    Uint32 mouse_down, mouse_tapped, buttons_tapped;
    float mouse_right, mouse_up, wheel; /* counts and notches since the last frame */
} Input;

/* The viewer's own keys, ending with an entry whose `help` is null. */
const Binding *input_commands(void);

/* Binds the actions of the loaded mods. One whose key the viewer or a later mod has taken gets a digit, and a
 * warning. Call it again when mods change. */
void input_bind(Input *input, mcam_runtime *runtime, Console *console);

/* Finding them can take a while, so call this after the first picture. Without any, the keys still work. */
void input_find_gamepads(void);
void input_close(Input *input);
void input_capture(Input *input, bool captured);

/* `typing` keeps keys from the game while a text field has them. */
ViewerCommand input_handle(Input *input, const SDL_Event *event, bool typing);

/* Zooms by a wheel event, and passes over any other. input_handle does so while the mouse is captured. */
void input_handle_wheel(Input *input, const SDL_Event *event);

/* Writes the wheel and the actions that changed into the take, and gives the stick input over the last `seconds`. */
Sticks input_read(Input *input, const Game *game, Take *take, double seconds);

/* Drops what the player did since the last frame, while a take is replaying. */
void input_discard(Input *input);

/* Marks every action as released, for a new take. */
void input_reset_actions(Input *input);

/* Releases every action in the take, for when live play starts partway through one. */
void input_release_actions(Input *input, Take *take);

/* The key or mouse button of a binding, as this keyboard labels it. */
void binding_name(const Binding *binding, char *text, size_t size);
