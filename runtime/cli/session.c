#include "cli/session.h"

#include <stdlib.h>
#include <string.h>

#include "cli/folders.h"
#include "core/platform/disk.h"
#include "sim/skeleton/cast.h"
#include "sim/take/capture_log.h"
#include "sim/take/recording.h"

#define DEFAULT_ASPECT (16.0 / 9.0)
/* About how long a camera takes to make up for a memory that it lacked. */
#define SETTLING_SECONDS 1.0

mcam_runtime *create_command_runtime(bool reload, mcam_log_fn *log, void *user, Fault *fault)
{
    char *stock = stock_scripts_folder();
    mcam_runtime_def def = mcam_default_runtime_def();
    def.log = log;
    def.log_user = user;
    def.reload = reload;
    def.base_path = stock;
    mcam_runtime *runtime = NULL;
    if (mcam_create_runtime(&def, &runtime) != MCAM_OK) {
        fault_set(fault, "mooncam cannot start");
    }
    free(stock);
    return runtime;
}

mcam_status add_flagged_mods(mcam_runtime *runtime, const char *mods_folder, const Arguments *arguments)
{
    mcam_status status = mods_folder ? mcam_add_mods_folder(runtime, mods_folder) : MCAM_OK;
    const char *path = NULL;
    for (int i = 0; status == MCAM_OK && (path = arguments_nth(arguments, "--mod", i)); i++) {
        status = mcam_add_mod(runtime, path);
    }
    return status;
}

static void write_log(void *user, mcam_log_level level, const char *message)
{
    Session *session = user;
    session->errors += level == MCAM_LOG_ERROR;
    if (session->listen) {
        session->listen(session->listen_user, level, message);
    } else {
        fprintf(stderr, "%s\n", message);
    }
}

/* The cause is already in the log. */
static bool were_mods_read(Session *session, Fault *fault)
{
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; (mod = mcam_get_mod(session->runtime, i)); i++) {
        if (!mod->loaded && mod->digest == 0) {
            return fault_at(fault, mod->path, 0, "this mod cannot be read");
        }
    }
    return true;
}

/* A bad file in the user's mods folder does not keep the viewer from starting. */
static bool add_mods(Session *session, Fault *fault)
{
    if (add_flagged_mods(session->runtime, session->mods_folder, session->arguments) != MCAM_OK) {
        return fault_set(fault, "%s", library_error(session->runtime));
    }
    return session->mods_folder || were_mods_read(session, fault);
}

/* A number, true or false, a list in Lua's braces or JSON's brackets or with only its commas, or else a word. The
 * result is null for a word. */
static bool parse_value(mcam_runtime *runtime, const char *text, const mcam_value **result, Fault *fault)
{
    char *end = NULL;
    strtod(text, &end);
    const bool is_numeric = end != text && strchr("+-.0123456789", text[0]) && (*end == '\0' || *end == ',');
    if (!is_numeric && text[0] != '{' && text[0] != '[' && strcmp(text, "true") != 0 && strcmp(text, "false") != 0) {
        return true;
    }
    const char *comma = is_numeric ? strchr(text, ',') : NULL;
    if (comma && !strchr(comma + 1, ',')) {
        return fault_set(fault, "write numbers with a decimal point, not a comma");
    }
    char *source = must_format(comma ? "return {%s}" : "return %s", text + (text[0] == '+'));
    for (char *bracket = strpbrk(source, "[]"); text[0] == '[' && bracket; bracket = strpbrk(bracket, "[]")) {
        *bracket = *bracket == '[' ? '{' : '}';
    }
    const mcam_status status = mcam_parse_data(runtime, "the value", source, strlen(source), result);
    free(source);
    return status == MCAM_OK || fault_set(fault, "%s", library_error(runtime));
}

