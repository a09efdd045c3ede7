/* The tab that turns a script's params into controls. */
#include <float.h>

#include "core/platform/disk.h"
#include "core/script_kind.h"
#include "sim/take/json.h"
#include "viewer/list.h"
#include "viewer/panels/tabs.h"

static const float NAME_WIDTH = 132;
static const float RESET_WIDTH = 22;
static const mcam_camera_id ALL_CAMERAS = {0};

/* A new value for a param, and the memory that it points to. */
typedef struct Edit {
    mcam_value value;
    mcam_value numbers[3];
    CurveValue curve;
    char choice[4 * MCAM_MAX_NAME];
} Edit;

/* To the digits that a control shows, and within the param's range. */
static double as_shown(float number, const mcam_param_info *param)
{
    return fmin(fmax(shortest_decimal(number), param->min), param->max);
}

static bool edit_number(const mcam_param_info *param, Edit *edit)
{
    float number = (float)param->value->as.number;
    const float low = (float)fmax(param->min, -FLT_MAX);
    const float high = (float)fmin(param->max, FLT_MAX);
    const bool bounded = param->max - param->min < 1e6;
    const bool changed = bounded ? ui_slider("##value", &number, low, high) : ui_drag("##value", &number, 1, low, high);
    ui_tooltip("Ctrl-click to type a value");
    edit->value = mcam_number(NULL, as_shown(number, param));
    return changed;
}

static bool edit_vector(const mcam_param_info *param, Edit *edit)
{
    const mcam_value *value = param->value;
    vec3s vector = value->type == MCAM_VECTOR ? vec3_from_public(value->as.vector) : glms_vec3_zero();
    for (uint32_t i = 0; value->type == MCAM_TABLE && i < 3 && i < value->as.table.count; i++) {
        vector.raw[i] = (float)value->as.table.entries[i].as.number;
    }
    const bool changed =
        ui_drag("##value", vector.raw, 3, (float)fmax(param->min, -FLT_MAX), (float)fmin(param->max, FLT_MAX));
    for (size_t i = 0; i < 3; i++) {
        edit->numbers[i] = mcam_number(NULL, as_shown(vector.raw[i], param));
    }
    edit->value = mcam_table(NULL, edit->numbers, 3);
    return changed;
}

static bool edit_choice(const mcam_param_info *param, Edit *edit)
{
    if (!ui_begin_choice("##value", param->value->as.string)) {
        return false;
    }
    bool changed = false;
    for (uint32_t i = 0; param->choices && i < param->choices->as.table.count; i++) {
        const char *choice = param->choices->as.table.entries[i].as.string;
        if (ui_option(choice, strcmp(choice, param->value->as.string) == 0)) {
            SDL_strlcpy(edit->choice, choice, sizeof edit->choice);
            edit->value = mcam_string(NULL, edit->choice);
            changed = true;
        }
    }
    ui_end_choice();
    return changed;
}

static bool edit_boolean(const mcam_param_info *param, Edit *edit)
{
    edit->value = mcam_boolean(NULL, param->value->as.boolean);
    return ui_checkbox("##value", &edit->value.as.boolean);
}

/* What a curve's x is now, where the viewer can know; else NaN. */
static float curve_input(const Game *game, const char *over)
{
    const Frame *frame = game_frame(game, 0);
    const vec3s velocity = game_player(game)->velocity;
    const struct {
        const char *name;
        float value;
    } inputs[] = {
        {"pitch", frame->view.look_pitch},
        {"yaw", frame->view.look_yaw},
        {"speed", glms_vec3_norm(vec3_flat(velocity))},
        {"distance", glms_vec3_distance(vec3_from_public(frame->view.eye), vec3_from_public(frame->view.pivot))},
    };
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        if (strcmp(over, inputs[i].name) == 0) {
            return inputs[i].value;
        }
    }
    return over[0] ? mcam_channel(game_runtime(game), game_camera(game, 0), over, NAN) : NAN;
}

/* Draws its name. True when the user asked for its default back. */
static bool draw_name(const mcam_param_info *param, const char *script)
{
    static const char *const SOURCES[] = {"", " Tuned.", " Given by --set, or by the game."};
    const bool is_default = param->source == MCAM_FROM_SCRIPT;
    const bool inherited = strcmp(param->owner, script) != 0;
    char tip[512];
    snprintf(tip, sizeof tip, "%s%s%s.%s%s%s", param->name, param->help[0] ? ": " : "", param->help,
             inherited ? " From " : "", inherited ? param->owner : "", SOURCES[param->source]);
    ui_label(is_default ? COLOUR_TEXT : COLOUR_WARNING, param->name, NAME_WIDTH - RESET_WIDTH - 8);
    ui_tooltip(tip);
    if (is_default) {
        return false;
    }
    ui_column(NAME_WIDTH - RESET_WIDTH - 4);
    const bool resets = ui_button("\u00D7", RESET_WIDTH, false);
    ui_tooltip("Go back to the default");
    return resets;
}

