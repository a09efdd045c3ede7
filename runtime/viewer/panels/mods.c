/* The tab that lists the mods and turns them on and off. */
#include "viewer/list.h"
#include "viewer/panels/tabs.h"

static const double TIMING_SECONDS = 0.5;
static const float INDENT = 30;

/* Works out each mod's time in a frame, over the last half second. */
static void time_mods(ModsTab *tab, mcam_runtime *runtime)
{
    tab->timed_frames++;
    if (platform_seconds() - tab->timed_since < TIMING_SECONDS) {
        return;
    }
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(runtime, i)); i++) {
        if (i == arrlenu(tab->times)) {
            arrput(tab->times, ((ModTime){mod->seconds, 0}));
        }
        ModTime *time = &tab->times[i];
        /* A reload starts a mod's count again. */
        time->per_frame =
            mod->seconds >= time->total ? (mod->seconds - time->total) / tab->timed_frames : time->per_frame;
        time->total = mod->seconds;
    }
    tab->timed_frames = 0;
    tab->timed_since = platform_seconds();
}

static void draw_mod(mcam_runtime *runtime, Console *console, const mcam_mod_info *mod, double seconds)
{
    NameText name;
    SDL_strlcpy(name, mod->name, sizeof name);
    bool enabled = mod->enabled;
    ui_push_id(mod->path);
    ui_begin_disabled(strcmp(name, "base") == 0);
    const bool switched = ui_checkbox("##on", &enabled);
    ui_end_disabled();
    ui_column(INDENT);
    ui_caption(mod->loaded ? COLOUR_TEXT : COLOUR_DIM, "%s  %s", name, mod->version);
    ui_tooltip(mod->path[0] ? mod->path : "built in");
    if (mod->loaded) {
        char cost[64];
        snprintf(cost, sizeof cost, "%.0f \u00B5s   %.0f KiB", seconds * 1e6, (double)mod->memory / 1024);
        ui_right(cost);
        ui_caption(COLOUR_DIM, "%s", cost);
        ui_tooltip("Time in its scripts in each frame, and its Lua memory");
    }
    if (mod->error && mod->enabled) {
        char *error = must_copy(mod->error);
        shorten_paths(error);
        ui_text(COLOUR_ERROR, "%s", error);
        free(error);
    }
    ui_pop_id();
    if (switched && mcam_enable_mod(runtime, name, enabled) != MCAM_OK) {
        console_log(console, MCAM_LOG_WARNING, "%s", mcam_last_error(runtime));
    }
    console->scripts_changed |= switched;
}

ViewerCommand mods_draw(ModsTab *tab, Playtest *playtest)
{
    mcam_runtime *runtime = playtest->runtime;
    time_mods(tab, runtime);
    ui_begin_scroll("mods", 0);
    ui_heading("In load order");
    const ModTime *times = tab->times;
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(runtime, i)); i++) {
        draw_mod(runtime, playtest->console, mod, i < arrlenu(times) ? times[i].per_frame : 0);
    }
    ui_heading("Open");
    ui_text(COLOUR_DIM, "Drop %s on the window, or type its path.",
            playtest->link ? "a mod" : "a mod, a level or a take");
    ui_width(-1);
    const bool opens = ui_text_field("##path", "a path, then Enter", tab->path, sizeof tab->path) && tab->path[0];
    if (tab->folder) {
        ui_text(COLOUR_DIM, "Mods in this folder load automatically:");
        ui_code(COLOUR_TEXT, tab->folder);
    }
    ui_end_scroll(false);
    return opens ? COMMAND_OPEN_PATH : COMMAND_NONE;
}