/* Applies one SCRIPT.PARAM=VALUE to all cameras. */
static bool set_param(Session *session, const char *assignment, Fault *fault)
{
    const char *equals = strchr(assignment, '=');
    if (!equals || equals[1] == '\0') {
        return fault_set(fault, "--set %s: expected SCRIPT.PARAM=VALUE, such as third_person.fov=60", assignment);
    }
    char *name = must_copy(assignment);
    name[equals - assignment] = '\0';
    const mcam_value word = mcam_string(NULL, equals + 1);
    const mcam_value *parsed = NULL;
    Fault cause;
    const bool set = parse_value(session->runtime, equals + 1, &parsed, &cause) &&
                     (mcam_set_param(session->runtime, (mcam_camera_id){0}, name, parsed ? parsed : &word) == MCAM_OK ||
                      fault_set(&cause, "%s", library_error(session->runtime)));
    mcam_free_value(session->runtime, parsed);
    free(name);
    return set || fault_set(fault, "--set %s: %s", assignment, cause.text);
}

bool session_apply_flags(Session *session, Fault *fault)
{
    bool applied = add_mods(session, fault) && claim_mods(&session->claims, session->runtime, fault);
    const char *assignment = NULL;
    for (int i = 0; applied && (assignment = arguments_nth(session->arguments, "--set", i)); i++) {
        applied = set_param(session, assignment, fault);
    }
    session->defers_flags = false;
    return applied;
}

bool session_open(Session *session, const Arguments *arguments, bool reload, Fault *fault)
{
    session->arguments = arguments;
    session->runtime = create_command_runtime(reload, write_log, session, fault);
    const bool opened = session->runtime && (session->defers_flags || session_apply_flags(session, fault));
    if (!opened) {
        session_close(session);
    }
    return opened;
}

void session_close(Session *session)
{
    mcam_destroy_runtime(session->runtime);
    session->runtime = NULL;
    claims_free(&session->claims);
}

static void warn(Session *session, const Fault *warning)
{
    write_log(session, MCAM_LOG_WARNING, warning->text);
}

/* A name that a take is refused for may belong to a mod that it was recorded with. */
static void explain_refusal(Session *session, const char *path, Fault *fault)
{
    Fault difference;
    Take *take = disk_look(path).kind == DISK_FILE ? take_open(path, TAKE_STREAMED, NULL, &difference) : NULL;
    if (take && take_scripts_differ(take, session->runtime, &difference)) {
        const Fault cause = *fault;
        fault_set(fault, "%s\nThe scripts differ from those that it was recorded with: %s", cause.text,
                  difference.text);
    }
    take_destroy(take);
}

Take *session_open_take(Session *session, const char *path, TakeStorage storage, Fault *fault)
{
    if (!claim_take(&session->claims, strcmp(path, "-") == 0 ? DISK_STDIN : path, fault)) {
        return NULL;
    }
    Take *take = take_open(path, storage, session->runtime, fault);
    Fault difference;
    if (!take && strcmp(path, "-") != 0) {
        explain_refusal(session, path, fault);
    } else if (take && take_scripts_differ(take, session->runtime, &difference)) {
        Fault warning;
        fault_at(&warning, path, 0, "the scripts differ from those that it was recorded with: %s", difference.text);
        warn(session, &warning);
    }
    return take;
}

static void replace_text(char **text, const char *with)
{
    if (with) {
        free(*text);
        *text = must_copy(with);
    }
}

bool session_game_def(Session *session, Take *take, GameDef *def, Fault *fault)
{
    const Arguments *arguments = session->arguments;
    TakeHeader *header = &take->header;
    double scale = header->scale;
    double aspect = header->aspect;
    if (!arguments_number(arguments, "--scale", LEVEL_MIN_SCALE, LEVEL_MAX_SCALE, &scale, fault) ||
        !arguments_number(arguments, "--aspect", TAKE_MIN_ASPECT, TAKE_MAX_ASPECT, &aspect, fault)) {
        return false;
    }
    header->scale = (float)scale;
    header->aspect = (float)aspect;
    if (arguments_text(arguments, "--aspect")) {
        take_drop_cues(take, "aspect");
    }
    header->z_up = header->z_up || arguments_text(arguments, "--z-up");
    replace_text(&header->level, arguments_text(arguments, "--level"));
    replace_text(&header->character, arguments_text(arguments, "--character"));
    replace_text(&header->mode, arguments_text(arguments, "--mode"));
    *def = (GameDef){.runtime = session->runtime,
                     .take = take,
                     .level = take_level(header),
                     .mode = header->mode,
                     .keeps_mode = take->path && arguments_text(arguments, "--mode"),
                     .aspect = (float)(aspect > 0 ? aspect : DEFAULT_ASPECT)};
    return true;
}

