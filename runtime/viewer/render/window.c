#include "viewer/render/window.h"

#include <epoxy/gl.h>

static bool driver_is(const char *name)
{
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

/* With no display SDL falls back in silence to a driver that shows nothing, which serves only when asked for. */
static bool start_video(bool hidden)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1"); /* sizes are then in points, as on macOS and Wayland */
#ifdef __linux__
    /* Asking Wayland where it cannot be prints a complaint. */
    if (!SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("XDG_RUNTIME_DIR")) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm,offscreen");
    }
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    if (!hidden && !SDL_getenv("SDL_VIDEODRIVER") && (driver_is("offscreen") || driver_is("dummy"))) {
        SDL_SetError("there is no display");
        return false;
    }
    return true;
}

static bool open_context(Window *window, int width, int height, bool hidden)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    const Uint32 flags =
        SDL_WINDOW_OPENGL | (hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->handle = SDL_CreateWindow("mooncam", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, flags);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context) {
        char cause[256];
        SDL_strlcpy(cause, SDL_GetError(), sizeof cause);
        SDL_SetError("there is no OpenGL 3.3 (%s)", cause);
    }
    return window->context != NULL;
}

static bool is_software_renderer(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name && (SDL_strstr(name, "llvmpipe") || SDL_strstr(name, "softpipe") || SDL_strstr(name, "SwiftShader"));
}

/* X11 counts a window in pixels and leaves scaling to the program. The desktop's scale decides, or the screen. */
static float x11_density(const Window *window)
{
    const char *desktop_scale = SDL_getenv("GDK_SCALE");
    if (desktop_scale) {
        return (float)SDL_clamp(SDL_atoi(desktop_scale), 1, 4);
    }
    float dots_per_inch = 0;
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window->handle), NULL, &dots_per_inch, NULL);
    return dots_per_inch >= 180 ? 2.0F : 1.0F;
}

static float density_of(const Window *window)
{
    int width = 0;
    SDL_GetWindowSize(window->handle, &width, NULL);
    return driver_is("x11") ? x11_density(window) : (float)window->width / (float)SDL_max(width, 1);
}

/* Then its title bar is off the screen, as with 720 points on a 1080-pixel laptop at 150%. */
static bool fills_desktop(const Window *window)
{
    SDL_Rect room;
    return SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window->handle), &room) == 0 &&
           window->size.y >= (float)room.h;
}

bool window_open(Window *window, int width, int height, bool hidden)
{
    *window = (Window){.width = width, .height = height, .density = 1, .size = {(float)width, (float)height}};
    if (!start_video(hidden) || !open_context(window, width, height, hidden)) {
        char cause[320];
        SDL_strlcpy(cause, SDL_GetError(), sizeof cause);
        window_close(window);
        SDL_SetError("%s", cause);
        return false;
    }
    window->software = is_software_renderer();
    if (!hidden) {
        SDL_GL_SetSwapInterval(1);
        window_measure(window);
        if (driver_is("x11") && window->density > 1) {
            SDL_SetWindowSize(window->handle, width * (int)window->density, height * (int)window->density);
            SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
            window_measure(window);
        }
        if (driver_is("windows") && window->density > 1 && fills_desktop(window)) {
            SDL_MaximizeWindow(window->handle);
            window_measure(window);
        }
    }
    return true;
}

void window_close(Window *window)
{
    if (window->context) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->handle) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
    *window = (Window){0};
}

void window_measure(Window *window)
{
    SDL_GL_GetDrawableSize(window->handle, &window->width, &window->height);
    window->width = SDL_max(window->width, 1);
    window->height = SDL_max(window->height, 1);
    window->density = density_of(window);
    window->size = (Spot){(float)window->width / window->density, (float)window->height / window->density};
}

Spot window_spot(const Window *window, int x, int y)
{
    int width = 0;
    SDL_GetWindowSize(window->handle, &width, NULL);
    const float points_per_unit = window->size.x / (float)SDL_max(width, 1);
    return (Spot){(float)x * points_per_unit, (float)y * points_per_unit};
}

int window_refresh_rate(const Window *window)
{
    SDL_DisplayMode mode;
    const bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0;
    return known && mode.refresh_rate > 61 ? mode.refresh_rate : 60;
}
