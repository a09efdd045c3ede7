/* Preloaded into the viewer, to do what xdotool cannot: work a gamepad, and drop a file on the window. It obeys the
 * file that MOONCAM_HANDS names, and then removes it: "axis N VALUE", "button N VALUE" or "drop PATH". The order
 * "typing N" does nothing, and is taken only once SDL's text input is on (1) or off (0). */
#define _GNU_SOURCE
#include <SDL.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>

/* It is plugged in at its first use, with its triggers let go. */
static SDL_Joystick *gamepad(void)
{
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        if (SDL_JoystickIsVirtual(i)) {
            return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(i));
        }
    }
    SDL_Joystick *joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    return joystick;
}

static bool is_due(const char *order)
{
    return SDL_strncmp(order, "typing", 6) != 0 || (order[7] == '1') == SDL_IsTextInputActive();
}

static void obey(const char *order)
{
    char *rest = SDL_strchr(order, ' ') + 1;
    if (SDL_strncmp(order, "drop", 4) == 0) {
        SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(rest)}});
        return; // NOLINT(clang-analyzer-unix.Malloc): whoever takes the event frees its path
    }
    const int index = (int)SDL_strtol(rest, &rest, 10);
    const long value = SDL_strtol(rest, NULL, 10);
    if (SDL_strncmp(order, "axis", 4) == 0) {
        SDL_JoystickSetVirtualAxis(gamepad(), index, (Sint16)value);
    } else if (SDL_strncmp(order, "button", 6) == 0) {
        SDL_JoystickSetVirtualButton(gamepad(), index, (Uint8)value);
    }
}

void SDL_PumpEvents(void)
{
    void (*pump)(void) = NULL;
    *(void **)&pump = dlsym(RTLD_NEXT, "SDL_PumpEvents");
    const char *path = SDL_getenv("MOONCAM_HANDS");
    char *order = SDL_WasInit(SDL_INIT_GAMECONTROLLER) ? SDL_LoadFile(path, NULL) : NULL;
    if (order && is_due(order)) {
        remove(path);
        obey(order);
    }
    SDL_free(order);
    pump();
}