void session_warn_of_level(Session *session, const Level *level)
{
    if (level->source.use == LEVEL_MARKERS_ALONE && arguments_text(session->arguments, "--level")) {
        write_log(session, MCAM_LOG_INFO,
                  "the capture has its game's own bodies, so --level gives only its markers and its look");
    }
    for (uint32_t i = 0; cast_note(level->cast, i); i++) {
        write_log(session, MCAM_LOG_INFO, printable(cast_note(level->cast, i)).text);
    }
    for (uint32_t i = 0; i < level->warnings.count; i++) {
        write_log(session, MCAM_LOG_WARNING, level->warnings.items[i]);
    }
}

Game *session_create_game(Session *session, const GameDef *def, Fault *fault)
{
    Game *game = game_create(def, fault);
    if (game && !claim_level(&session->claims, game_level(game), fault)) {
        game_destroy(game);
        return NULL;
    }
    if (game) {
        session_warn_of_level(session, game_level(game));
    }
    return game;
}

void session_note_frame(Session *session, const Frame *frame)
{
    for (uint32_t i = 0; i < frame->event_count; i++) {
        const char *type = event_type(&frame->events[i]);
        const mcam_value *message = mcam_field(&frame->events[i], "message");
        session->errors += strcmp(type, "script_error") == 0;
        if (strcmp(type, "cue_error") == 0 && message && message->type == MCAM_STRING) {
            Fault error;
            fault_set(&error, "at %.3f s of the take: %s", frame->time, message->as.string);
            write_log(session, MCAM_LOG_ERROR, error.text);
        }
    }
}

static const char *departure_cause(const Session *session, const Take *take, const Pace *pace)
{
    const Arguments *arguments = session->arguments;
    const Level *level = game_level(pace->game);
    Fault difference;
    if (arguments_text(arguments, "--mode") || arguments_text(arguments, "--set") ||
        arguments_text(arguments, "--aspect")) {
        return "--mode, --set or --aspect changes the camera";
    }
    if (take_scripts_differ(take, session->runtime, &difference)) {
        return "the mods differ from the game's";
    }
    const bool is_at_once = pace->departure.first_time <= take->capture->frames.items[0].time;
    const bool is_worst_at_once = pace->departure.worst_time < SETTLING_SECONDS;
    const bool stands_in = level->source.use == LEVEL_WITHOUT_NPCS;
    if (json_object_get(take->header.capture, "from") || (is_at_once && (!stands_in || is_worst_at_once))) {
        return "the capture started late, without what its camera remembered";
    }
    if (stands_in) {
        return level->endless ? "an endless floor stands in for the game's collision"
                              : "the level stands in for the game's collision, and differs from it";
    }
    if (take->capture->mod_lists > 1) {
        return "the game's mods changed while it ran";
    }
    return level->marker_count > 0 ? "the level has markers that the game had not"
                                   : "the capture started late, or a script keeps something outside its state";
}

void session_note_departure(Session *session, const Take *take, const Pace *pace)
{
    const Departure *departure = &pace->departure;
    if (departure->first_distance > 0) {
        Fault note;
        fault_at(
            &note, take->path, 0,
            "the replay departs from the game's own eye at %.3f s, and most at %.3f s, by %.3f m; likely cause: %s",
            departure->first_time, departure->worst_time, departure->worst_distance,
            departure_cause(session, take, pace));
        warn(session, &note);
    }
}

bool arguments_fps(const Arguments *arguments, double *fps, Fault *fault)
{
    const char *text = arguments_text(arguments, "--fps");
    if (text && strcmp(text, "game") == 0) {
        *fps = PACE_OWN_FRAMES;
        return true;
    }
    return arguments_number(arguments, "--fps", SESSION_MIN_FPS, SESSION_MAX_FPS, fps, fault);
}

int session_status(const Session *session)
{
    return session->errors > 0 ? STATUS_FAILED : STATUS_OK;
}
