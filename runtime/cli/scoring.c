#include "cli/scoring.h"

#include <stdlib.h>
#include <string.h>

#include "core/platform/platform.h"

#define DEFAULT_WORST 5
#define MAX_WORST 1e6

/* Seconds. Short work shows no progress, and a log gets fewer lines than a terminal, where they replace each other. */
#define PROGRESS_DELAY 1.0
#define TERMINAL_PROGRESS_PERIOD 0.2
#define LOG_PROGRESS_PERIOD 5.0

static bool read_limit(const char *flag, const char *text, double limits[METRIC_COUNT_WITH_TAG], Fault *fault)
{
    const char *equals = strchr(text, '=');
    char *end = NULL;
    const double limit = equals ? strtod(equals + 1, &end) : 0;
    if (!equals || end == equals + 1 || *end != '\0' || !isfinite(limit) || limit < 0) {
        return fault_set(fault, "%s %s: expected FIGURE=N with a number of 0 or more, such as pops_per_min=0.5", flag,
                         text);
    }
    char key[64];
    snprintf(key, sizeof key, "%.*s", (int)(equals - text), text);
    const char *keys[METRIC_COUNT_WITH_TAG];
    for (ScoreMetric metric = 0; metric < METRIC_COUNT_WITH_TAG; metric++) {
        keys[metric] = score_metric_info(metric)->key;
        if (strcmp(key, keys[metric]) == 0) {
            limits[metric] = limit;
            return true;
        }
    }
    fault_set(fault, "%s %s: there is no metric '%s'", flag, text, key);
    return fault_suggest(fault, key, keys, METRIC_COUNT_WITH_TAG);
}

static bool read_limits(const Arguments *arguments, const char *flag, double none, double limits[METRIC_COUNT_WITH_TAG],
                        Fault *fault)
{
    for (ScoreMetric metric = 0; metric < METRIC_COUNT_WITH_TAG; metric++) {
        limits[metric] = none;
    }
    const char *text = NULL;
    for (int i = 0; (text = arguments_nth(arguments, flag, i)); i++) {
        if (!read_limit(flag, text, limits, fault)) {
            return false;
        }
    }
    return true;
}

static bool read_tag(Scorecard *card, const Arguments *arguments, Fault *fault)
{
    card->tag = arguments_text(arguments, "--tag");
    for (ScoreMetric metric = scorecard_metric_count(card); metric < METRIC_COUNT_WITH_TAG; metric++) {
        if (isfinite(card->least[metric]) || isfinite(card->most[metric])) {
            return fault_set(fault, "a limit on %s needs --tag NAME", score_metric_info(metric)->key);
        }
    }
    return true;
}

static bool add_column(Scoring *scoring, const char *mode, Fault *fault)
{
    for (size_t i = 0; i < scoring->card.column_count; i++) {
        if (strcmp(scoring->card.columns[i].mode, mode) == 0) {
            return fault_set(fault, "--mode %s is given twice", mode);
        }
    }
    if (scoring->card.column_count == SCORECARD_MAX_MODES) {
        return fault_set(fault, "at most %d modes can be scored at once", SCORECARD_MAX_MODES);
    }
    mcam_camera_def def = mcam_default_camera_def();
    def.mode = mode;
    mcam_camera_id camera;
    if (mcam_create_camera(scoring->session.runtime, &def, &camera) != MCAM_OK) {
        return fault_set(fault, "%s", library_error(scoring->session.runtime));
    }
    mcam_destroy_camera(scoring->session.runtime, camera);
    scoring->card.columns[scoring->card.column_count++] = (ModeScore){.mode = mode, .score = score_create()};
    return true;
}

static bool read_modes(Scoring *scoring, const Arguments *arguments, Fault *fault)
{
    const char *mode = NULL;
    for (int i = 0; (mode = arguments_nth(arguments, "--mode", i)); i++) {
        if (!add_column(scoring, mode, fault)) {
            return false;
        }
    }
    if (scoring->card.column_count == 0) {
        scoring->card.columns[scoring->card.column_count++].score = score_create();
    }
    return true;
}

/* Opened first, so that a bad path is found before the work is done. */
static bool open_report(Scoring *scoring, const char *path, Fault *fault)
{
    if (!path) {
        return true;
    }
    if (!path_has_extension(path, ".html") && !path_has_extension(path, ".htm")) {
        return fault_set(fault, "--report %s: expected a file name that ends in .html", path);
    }
    scoring->report = must_allocate(1, sizeof *scoring->report);
    return scoring_can_continue(scoring, fault) && claim_output(&scoring->session.claims, path, OUTPUT_REPORT, fault) &&
           output_open(&scoring->page, path, OUTPUT_REPORT, false, fault);
}

