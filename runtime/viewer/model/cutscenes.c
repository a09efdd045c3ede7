#include "viewer/model/cutscenes.h"

#include <SDL_stdinc.h>

#include "core/value.h"
#include "viewer/list.h"

static const double SUBTITLE_SECONDS = 3; /* for a line that has no duration, and no shot to wait for it */

/* A name speaks for itself; any other arg needs its key. */
static void add_arg(char *label, size_t size, const mcam_value *arg)
{
    const char *key = arg->key ? arg->key : "";
    char text[sizeof(NameText) + 32];
    if (arg->type == MCAM_STRING) {
        SDL_utf8strlcpy(text, arg->as.string, sizeof text);
    } else if (arg->type == MCAM_NUMBER) {
        snprintf(text, sizeof text, "%s=%g", key, arg->as.number);
    } else {
        snprintf(text, sizeof text, "%s%s", arg->type == MCAM_BOOLEAN && !arg->as.boolean ? "not " : "", key);
    }
    SDL_strlcat(label, strchr(label, ' ') ? ", " : " ", size);
    SDL_strlcat(label, text, size);
}

bool shot_read(ShotSpan *shot, mcam_runtime *runtime, const char *sequence, uint32_t index, double from)
{
    const mcam_shot_info *info = mcam_get_shot(runtime, sequence, index);
    if (!info) {
        return false;
    }
    *shot = (ShotSpan){.index = index,
                       .line = info->line,
                       .time = info->time,
                       .from = from,
                       .to = from + (isfinite(info->time) ? info->time : SHOT_WAIT),
                       .blend = info->blend};
    SDL_strlcpy(shot->sequence, sequence, sizeof shot->sequence);
    SDL_strlcpy(shot->awaited, info->until_event ? info->until_event : "", sizeof shot->awaited);
    SDL_strlcpy(shot->label, info->mode, sizeof shot->label);
    for (uint32_t i = 0; info->args && i < info->args->as.table.count; i++) {
        add_arg(shot->label, sizeof shot->label, &info->args->as.table.entries[i]);
    }
    return true;
}

static void note_shot(Cutscenes *cutscenes, const Game *game, const Frame *frame)
{
    const mcam_sequence_info *playing = mcam_get_sequence(game_runtime(game), game_camera(game, 0));
    ShotSpan *last = cutscenes->is_playing ? &arrlast(cutscenes->shots) : NULL;
    const bool goes_on = last && playing && strcmp(last->sequence, playing->name) == 0 &&
                         last->index == playing->shot && playing->shot_time >= cutscenes->shot_time;
    /* A shot starts between two frames. */
    const double change = playing && !goes_on ? fmax(frame->time - playing->shot_time, cutscenes->time) : frame->time;
    if (last) {
        last->blend = frame->is_blending && last->blend == last->to - last->from ? change - last->from : last->blend;
        last->to = change;
    }
    if (!goes_on && cutscenes->subtitles && isinf(arrlast(cutscenes->subtitles).to)) {
        arrlast(cutscenes->subtitles).to = frame->time;
    }
    ShotSpan shot;
    cutscenes->is_playing =
        goes_on || (playing && shot_read(&shot, game_runtime(game), playing->name, playing->shot, change));
    if (cutscenes->is_playing && !goes_on) {
        shot.to = frame->time;
        shot.blend = frame->is_blending ? shot.to - shot.from : 0;
        arrput(cutscenes->shots, shot);
    }
    cutscenes->shot_time = playing ? playing->shot_time : 0;
}

static void note_subtitle(Cutscenes *cutscenes, const mcam_value *event, double time)
{
    const char *type = value_string(event, "type", "");
    const bool was_skipped =
        strcmp(type, "sequence_ended") == 0 && strcmp(value_string(event, "reason", ""), "skipped") == 0;
    const bool ends_speech = was_skipped || strcmp(type, "conversation_ended") == 0;
    const bool is_spoken = strcmp(type, "speaks") == 0;
    if (is_spoken || strcmp(type, "caption") == 0) {
        const bool is_awaited = is_spoken && cutscenes->is_playing && arrlast(cutscenes->shots).awaited[0];
        const double duration = value_number(event, "duration", is_awaited ? INFINITY : SUBTITLE_SECONDS);
        const Subtitle subtitle = {time, time + duration, must_copy(value_string(event, "text", "")), is_spoken};
        arrput(cutscenes->subtitles, subtitle);
    } else if (ends_speech && cutscenes->subtitles && arrlast(cutscenes->subtitles).is_spoken) {
        arrlast(cutscenes->subtitles).to = fmin(arrlast(cutscenes->subtitles).to, time);
    }
}

void cutscenes_add(Cutscenes *cutscenes, const Game *game)
{
    const Frame *frame = game_frame(game, 0);
    note_shot(cutscenes, game, frame);
    for (uint32_t i = 0; i < frame->event_count; i++) {
        note_subtitle(cutscenes, &frame->events[i], frame->time);
    }
    cutscenes->time = frame->time;
}

void cutscenes_clear(Cutscenes *cutscenes)
{
    for (size_t i = 0; i < arrlenu(cutscenes->subtitles); i++) {
        free(cutscenes->subtitles[i].text);
    }
    arrfree(cutscenes->subtitles);
    arrfree(cutscenes->shots);
    *cutscenes = (Cutscenes){0};
}

const char *cutscenes_subtitle(const Cutscenes *cutscenes, double time)
{
    size_t count = arrlenu(cutscenes->subtitles);
    while (count > 0 && cutscenes->subtitles[count - 1].from > time) {
        count--;
    }
    const Subtitle *last = count > 0 ? &cutscenes->subtitles[count - 1] : NULL;
    return last && time < last->to && last->text[0] ? last->text : NULL;
}

ShotSpan *cutscenes_list_shots(const Cutscenes *cutscenes, mcam_runtime *runtime)
{
    ShotSpan *shots = NULL;
    for (size_t i = 0; i < arrlenu(cutscenes->shots); i++) {
        arrput(shots, cutscenes->shots[i]);
    }
    if (!shots || !cutscenes->is_playing) {
        return shots;
    }
    /* The present shot is read again, since it may have been edited. */
    const ShotSpan present = arrlast(shots);
    ShotSpan shot;
    if (shot_read(&shot, runtime, present.sequence, present.index, present.from)) {
        shot.to = fmax(shot.to, present.to);
        shot.blend = present.blend;
        arrlast(shots) = shot;
    }
    for (uint32_t i = present.index + 1; shot_read(&shot, runtime, present.sequence, i, arrlast(shots).to); i++) {
        arrput(shots, shot);
    }
    return shots;
}