static bool edit_value(CurveEditor *curves, const mcam_param_info *param, float input, Edit *edit)
{
    if (param->type == MCAM_PARAM_CURVE) {
        const bool changed = curve_edit(curves, param, input, &edit->curve);
        edit->value = edit->curve.value;
        return changed;
    }
    ui_column(NAME_WIDTH);
    ui_width(-1);
    switch (param->type) {
    case MCAM_PARAM_NUMBER:
        return edit_number(param, edit);
    case MCAM_PARAM_BOOLEAN:
        return edit_boolean(param, edit);
    case MCAM_PARAM_CHOICE:
        return edit_choice(param, edit);
    default:
        return edit_vector(param, edit);
    }
}

/* A null value goes back to the default. A --set would hide the change, so it is withdrawn. */
static void tune(TuneTab *tab, Playtest *playtest, const char *script, const mcam_param_info *param,
                 const mcam_value *value)
{
    char key[PARAM_KEY_SIZE];
    snprintf(key, sizeof key, "%s.%s", script, param->name);
    if (param->source == MCAM_FROM_HOST) {
        game_keep_param(playtest->playback.game, key);
        mcam_set_param(playtest->runtime, ALL_CAMERAS, key, NULL);
    }
    if (mcam_tune_param(playtest->runtime, key, value) != MCAM_OK) {
        console_log(playtest->console, MCAM_LOG_WARNING, "%s", mcam_last_error(playtest->runtime));
        return;
    }
    tab->unsaved = true;
    playtest_note_change(playtest);
}

static bool game_sets(const GameLink *link, const char *script, const char *param)
{
    char key[PARAM_KEY_SIZE];
    snprintf(key, sizeof key, "%s.%s", script, param);
    return link && summary_has_param(&link->tail.summary, key);
}

static void draw_param(TuneTab *tab, Playtest *playtest, const ListedScript *script, uint32_t index)
{
    const mcam_param_info *param = mcam_get_param(playtest->runtime, ALL_CAMERAS, script->key, index);
    float input = NAN;
    if (param->type == MCAM_PARAM_CURVE) {
        NameText over;
        SDL_strlcpy(over, param->over, sizeof over);
        input = curve_input(playtest->playback.game, over);
        param = mcam_get_param(playtest->runtime, ALL_CAMERAS, script->key, index);
    }
    Edit edit;
    ui_push_id(param->name);
    const bool resets = draw_name(param, script->name);
    const bool changed = edit_value(&tab->curves, param, input, &edit);
    ui_pop_id();
    if (game_sets(playtest->link, script->key, param->name) || game_sets(playtest->link, param->owner, param->name)) {
        ui_text(COLOUR_WARNING, "The game sets this itself, so it changes only here.");
    }
    if (resets || changed) {
        tune(tab, playtest, script->key, param, resets ? NULL : &edit.value);
    }
}

/* Draws either the advanced params or the others. Curves are tall, and go last. */
static void draw_params(TuneTab *tab, Playtest *playtest, const ListedScript *script, bool advanced)
{
    for (int curves = 0; curves < 2; curves++) {
        const mcam_param_info *param = NULL;
        for (uint32_t i = 0; (param = mcam_get_param(playtest->runtime, ALL_CAMERAS, script->key, i)); i++) {
            if (param->advanced == advanced && (param->type == MCAM_PARAM_CURVE) == curves) {
                draw_param(tab, playtest, script, i);
            }
        }
    }
}

/* The heading counts the params under it that are not at their defaults, which would otherwise go unseen. */
static void draw_advanced_params(TuneTab *tab, Playtest *playtest, const ListedScript *script)
{
    unsigned count = 0;
    unsigned changed = 0;
    const mcam_param_info *param = NULL;
    for (uint32_t i = 0; (param = mcam_get_param(playtest->runtime, ALL_CAMERAS, script->key, i)); i++) {
        count += param->advanced;
        changed += param->advanced && param->source != MCAM_FROM_SCRIPT;
    }
    char label[64] = "Advanced###advanced";
    if (changed > 0) {
        snprintf(label, sizeof label, "Advanced (%u changed)###advanced", changed);
    }
    if (count > 0 && ui_fold(label)) {
        draw_params(tab, playtest, script, true);
    }
}

static const ListedScript *choose_script(TuneTab *tab, Playtest *playtest)
{
    const ListedScript *script = catalogue_find(&playtest->catalogue, tab->script);
    const bool follows = !script;
    /* The panel must not switch scripts in the middle of a drag. */
    if (!playtest->playback.seeking && !ui_is_dragging()) {
        const char *mode = game_frame(playtest->playback.game, 0)->view.mode;
        SDL_strlcpy(tab->running, mode ? mode : "", sizeof tab->running);
    }
    script = follows ? catalogue_find(&playtest->catalogue, tab->running) : script;
    char shown[SCRIPT_KEY_SIZE + 32];
    snprintf(shown, sizeof shown, "%s%s", script ? script->key : "", follows ? "   (the running mode)" : "");
    ui_width(-1);
    if (!ui_begin_choice("##script", shown)) {
        return script;
    }
    if (ui_option("the running mode", follows)) {
        tab->script[0] = '\0';
    }
    for (size_t i = 0; i < arrlenu(playtest->catalogue.scripts); i++) {
        const ListedScript *option = &playtest->catalogue.scripts[i];
        snprintf(shown, sizeof shown, "%s/%s", script_kinds[option->kind].plural, option->name);
        if (option->has_params && ui_option(shown, !follows && option == script)) {
            SDL_strlcpy(tab->script, option->key, sizeof tab->script);
        }
    }
    ui_end_choice();
    return script;
}