bool scoring_open(Scoring *scoring, const Arguments *arguments, Fault *fault)
{
    scoring->fps = PACE_OWN_FRAMES;
    scoring->progress_due = platform_seconds() + PROGRESS_DELAY;
    double worst = arguments_text(arguments, "--json") ? 0 : DEFAULT_WORST;
    const bool opened =
        arguments_fps(arguments, &scoring->fps, fault) &&
        arguments_whole_number(arguments, "--worst", 0, MAX_WORST, &worst, fault) &&
        read_limits(arguments, "--max", INFINITY, scoring->card.most, fault) &&
        read_limits(arguments, "--min", -INFINITY, scoring->card.least, fault) &&
        read_tag(&scoring->card, arguments, fault) && session_open(&scoring->session, arguments, false, fault) &&
        read_modes(scoring, arguments, fault) && open_report(scoring, arguments_text(arguments, "--report"), fault);
    scoring->card.worst = (size_t)worst;
    return opened;
}

static void end_game(Scoring *scoring)
{
    scenery_destroy(scoring->scenery);
    game_destroy(scoring->game);
    scoring->scenery = NULL;
    scoring->game = NULL;
}

bool scoring_finish(Scoring *scoring, Fault *fault)
{
    end_game(scoring);
    if (scoring->card.tag && !scoring->has_met_tag) {
        return fault_set(fault, "--tag %s: no NPC in these levels has that tag", scoring->card.tag);
    }
    return !scoring->report ||
           (report_write(scoring->report, &scoring->card, scoring->session.runtime, scoring->page.file, fault) &&
            output_finish(&scoring->page, fault));
}

void scoring_close(Scoring *scoring)
{
    end_game(scoring);
    report_destroy(scoring->report);
    output_discard(&scoring->page);
    for (size_t i = 0; i < scoring->card.column_count; i++) {
        score_destroy(scoring->card.columns[i].score);
    }
    for (uint32_t i = 0; i < scoring->card.take_count; i++) {
        free(scoring->card.take_names[i]);
    }
    free((void *)scoring->card.take_names);
    session_close(&scoring->session);
}

static void show_progress(Scoring *scoring, double fraction_of_take)
{
    const double now = platform_seconds();
    if (now < scoring->progress_due) {
        return;
    }
    const double done = (scoring->card.take_count - 1 + fraction_of_take) / scoring->expected_takes;
    scoring->progress_shown = process_has_terminal();
    scoring->progress_due = now + (scoring->progress_shown ? TERMINAL_PROGRESS_PERIOD : LOG_PROGRESS_PERIOD);
    fprintf(stderr, "scoring take %u of %u: %.0f%% done%s", scoring->card.take_count, scoring->expected_takes,
            floor(100 * done), scoring->progress_shown ? "\033[K\r" : "\n");
}

void scoring_end_progress(Scoring *scoring)
{
    if (scoring->progress_shown) {
        fputs("\033[K", stderr);
        scoring->progress_shown = false;
    }
}

static bool is_loaded(const Game *game, LevelSource source)
{
    const Level *level = game ? game_level(game) : NULL;
    return level && level->has_spawn && level->source.use == LEVEL_WHOLE && level_source_equal(level->source, source);
}

/* Each mode plays the take by itself, since a camera may steer the player or slow the game. */
static bool start_game(Scoring *scoring, Take *take, const ModeScore *column, Fault *fault)
{
    GameDef def;
    if (!session_game_def(&scoring->session, take, &def, fault)) {
        return false;
    }
    def.mode = column->mode ? column->mode : def.mode;
    if (take->capture || !is_loaded(scoring->game, def.level)) {
        end_game(scoring);
        scoring->game = session_create_game(&scoring->session, &def, fault);
        scoring->scenery = scoring->game ? scenery_create(game_level(scoring->game)) : NULL;
        return scoring->game != NULL;
    }
    if (!game_set_mode(scoring->game, 0, def.mode, fault)) {
        return false;
    }
    game_set_aspect(scoring->game, 0, def.aspect);
    game_set_take(scoring->game, take);
    return true;
}

/* The mode that ran when no rule asked for another. */
static const char *default_mode(const Scoring *scoring)
{
    const mcam_request_info *request = NULL;
    for (uint32_t i = 0; (request = mcam_get_request(scoring->session.runtime, game_camera(scoring->game, 0), i));
         i++) {
        if (strcmp(request->by, "default") == 0) {
            return request->mode;
        }
    }
    return game_frame(scoring->game, 0)->view.mode;
}

static void label_column(const Scoring *scoring, ModeScore *column)
{
    const char *name = column->mode ? column->mode : default_mode(scoring);
    const bool agrees = column->label[0] == '\0' || column->mode || strcmp(column->label, name) == 0;
    snprintf(column->label, sizeof column->label, "%s", agrees ? name : "(several)");
}

static bool is_overruled(const Scoring *scoring, const Frame *frame)
{
    const mcam_request_info *fallback = mcam_get_request(scoring->session.runtime, game_camera(scoring->game, 0), 0);
    return fallback && !fallback->won && strcmp(frame->view.mode, fallback->mode) != 0;
}

