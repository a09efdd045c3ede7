/* The tab that lists the mods and turns them on and off. */
#include "viewer/app/list.h"
#include "viewer/app/runs.h"
#include "viewer/panels/ui.h"
#include "viewer/panels/workbench.h"

static const double TIMING_SECONDS = 0.5;
static const float INDENT = 30;

/* Works out each mod's time in a frame, over the last half second. */
static void time_mods(Viewer *viewer)
{
    ModTimes *times = &viewer->mod_times;
    times->frames++;
    if (clock_now() - times->since < TIMING_SECONDS) {
        return;
    }
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(viewer->runtime, i)); i++) {
        if (i == arrlenu(times->mods)) {
            arrput(times->mods, ((ModTime){mod->seconds, 0}));
        }
        ModTime *time = &times->mods[i];
        /* A reload starts a mod's count again. */
        time->per_frame = mod->seconds >= time->total ? (mod->seconds - time->total) / times->frames : time->per_frame;
        time->total = mod->seconds;
    }
    times->frames = 0;
    times->since = clock_now();
}

static void draw_mod(Viewer *viewer, const mcam_mod_info *mod, double seconds)
{
    Name name;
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
    if (switched && mcam_enable_mod(viewer->runtime, name, enabled) != MCAM_OK) {
        console_say(viewer->console, MCAM_LOG_WARNING, "%s", mcam_last_error(viewer->runtime));
    }
    viewer->console->scripts_changed |= switched;
}

void mods_draw(Viewer *viewer)
{
    time_mods(viewer);
    ui_begin_scroll("mods", 0);
    ui_heading("In load order");
    const ModTime *times = viewer->mod_times.mods;
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(viewer->runtime, i)); i++) {
        draw_mod(viewer, mod, i < arrlenu(times) ? times[i].per_frame : 0);
    }
    ui_heading("Open");
    ui_text(COLOUR_DIM, "Drop a mod, a level or a take on the window, or type its path.");
    ui_width(-1);
    if (ui_text_field("##path", "a path, then Enter", viewer->typed_path, sizeof viewer->typed_path) &&
        viewer->typed_path[0] && runs_open(viewer, viewer->typed_path)) {
        viewer->typed_path[0] = '\0';
    }
    if (viewer->def->mods_folder) {
        ui_text(COLOUR_DIM, "Mods in this folder load by themselves:");
        ui_code(COLOUR_TEXT, viewer->def->mods_folder);
    }
    ui_end_scroll(false);
}
