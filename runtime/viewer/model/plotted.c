#include "viewer/model/plotted.h"

#include "core/digest.h"
#include "core/name.h"
#include "core/value.h"
#include "viewer/list.h"

/* What does not fit is left out. */
static void append(char *text, size_t size, const char *separator, const char *word)
{
    const size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", used > 0 ? separator : "", word);
}

WhyPath path_step(const WhyPath *parent, const char *label, uint32_t repeat)
{
    WhyPath path = *parent;
    if (path.depth < MAX_PATH_STEPS) {
        path.steps[path.depth] = (PathStep){name_hash(label), repeat};
    }
    path.depth++;
    append(path.text, sizeof path.text, " \u203A ", label);
    if (repeat > 0) {
        char count[16];
        snprintf(count, sizeof count, "(%u)", repeat + 1);
        append(path.text, sizeof path.text, " ", count);
    }
    return path;
}

uint64_t path_digest(const WhyPath *path)
{
    return digest_bytes(DIGEST_START + path->depth, path->steps, sizeof path->steps);
}

static void read_label(uint32_t depth, const mcam_value *table, uint32_t index, char label[LABEL_SIZE])
{
    /* Not a mode's key, which is often an actor's id, and so differs in each rerun. */
    static const char *const NAMING_KEYS[] = {"kind", "script", "stage", "param", "by"};
    const mcam_value *entry = &table->as.table.entries[index];
    const char *name = entry->key || depth != 1 ? entry->key : value_string(entry, "type", NULL);
    snprintf(label, LABEL_SIZE, "%s", name ? name : "");
    for (size_t i = 0; !name && depth == 1 && i < COUNT_OF(NAMING_KEYS); i++) {
        const char *word = value_string(entry, NAMING_KEYS[i], NULL);
        append(label, LABEL_SIZE, word ? " " : "", word ? word : "");
    }
    if (!name && !label[0]) {
        snprintf(label, LABEL_SIZE, "%u", index + 1);
    }
}

void path_label(const WhyPath *parent, const mcam_value *table, uint32_t index, char label[LABEL_SIZE])
{
    read_label(parent->depth, table, index, label);
}

WhyPath path_to_entry(const WhyPath *parent, const mcam_value *table, uint32_t index)
{
    char label[LABEL_SIZE];
    char other[LABEL_SIZE];
    path_label(parent, table, index, label);
    uint32_t repeat = 0;
    for (uint32_t i = 0; parent->depth == 1 && !table->as.table.entries[index].key && i < index; i++) {
        path_label(parent, table, i, other);
        repeat += strcmp(label, other) == 0;
    }
    return path_step(parent, label, repeat);
}

static const mcam_value *find_entry(const mcam_value *table, uint32_t depth, PathStep step)
{
    for (uint32_t i = 0; table->type == MCAM_TABLE && i < table->as.table.count; i++) {
        char label[LABEL_SIZE];
        read_label(depth, table, i, label);
        if (name_hash(label) == step.label && step.repeat-- == 0) {
            return &table->as.table.entries[i];
        }
    }
    return NULL;
}

/* Follows a path from its second step on. NaN unless it ends at a number, a boolean or a part of a vector. */
static float follow(const mcam_value *value, const WhyPath *path)
{
    static const char *const AXES[] = {"x", "y", "z"};
    for (uint32_t depth = 1; value && depth < path->depth; depth++) {
        for (size_t axis = 0; value->type == MCAM_VECTOR && axis < COUNT_OF(AXES); axis++) {
            if (path->steps[depth].label == name_hash(AXES[axis])) {
                return vec3_from_public(value->as.vector).raw[axis];
            }
        }
        value = find_entry(value, depth, path->steps[depth]);
    }
    if (value && value->type == MCAM_BOOLEAN) {
        return value->as.boolean ? 1 : 0;
    }
    return value && value->type == MCAM_NUMBER && fabs(value->as.number) < 1e30 ? (float)value->as.number : NAN;
}

/* The frame has more events than its camera's last update: those that it emitted, and any between frames. */
static float read_number(const mcam_value *why, const Frame *frame, const WhyPath *path)
{
    const mcam_value channels = mcam_table(NULL, frame->channels, frame->channel_count);
    const mcam_value events = mcam_table(NULL, frame->events, frame->event_count);
    if (path->steps[0].label == name_hash("channels")) {
        return follow(&channels, path);
    }
    const float number = follow(why ? find_entry(why, 0, path->steps[0]) : NULL, path);
    return isnan(number) && path->steps[0].label == name_hash("events") ? follow(&events, path) : number;
}

int plotted_find(const Plotted *plotted, const WhyPath *path)
{
    for (int i = 0; i < MAX_CHOSEN_PLOTS; i++) {
        if (plotted->paths[i].depth == path->depth &&
            memcmp(plotted->paths[i].steps, path->steps, sizeof path->steps) == 0) {
            return i;
        }
    }
    return -1;
}

size_t plotted_count(const Plotted *plotted)
{
    size_t count = 0;
    for (size_t i = 0; i < MAX_CHOSEN_PLOTS; i++) {
        count += plotted->paths[i].depth > 0;
    }
    return count;
}

static void forget_values(PlotSample *samples, int place)
{
    for (size_t i = 0; i < arrlenu(samples); i++) {
        samples[i].values[PLOT_CHOSEN + place] = NAN;
    }
}

/* A rerun stops some way past the playhead, but this one is to go as far as has been played. */
static void rerun_all(Playback *playback)
{
    const PlotSample *samples = playback->histories[0].samples;
    const double end = fmax(arrlenu(samples) > 0 ? arrlast(samples).time : 0, playback->rerun_end);
    playback_rerun(playback);
    playback->rerun_end = playback->rehearsal.is_on ? playback->rerun_end : fmax(playback->rerun_end, end);
}

void plotted_toggle(Plotted *plotted, Playback *playback, const WhyPath *path)
{
    const int place = plotted_find(plotted, path);
    const int free_place = plotted_find(plotted, &(WhyPath){0});
    if (place >= 0) {
        plotted->paths[place] = (WhyPath){0};
    } else if (path->depth > MAX_PATH_STEPS) {
        console_log(playback->console, MCAM_LOG_INFO, "that number is nested too deeply to plot");
    } else if (free_place < 0) {
        console_log(playback->console, MCAM_LOG_INFO, "the timeline has room for %d plots of yours; remove one first",
                    MAX_CHOSEN_PLOTS);
    } else {
        plotted->paths[free_place] = *path;
        rerun_all(playback);
        forget_values(playback->previous, free_place);
        forget_values(playback->ghost, free_place);
    }
}

void plotted_note_frame(const Plotted *plotted, Playback *playback)
{
    const Game *game = playback->game;
    for (uint32_t camera = 0; camera < game_camera_count(game); camera++) {
        const Frame *frame = game_frame(game, camera);
        PlotSample *samples = playback->histories[camera].samples;
        if (arrlenu(samples) == 0 || arrlast(samples).has_chosen) {
            continue;
        }
        const mcam_value *why = mcam_get_why(game_runtime(game), game_camera(game, camera));
        for (size_t i = 0; i < MAX_CHOSEN_PLOTS; i++) {
            const WhyPath *path = &plotted->paths[i];
            arrlast(samples).values[PLOT_CHOSEN + i] = path->depth > 0 ? read_number(why, frame, path) : NAN;
        }
        arrlast(samples).has_chosen = true;
    }
}
