/* mooncam audit: has a bot walk a level, scores that, and saves each trouble spot as a short take. */
#include <stdlib.h>
#include <string.h>

#include "cli/scoring.h"
#include "score/bot.h"
#include "sim/take/recording.h"

#define DEFAULT_WALKS 5
#define MAX_WALKS 999
#define MAX_SEED 4294967295.0
#define DEFAULT_FOLDER "audit"

/* The rough bot plays a real game, which needs a camera. This one never steers. */
#define ROUGH_BOT_MODE "spring_arm"

#define SPOT_RADIUS 2.0F /* metres within which moments are one trouble spot */
#define TAIL_SECONDS 1.5 /* that a spot's take runs on after its trouble */

/* How far the trouble may shift in a spot's take, and how much of its size it must keep, to be the same. */
#define SAME_TROUBLE_SECONDS 0.25
#define SAME_TROUBLE_FRACTION 0.8

typedef struct Audit {
    Scoring scoring;
    const char *folder;
    Walk *walks;
    uint32_t walk_count;
    uint32_t spot_count;
    json_t *notes; /* a line of text for each spot that is listed */
} Audit;

/* Free the result. */
static char *numbered_path(const Audit *audit, const char *kind, uint32_t number)
{
    return must_format("%s/%s-%03u.jsonl", audit->folder, kind, number);
}

static bool save_numbered(const Audit *audit, const Take *take, const char *kind, uint32_t number, Fault *fault)
{
    const char *cause = disk_look(audit->folder).kind == DISK_NOTHING ? disk_make_folder(audit->folder) : NULL;
    if (cause) {
        return fault_at(fault, audit->folder, 0, "cannot make this folder: %s", cause);
    }
    char *path = numbered_path(audit, kind, number);
    const bool saved = take_save(take, path, fault);
    free(path);
    return saved;
}

/* An earlier audit may have found more, and those would be mistaken for this one's. */
static void remove_after(const Audit *audit, const char *kind, uint32_t last)
{
    for (bool removed = true; removed;) {
        char *path = numbered_path(audit, kind, ++last);
        removed = disk_remove(path) == NULL;
        free(path);
    }
}

/* The listing of the folder, in progress. */
typedef struct AuditListing {
    Audit *audit;
    const char *kind;
    bool stands;
    Fault *fault;
} AuditListing;

static void claim_if_numbered(void *context, const char *name, bool is_folder)
{
    (void)is_folder;
    AuditListing *listing = context;
    const char *dash = strchr(name, '-');
    const uint32_t number = dash ? (uint32_t)strtoul(dash + 1, NULL, 10) : 0;
    char *path = numbered_path(listing->audit, listing->kind, number);
    if (listing->stands && number > 0 && strcmp(strrchr(path, '/') + 1, name) == 0) {
        listing->stands = claim_output(&listing->audit->scoring.session.claims, path, OUTPUT_TAKE, listing->fault);
    }
    free(path);
}

/* How many takes there will be is not known yet, so each file that has such a name may be replaced or removed. */
static bool claim_numbered(Audit *audit, const char *kind, Fault *fault)
{
    AuditListing listing = {audit, kind, true, fault};
    disk_list(audit->folder, claim_if_numbered, &listing);
    return listing.stands;
}

static bool claim_files(Audit *audit, const Level *level, Fault *fault)
{
    Session *session = &audit->scoring.session;
    return claim_level(&session->claims, level, fault) &&
           claim_output(&session->claims, audit->folder, OUTPUT_FOLDER, fault) &&
           claim_numbered(audit, "spot", fault) &&
           (!arguments_text(session->arguments, "--keep-walks") || claim_numbered(audit, "walk", fault));
}

static bool wants_walk(const Audit *audit)
{
    return audit->walk_count < audit->scoring.expected_takes && !process_interrupted();
}

static bool play_roughly(Audit *audit, Explorer *explorer, LevelSource source, Fault *fault)
{
    Take *empty = take_create(source);
    const GameDef def = {
        .runtime = audit->scoring.session.runtime, .take = empty, .level = source, .mode = ROUGH_BOT_MODE, .aspect = 1};
    Game *game = game_create(&def, fault);
    bool played = game != NULL;
    while (played && wants_walk(audit)) {
        played = rough_bot_play(explorer, game, &audit->walks[audit->walk_count++], fault);
    }
    game_destroy(game);
    take_destroy(empty);
    return played;
}

static bool map_floor(Level *level, FloorMap *map, Fault *fault)
{
    const CharacterSettings settings = character_settings_read(level);
    *map = floor_map_create(level, &settings);
    if (map->count < 2) {
        fault_at(fault, level->source.path, 0, "there is no floor to walk on round the spawn");
        return level_explain(level, fault);
    }
    return true;
}