static bool can_hold_tuning(const mcam_mod_info *mod)
{
    return mod->loaded && disk_look(mod->path).kind == DISK_FOLDER;
}

/* The one that the user chose, or the watched game's, or else the last that is a folder, since its tuning wins. */
static void choose_mod(TuneTab *tab, Playtest *playtest, NameText chosen)
{
    const mcam_mod_info *mod = NULL;
    const char *wanted = !tab->mod[0] && playtest->link ? playtest->link->mod : tab->mod;
    bool found = false;
    chosen[0] = '\0';
    for (uint32_t i = 0; !found && (mod = mcam_get_mod(playtest->runtime, i)); i++) {
        if (can_hold_tuning(mod)) {
            SDL_strlcpy(chosen, mod->name, sizeof(NameText));
            found = strcmp(mod->name, wanted) == 0;
        }
    }
    ui_width(-1);
    if (ui_begin_choice("##mod", chosen[0] ? chosen : "no mod is a folder")) {
        for (uint32_t i = 0; (mod = mcam_get_mod(playtest->runtime, i)); i++) {
            if (can_hold_tuning(mod) && ui_option(mod->name, strcmp(mod->name, chosen) == 0)) {
                SDL_strlcpy(tab->mod, mod->name, sizeof tab->mod);
            }
        }
        ui_end_choice();
    }
}

static void draw_saving(TuneTab *tab, Playtest *playtest)
{
    ui_begin_disabled(!tab->unsaved);
    const bool reverts = ui_button("Revert", 0, false);
    ui_tooltip("Discard what was tuned since the last save");
    ui_same_line();
    const bool saves = ui_button("Save", 64, tab->unsaved);
    ui_tooltip("Write what was tuned to this mod's tuning.lua");
    ui_end_disabled();
    ui_same_line();
    ui_caption(COLOUR_DIM, "in");
    ui_same_line();
    NameText mod;
    choose_mod(tab, playtest, mod);
    if (reverts) {
        game_keep_param(playtest->playback.game, NULL);
        tab->unsaved = mcam_revert_tuning(playtest->runtime) != MCAM_OK;
        playtest_note_change(playtest);
    } else if (saves && !mod[0]) {
        console_log(playtest->console, MCAM_LOG_WARNING,
                    "tuning is saved in a mod's folder; 'mooncam new NAME' makes one");
    } else if (saves && mcam_save_tuning(playtest->runtime, mod) != MCAM_OK) {
        console_log(playtest->console, MCAM_LOG_WARNING, "%s", mcam_last_error(playtest->runtime));
    } else if (saves) {
        tab->unsaved = false;
        if (playtest->link) {
            playtest->link->has_changes = true;
        }
        console_log(playtest->console, MCAM_LOG_INFO, "saved the tuning in %s", mod);
    }
}

void tune_draw(TuneTab *tab, Playtest *playtest)
{
    if (playtest->link && playtest->link->obstacle.text[0]) {
        ui_text(COLOUR_WARNING, "Sliders do not reach the game: %s.", playtest->link->obstacle.text);
    }
    const ListedScript *script = choose_script(tab, playtest);
    ui_begin_scroll("params", UI_ROW);
    if (script) {
        ui_push_id(script->key);
        if (script->help[0] || !script->has_params) {
            ui_text(COLOUR_DIM, "%s", script->has_params ? script->help : "This script declares no params.");
        }
        draw_params(tab, playtest, script, false);
        draw_advanced_params(tab, playtest, script);
        ui_pop_id();
    }
    ui_end_scroll(false);
    draw_saving(tab, playtest);
}

void tune_report_unsaved(mcam_runtime *runtime, const Catalogue *catalogue)
{
    fputs("The tuning was not saved. It stood at:\n", stderr);
    for (size_t i = 0; i < arrlenu(catalogue->scripts); i++) {
        const char *script = catalogue->scripts[i].key;
        const mcam_param_info *param = NULL;
        for (uint32_t j = 0; (param = mcam_get_param(runtime, ALL_CAMERAS, script, j)); j++) {
            if (param->source == MCAM_FROM_TUNING) {
                json_t *value = plain_to_json(param->value);
                fprintf(stderr, "  %s.%s=", script, param->name);
                write_json(stderr, value);
                fputc('\n', stderr);
                json_decref(value);
            }
        }
    }
}
