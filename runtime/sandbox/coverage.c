/* Telling the owner which lines run. */
#include "sandbox/internal.h"

/* A call for each line can make a script many times slower, which must not put it over its time limit. */
#define WATCHED_TIME_FACTOR 16

static void on_watched_hook(lua_State *lua, lua_Debug *event)
{
    const LineWatcher *watcher = &sandbox_state(lua)->line_watcher;
    if (event->event != LUA_HOOKLINE) {
        sandbox_on_hook(lua, event);
    } else if (lua_getinfo(lua, "S", event) && event->source[0] == '@') {
        watcher->ran(watcher->user, event->source + 1, (uint32_t)event->currentline);
    }
}

void sandbox_watch_lines(Sandbox *sandbox, LineWatcher watcher)
{
    SandboxState *state = (SandboxState *)sandbox;
    if (watcher.ran && !state->line_watcher.ran) {
        state->limits.seconds *= WATCHED_TIME_FACTOR;
    } else if (!watcher.ran && state->line_watcher.ran) {
        state->limits.seconds /= WATCHED_TIME_FACTOR;
    }
    state->hook = watcher.ran ? on_watched_hook : sandbox_on_hook;
    state->hook_mask = watcher.ran ? state->hook_mask | LUA_MASKLINE : state->hook_mask & ~LUA_MASKLINE;
    state->line_watcher = watcher;
}
