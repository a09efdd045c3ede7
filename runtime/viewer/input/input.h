/* Keyboard, mouse and gamepad: what is bound to what, and what the player is doing with them. */
#pragma once

#include <SDL.h>

#include "sim/game/game.h"

/* What a key asks of the viewer, as opposed to the game. */
typedef enum Order {
    ORDER_NONE,
    ORDER_FREE_MOUSE,
    ORDER_NEXT_MODE,
    ORDER_PREVIOUS_MODE,
    ORDER_KEYS,
    ORDER_WORKBENCH,
    ORDER_DEBUG,
    ORDER_OBSERVER,
    ORDER_SAVE_TAKE,
    ORDER_FRAME_RATE,
    ORDER_FULL_SCREEN,
    ORDER_SCREENSHOT,
    ORDER_PAUSE,
    ORDER_STEP_BACK,
    ORDER_STEP,
    ORDER_SLOWER,
    ORDER_FASTER,
    ORDER_REWIND,
    ORDER_LOOP_START,
    ORDER_LOOP_END,
    ORDER_LOOP,
    ORDER_NEXT_MOMENT,
    ORDER_GO_LIVE
} Order;

/* A key or button, and the action or order that it gives. */
typedef struct Binding {
    const char *help;
    const char *action; /* a name for takes, or null */
    Order order;
    SDL_Scancode key, other_key;
    Uint8 mouse;        /* a button, or 0 */
    const char *button; /* SDL's name for a gamepad's button or trigger, or null */
} Binding;

typedef struct BoundAction {
    Binding binding; /* which owns its strings */
    bool held;       /* as the take has it */
} BoundAction;

typedef struct Input {
    BoundAction *actions; /* an stb_ds array: the game's, then those that mods declare */
    SDL_GameController *gamepad;
    bool captured;                  /* the mouse turns the look */
    bool down[SDL_NUM_SCANCODES];   /* keys that the game has seen go down */
    bool tapped[SDL_NUM_SCANCODES]; /* since the last frame, even if they are up again */
    Uint32 mouse_down, mouse_tapped, buttons_tapped;
    double turn_left, turn_up; /* degrees from the mouse, since the last frame */
} Input;

/* The viewer's own keys, ending with one that has no help. */
const Binding *input_orders(void);

/* Binds the actions of the loaded mods. One whose key the viewer or a later mod has taken gets a digit. Call it again
 * when mods change. */
void input_bind(Input *input, mcam_runtime *runtime);

/* Finding them can take a while, so call this after the first picture. Without any, the keys still work. */
void input_find_gamepads(void);
void input_close(Input *input);
void input_capture(Input *input, bool captured);

/* `typing` keeps keys from the game while a text field has them. */
Order input_handle(Input *input, const SDL_Event *event, bool typing);

/* Cues the actions that changed in the take, and gives the sticks over the last `seconds`. */
Sticks input_read(Input *input, Take *take, double seconds);

/* Drops what the player did since the last frame, while a take is replaying. */
void input_ignore(Input *input);

/* Takes every action to be released, as it is in a new take. */
void input_forget(Input *input);

/* Releases every action in the take, for when live play starts partway through one. */
void input_let_go(Input *input, Take *take);

/* The key or mouse button of a binding, as this keyboard labels it. */
void binding_name(const Binding *binding, char *text, size_t size);