static bool walk_level(Audit *audit, LevelSource source, uint64_t seed, Fault *fault)
{
    const Arguments *arguments = audit->scoring.session.arguments;
    Level *level = level_load(audit->scoring.session.runtime, source, fault);
    FloorMap map = {0};
    if (!level || !claim_files(audit, level, fault) || !map_floor(level, &map, fault)) {
        level_destroy(level);
        free(map.places);
        return false;
    }
    Explorer explorer = explorer_create(&map, seed);
    audit->walks = must_allocate(audit->scoring.expected_takes, sizeof *audit->walks);
    const bool is_rough = arguments_text(arguments, "--rough") != NULL;
    while (!is_rough && wants_walk(audit)) {
        bot_walk(&explorer, level, arguments_text(arguments, "--flicks") != NULL, &audit->walks[audit->walk_count++]);
    }
    level_destroy(level); /* a game loads its own */
    const bool walked = !is_rough || play_roughly(audit, &explorer, source, fault);
    if (walked) {
        fprintf(stderr, "the bot passed through %.0f%% of the %.0f square metres %s\n",
                100 * explorer_coverage(&explorer), (double)map.count * FLOOR_CELL * FLOOR_CELL,
                map.count < FLOOR_MAX_PLACES ? "that it can reach" : "nearest the spawn; the level is larger");
    }
    explorer_destroy(&explorer);
    free(map.places);
    return walked;
}

static bool make_walks(Audit *audit, const Arguments *arguments, Fault *fault)
{
    double walks = DEFAULT_WALKS;
    double seed = 1;
    double scale = 0;
    if (arguments_text(arguments, "--level")) {
        return fault_set(fault, "audit takes its level as an argument, with no --level");
    }
    if (!arguments_whole_number(arguments, "--walks", 1, MAX_WALKS, &walks, fault) ||
        !arguments_whole_number(arguments, "--seed", 0, MAX_SEED, &seed, fault) ||
        !arguments_number(arguments, "--scale", LEVEL_MIN_SCALE, LEVEL_MAX_SCALE, &scale, fault)) {
        return false;
    }
    audit->scoring.expected_takes = (uint32_t)walks;
    const LevelSource source = {.path = arguments_operand(arguments, 0),
                                .scale = (float)scale,
                                .z_up = arguments_text(arguments, "--z-up") != NULL,
                                .character = arguments_text(arguments, "--character")};
    return walk_level(audit, source, (uint64_t)seed, fault);
}

static bool score_walks(Audit *audit, const Arguments *arguments, Fault *fault)
{
    const bool keeps = arguments_text(arguments, "--keep-walks") != NULL;
    for (uint32_t i = 0; i < audit->walk_count; i++) {
        char name[32];
        snprintf(name, sizeof name, "walk-%03u", i + 1);
        if ((keeps && !save_numbered(audit, audit->walks[i].take, "walk", i + 1, fault)) ||
            !scoring_add_take(&audit->scoring, audit->walks[i].take, name, fault)) {
            return false;
        }
    }
    if (keeps) {
        remove_after(audit, "walk", audit->walk_count);
    }
    return true;
}

static bool has_moment(const Score *score, const Moment *wanted, double start)
{
    size_t count = 0;
    Moment *moments = score_moments(score, &count);
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        found = moments[i].trouble == wanted->trouble && moments[i].size >= SAME_TROUBLE_FRACTION * wanted->size &&
                fabs(start + moments[i].time - wanted->time) <= SAME_TROUBLE_SECONDS;
    }
    free(moments);
    return found;
}

/* The shortest take that still shows the trouble: a camera has state, and doors and NPCs depend on the time. */
static Take *spot_take(Audit *audit, size_t column, const Moment *moment, double *start, Fault *fault)
{
    static const double lead_ins[] = {2, 8, WALK_SECONDS};
    for (size_t i = 0;; i++) {
        *start = fmax(floor(moment->time - lead_ins[i]), 0);
        Take *take = walk_excerpt(&audit->walks[moment->take], (unsigned)*start, moment->end + TAIL_SECONDS);
        Score *score = score_create();
        const bool played = scoring_try_take(&audit->scoring, take, column, score, fault);
        const bool shows = *start == 0 || i + 1 == COUNT_OF(lead_ins) || has_moment(score, moment, *start);
        score_destroy(score);
        if (played && shows) {
            return take;
        }
        take_destroy(take);
        if (!played) {
            return NULL;
        }
    }
}