static void add_tagged(Scoring *scoring, Score *score, const Frame *frame, mcam_tags tag)
{
    const Level *level = game_level(scoring->game);
    for (uint32_t i = 0; tag && i < level->npc_count; i++) {
        if (level->npcs[i].tags & tag) {
            score_add_tagged(score, frame, game_npc(scoring->game, i));
            scoring->has_met_tag = true;
        }
    }
    for (uint32_t i = 0; tag && i < captured_end(frame->scene, THING_ACTOR); i++) {
        const CapturedActor *actor = captured_actor(frame->scene, i);
        if (actor && (actor->def.tags & tag)) {
            const Pawn pawn = captured_pawn(actor, &frame->player->space);
            score_add_tagged(score, frame, &pawn);
            scoring->has_met_tag = true;
        }
    }
}

bool scoring_can_continue(Scoring *scoring, Fault *fault)
{
    scoring->interrupted = process_interrupted();
    return !scoring->interrupted || fault_set(fault, "interrupted");
}

static bool score_frames(Scoring *scoring, Pace *pace, size_t index, Score *score, Fault *fault)
{
    ModeScore *column = &scoring->card.columns[index];
    const bool counts = score == column->score;
    mcam_tags tag = 0;
    if (scoring->card.tag && mcam_tag(scoring->session.runtime, scoring->card.tag, &tag) != MCAM_OK) {
        return fault_set(fault, "--tag %s: %s", scoring->card.tag, library_error(scoring->session.runtime));
    }
    for (uint64_t i = 0; i < pace->count; i++) {
        if (i % FRAMES_BETWEEN_CHECKS == 0 && !scoring_can_continue(scoring, fault)) {
            return false;
        }
        if (i % FRAMES_BETWEEN_CHECKS == 0 && counts) {
            const double done = (double)i / (double)pace->count;
            show_progress(scoring, ((double)index + done) / (double)scoring->card.column_count);
        }
        const Frame *frame = pace_next(pace, fault);
        if (!frame) {
            return false;
        }
        session_note_frame(&scoring->session, frame);
        const ScoreSample sample = score_add_frame(score, scoring->scenery, frame);
        add_tagged(scoring, score, frame, tag);
        if (counts && scoring->report) {
            report_add_frame(scoring->report, index, frame, &sample);
        }
        if (i == 0) {
            label_column(scoring, column);
        }
        if (counts) {
            column->frames++;
            column->overruled_frames += is_overruled(scoring, frame);
        }
    }
    if (counts && index == 0 && scoring->report) {
        report_end_take(scoring->report, scoring->game);
    }
    score_end_take(score);
    return true;
}

/* Where captures have run at their own frames, the scorecard gives the mean rate. */
static void note_rate(Scoring *scoring, const Take *take, const Pace *pace)
{
    scoring->seconds += take->header.duration;
    scoring->frames += pace->fps == PACE_OWN_FRAMES ? (double)pace->count - 1 : pace->fps * take->header.duration;
    const bool has_mean = scoring->fps == PACE_OWN_FRAMES && scoring->seconds > 0;
    scoring->card.fps = has_mean ? round(scoring->frames / scoring->seconds) : pace->fps;
}

bool scoring_try_take(Scoring *scoring, Take *take, size_t index, Score *score, Fault *fault)
{
    const bool is_first = index == 0 && score == scoring->card.columns[0].score;
    if (!start_game(scoring, take, &scoring->card.columns[index], fault)) {
        return false;
    }
    if (is_first && scoring->report) {
        report_add_take(scoring->report, take, scoring->card.column_count);
    }
    Pace pace;
    pace_open(&pace, scoring->game, scoring->fps);
    const bool is_scored = score_frames(scoring, &pace, index, score, fault);
    if (is_scored && is_first) {
        note_rate(scoring, take, &pace);
        scoring_end_progress(scoring);
        session_note_departure(&scoring->session, take, &pace);
    }
    pace_close(&pace);
    return is_scored;
}

bool scoring_add_take(Scoring *scoring, Take *take, const char *name, Fault *fault)
{
    scoring->card.take_names =
        (char **)must_resize((void *)scoring->card.take_names, scoring->card.take_count + 1, sizeof(char *));
    scoring->card.take_names[scoring->card.take_count++] = must_copy(name);
    for (size_t i = 0; i < scoring->card.column_count; i++) {
        if (!scoring_try_take(scoring, take, i, scoring->card.columns[i].score, fault)) {
            return false;
        }
    }
    return true;
}

int scoring_fail(Scoring *scoring, const Fault *fault)
{
    scoring_end_progress(scoring);
    const int status = command_fail(fault);
    return scoring->interrupted ? STATUS_INTERRUPTED : status;
}
