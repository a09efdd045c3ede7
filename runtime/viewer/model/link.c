#include "viewer/model/link.h"

#include <stdlib.h>
#include <string.h>

#include "sim/files.h"

/* A take starts with this much of the past, where that has been written already. Each is a bound. */
static const double LEAD_SECONDS = 120;
static const double LEAD_BYTES = 6e6;
/* And it grows to this many times that. */
static const double MOST_LEADS = 12;

static const double SILENCE = 1.5;        /* seconds with no write, after which the game is not running */
static const double READ_SECONDS = 0.1;   /* of reading between two pictures, at the present */
static const double ASIDE_SECONDS = 0.02; /* and while the user is at work on the past */
static const double SEED_SECONDS = 2;     /* that a replay may take to reach its end, for the next to carry on from */
static const double WARNING_PERIOD = 2;
static const double SHARE_PERIOD = 0.03; /* between changes, since each costs the game a reload */
static const double RENEW_PERIOD = 1;

bool link_open(GameLink *link, const char *path, mcam_runtime *runtime, Console *console, Fault *fault)
{
    const DiskEntry entry = disk_look(path);
    *link = (GameLink){.runtime = runtime,
                       .console = console,
                       .tail.path = path,
                       .goal = -1,
                       .heard_at = entry.kind == DISK_FILE ? platform_seconds() - fabs(entry.age) : -INFINITY,
                       .version = entry.version,
                       .warned_at = -INFINITY};
    tail_open(&link->tail, fault);
    tail_close(&link->tail);
    return fault->text[0] == '\0';
}

static void drop_seed(const GameLink *link, LinkedTake *linked)
{
    if (linked->seed.generation != 0) {
        mcam_destroy_camera(link->runtime, linked->seed);
    }
    linked->seed = (mcam_camera_id){0};
}

static void drop_next(GameLink *link)
{
    drop_seed(link, &link->next);
    take_destroy(link->next.excerpt.take);
    link->next = (LinkedTake){0};
}

void link_close(GameLink *link)
{
    if (link->mod[0]) {
        mcam_revert_tuning(link->runtime);
        mcam_share_tuning(link->runtime, link->mod);
    }
    drop_next(link);
    drop_seed(link, &link->shown);
    tail_free(&link->tail);
    free(link->mods_text);
    json_decref(link->mods);
}

bool link_is_running(const GameLink *link)
{
    return platform_seconds() - link->heard_at < SILENCE;
}

static double length_in_leads(const Excerpt *excerpt)
{
    return excerpt->take ? fmax((double)excerpt->bytes / LEAD_BYTES, excerpt->take->header.duration / LEAD_SECONDS) : 0;
}

/* Scripts remember things, such as a lock-on, that a capture does not hold. */
static void seed_next(GameLink *link, Playback *playback)
{
    LinkedTake *next = &link->next;
    bool is_at_end = playback->transport == TRANSPORT_FOLLOWING && link->shown.excerpt.take;
    if (is_at_end && playback->seeking) {
        Fault unused;
        playback_follow(playback);
        is_at_end = playback_catch_up(playback, SEED_SECONDS, &unused) && !playback->seeking;
    }
    if (is_at_end && mcam_create_camera(link->runtime, NULL, &next->seed) == MCAM_OK &&
        mcam_copy_camera(link->runtime, game_camera(playback->game, 0), next->seed) != MCAM_OK) {
        drop_seed(link, next);
    }
    next->excerpt.has_zoom = next->seed.generation != 0;
}

static void add_frame(GameLink *link, Excerpt *excerpt)
{
    Fault fault;
    if (!tail_add_frame(&link->tail, excerpt, &fault) && platform_seconds() - link->warned_at > WARNING_PERIOD) {
        console_log(link->console, MCAM_LOG_WARNING, "%s; the line is left out", fault.text);
        link->warned_at = platform_seconds();
    }
}