static bool save_spot(Audit *audit, size_t column, const Moment *moment, bool listed, Fault *fault)
{
    double start = 0;
    Take *take = spot_take(audit, column, moment, &start, fault);
    if (!take) {
        return false;
    }
    const char *mode = audit->scoring.card.columns[column].label;
    free(take->header.mode);
    take->header.mode = must_copy(mode);
    const bool saved = save_numbered(audit, take, "spot", ++audit->spot_count, fault);
    take_destroy(take);
    if (listed) {
        char text[MOMENT_TEXT_SIZE];
        json_array_append_new(audit->notes, json_sprintf("spot-%03u.jsonl  %s: %s at %.2f s, near (%.1f, %.1f, %.1f)",
                                                         audit->spot_count, mode, moment_describe(moment, text),
                                                         moment->time - start, (double)moment->subject.x,
                                                         (double)moment->subject.y, (double)moment->subject.z));
    }
    return saved;
}

/* Worst first, leaving out a moment that is in the same place as a worse one. */
static bool save_spots_of(Audit *audit, size_t column, Fault *fault)
{
    size_t count = 0;
    Moment *moments = score_moments(audit->scoring.card.columns[column].score, &count);
    size_t kept = 0;
    bool saved = true;
    for (size_t i = 0; i < count && saved; i++) {
        size_t other = 0;
        while (other < kept && glms_vec3_distance(moments[other].subject, moments[i].subject) > SPOT_RADIUS) {
            other++;
        }
        if (other == kept) {
            moments[kept++] = moments[i];
            saved = save_spot(audit, column, &moments[i], kept <= audit->scoring.card.worst, fault);
        }
    }
    free(moments);
    return saved;
}

static bool save_spots(Audit *audit, Fault *fault)
{
    for (size_t i = 0; i < audit->scoring.card.column_count; i++) {
        if (!save_spots_of(audit, i, fault)) {
            return false;
        }
    }
    remove_after(audit, "spot", audit->spot_count);
    return true;
}

static void print_spots(const Audit *audit, FILE *file)
{
    if (audit->spot_count == 0) {
        fputs("no trouble spots\n", file);
        return;
    }
    fprintf(file, "%u trouble spot%s saved in %s; `mooncam play --take FILE --at SECONDS` shows one\n",
            audit->spot_count, audit->spot_count == 1 ? "" : "s", audit->folder);
    for (size_t i = 0; i < json_array_size(audit->notes); i++) {
        fprintf(file, "  %s\n", json_string_value(json_array_get(audit->notes, i)));
    }
}

static int print_audit(Audit *audit, const Arguments *arguments)
{
    if (arguments_text(arguments, "--json")) {
        scoring_end_progress(&audit->scoring);
        print_spots(audit, stderr);
        return scoring_print(&audit->scoring);
    }
    /* The spots are listed in place of the worst moments. */
    audit->scoring.card.worst = 0;
    const int status = scoring_print(&audit->scoring);
    putchar('\n');
    print_spots(audit, stdout);
    return status;
}

static int run_audit(const Arguments *arguments)
{
    const char *folder = arguments_text(arguments, "--output");
    Audit audit = {.folder = folder ? folder : DEFAULT_FOLDER, .notes = json_array()};
    Fault fault;
    const bool done = scoring_open(&audit.scoring, arguments, &fault) && make_walks(&audit, arguments, &fault) &&
                      scoring_can_continue(&audit.scoring, &fault) && score_walks(&audit, arguments, &fault) &&
                      save_spots(&audit, &fault) && scoring_finish(&audit.scoring, &fault);
    const int status = done ? print_audit(&audit, arguments) : scoring_fail(&audit.scoring, &fault);
    scoring_close(&audit.scoring);
    for (uint32_t i = 0; i < audit.walk_count; i++) {
        take_destroy(audit.walks[i].take);
    }
    free(audit.walks);
    json_decref(audit.notes);
    return status;
}

static const Flag flags[] = {
    {"--walks", "N", "how many one-minute walks to make (default 5)"},
    {"--seed", "N", "another seed gives other walks (default 1)"},
    {"--flicks", NULL, "add turns of the look, of 90 to 180 degrees in 0.2 s"},
    {"--rough", NULL, "play as with keys and a mouse: jump, crouch, aim, climb, strafe, back into walls and flick"},
    {"--output", "FOLDER", "where to save takes, in place of an earlier audit's (default " DEFAULT_FOLDER ")"},
    {"--keep-walks", NULL, "save the whole walks too, as walk-NNN.jsonl"},
    SCORING_FLAGS,
    {0},
};

const Command audit_command = {
    .name = "audit",
    .operands = "LEVEL",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "have a bot walk a level, and save where the camera has trouble",
    .details = "Each trouble spot is saved as a short take, spot-NNN.jsonl. The exit status is as for score: trouble\n"
               "alone does not fail an audit, but a broken limit does. Moments within 2 m of a worse one are the\n"
               "same spot. Its take starts 2 to 3 s before the trouble, or earlier if the trouble needs that.",
    .flags = flags,
    .takes_play_flags = true,
    .hidden_flag = "--level",
    .run = run_audit,
};