/* The time from which frames are worth keeping. */
static double first_wanted(const GameLink *link, const Playback *playback)
{
    const Tail *tail = &link->tail;
    const double unread = (double)(tail->size - tail->offset);
    const bool is_in_use = playback->grows && playback->transport != TRANSPORT_FOLLOWING;
    if (is_in_use || unread < LEAD_BYTES / 32) {
        return 0;
    }
    const double last = tail_last_time(tail);
    const double lead = fmin(LEAD_SECONDS, (last - tail->time) * LEAD_BYTES / unread);
    const double wanted = (link->goal >= 0 ? fmin(link->goal, last) : last) - lead;
    /* A take that has begun is given up only when it is far behind. */
    const bool has_begun = playback->grows || link->next.excerpt.take;
    return has_begun && wanted - tail->time < lead ? 0 : wanted;
}

static void read_frames(GameLink *link, Playback *playback, double deadline)
{
    Tail *tail = &link->tail;
    const double wanted = first_wanted(link, playback);
    bool wants_next = !playback->grows || length_in_leads(&link->shown.excerpt) > MOST_LEADS - 1;
    if (playback->grows && wants_next && !link->next.excerpt.take && link->next.seed.generation == 0) {
        seed_next(link, playback);
    }
    link->is_behind = false;
    while (!link->is_behind && tail_next(tail)) {
        if (tail->time < wanted && tail->offset < tail->size) {
            playback->grows = false;
            wants_next = true;
            drop_next(link);
        } else {
            if (playback->grows) {
                add_frame(link, &link->shown.excerpt);
            }
            if (wants_next) {
                add_frame(link, &link->next.excerpt);
            }
        }
        tail_pass(tail);
        link->is_behind = platform_seconds() > deadline;
    }
}

static void open_file(GameLink *link, Playback *playback)
{
    const uint64_t version = file_version(link->tail.path);
    link->heard_at = version != link->version && version != 0 ? platform_seconds() : link->heard_at;
    link->version = version;
    if (tail_open(&link->tail, &link->problem) == TAIL_REPLACED) {
        drop_next(link);
        if (playback->grows && (link->tail.carries_on || !link->tail.header)) {
            seed_next(link, playback);
        }
        playback->grows = false;
        link->is_replaced = link->shown.excerpt.take != NULL;
    }
    /* The header may come later than the emptying. */
    if (link->is_replaced && link->tail.header && !link->tail.carries_on && !link->next.excerpt.take) {
        drop_next(link);
    }
}

void link_read(GameLink *link, Playback *playback)
{
    const bool follows = playback->transport == TRANSPORT_FOLLOWING;
    /* A rehearsal writes its own frames at the take's end. */
    playback->grows &= !playback->rehearsal.is_on && length_in_leads(&link->shown.excerpt) < MOST_LEADS;
    if (!follows && length_in_leads(&link->next.excerpt) > MOST_LEADS / 2 && link_is_running(link)) {
        drop_next(link);
    }
    open_file(link, playback);
    const size_t before = link->shown.excerpt.bytes;
    const bool had_up = take_has_up(playback->take);
    read_frames(link, playback, platform_seconds() + (follows ? READ_SECONDS : ASIDE_SECONDS));
    tail_close(&link->tail);
    if (link->shown.excerpt.bytes > before) {
        replay_extend(&playback->replay);
    }
    if (take_has_up(playback->take) != had_up) {
        playback_rerun(playback);
    }
}

bool link_has_next(const GameLink *link, const Playback *playback)
{
    const Take *take = link->next.excerpt.take;
    const bool is_ready = take && take->carried && (!link->is_behind || length_in_leads(&link->next.excerpt) > 2);
    return is_ready && !playback->grows && playback->transport == TRANSPORT_FOLLOWING;
}

void link_take_next(GameLink *link)
{
    drop_seed(link, &link->shown);
    link->shown = link->next;
    link->next = (LinkedTake){0};
    link->is_replaced = false;
}

void link_start_anew(GameLink *link, Playback *playback)
{
    drop_next(link);
    playback_follow(playback);
    playback->grows = false;
}

static const char *mod_text(const json_t *mod, const char *key)
{
    const char *text = json_string_value(json_object_get(mod, key));
    return text ? text : "";
}

/* The workbench's own that was loaded from a path, or null. */
static const mcam_mod_info *find_mod(const GameLink *link, const char *path)
{
    const mcam_mod_info *mod = NULL;
    for (uint32_t i = 0; path[0] && (mod = mcam_get_mod(link->runtime, i)); i++) {
        if (mod->path[0] && disk_is_same(mod->path, path)) {
            return mod;
        }
    }
    return NULL;
}

static bool lists_path(const json_t *mods, const char *path)
{
    for (size_t i = 0; i < json_array_size(mods); i++) {
        if (strcmp(mod_text(json_array_get(mods, i), "path"), path) == 0) {
            return true;
        }
    }
    return false;
}

static void load_mod(const GameLink *link, const json_t *listed)
{
    const char *name = mod_text(listed, "name");
    const char *path = mod_text(listed, "path");
    if (strcmp(name, "base") == 0 || (path[0] && lists_path(link->mods, path))) {
        return;
    }
    if (disk_look(path).kind == DISK_NOTHING) {
        console_log(link->console, MCAM_LOG_WARNING, "the game's mod '%s' is not on this disk; give it with --mod",
                    printable(name).text);
    } else if (mcam_add_mod(link->runtime, path) != MCAM_OK) {
        console_log(link->console, MCAM_LOG_WARNING, "%s", library_error(link->runtime));
    } else if (link->mods) {
        mcam_enable_mod(link->runtime, name, true);
    }
}

bool link_load_mods(GameLink *link)
{
    const char *text = summary_host_field(&link->tail.summary, "mods");
    if (!text || (link->mods_text && strcmp(text, link->mods_text) == 0)) {
        return false;
    }
    json_t *mods = json_loads(text, 0, NULL);
    for (size_t i = 0; i < json_array_size(link->mods); i++) {
        const json_t *listed = json_array_get(link->mods, i);
        const mcam_mod_info *mod = find_mod(link, mod_text(listed, "path"));
        /* One that is broken here too stays on, to show its error. */
        if (mod && mod->loaded && !lists_path(mods, mod_text(listed, "path"))) {
            mcam_enable_mod(link->runtime, mod_text(listed, "name"), false);
        }
    }
    for (size_t i = 0; i < json_array_size(mods); i++) {
        load_mod(link, json_array_get(mods, i));
    }
    free(link->mods_text);
    json_decref(link->mods);
    link->mods_text = must_copy(text);
    link->mods = mods;
    link->has_changes = true;
    return true;
}

/* The game's last mod that is a folder, since its tuning wins. */
static bool choose_mod(GameLink *link)
{
    const json_t *listed = NULL;
    for (size_t i = 0; i < json_array_size(link->mods); i++) {
        const json_t *mod = json_array_get(link->mods, i);
        listed = disk_look(mod_text(mod, "path")).kind == DISK_FOLDER ? mod : listed;
    }
    const mcam_mod_info *own = find_mod(link, mod_text(listed, "path"));
    snprintf(link->mod, sizeof link->mod, "%s", own && own->loaded ? own->name : "");
    if (!link->mods) {
        return fault_set(&link->obstacle, "its capture does not list its mods. Save in a mod that it reloads");
    }
    if (!listed) {
        return fault_set(&link->obstacle, "it has no mod that is a folder. mcam_allow_watch adds one");
    }
    if (!json_is_true(json_object_get(listed, "reloads"))) {
        return fault_set(&link->obstacle, "it has reloading off. What you save is there at its next start");
    }
    return link->mod[0] ||
           fault_set(&link->obstacle, "its mod '%s' is not loaded here", printable(mod_text(listed, "name")).text);
}

void link_share_tuning(GameLink *link)
{
    const double now = platform_seconds();
    if (!link->shown.excerpt.take || now - link->shared_at < (link->has_changes ? SHARE_PERIOD : RENEW_PERIOD)) {
        return;
    }
    link->obstacle.text[0] = '\0';
    if (choose_mod(link) && mcam_share_tuning(link->runtime, link->mod) != MCAM_OK) {
        fault_set(&link->obstacle, "%s", library_error(link->runtime));
    }
    link->has_changes = false;
    link->shared_at = now;
}
