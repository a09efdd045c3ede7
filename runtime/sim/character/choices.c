#include "sim/character/choices.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/value.h"
#include "mooncam/montage.h"
#include "sim/fault.h"
#include "sim/skeleton/cast.h"
#include "sim/skeleton/clips.h"
#include "sim/take/json.h"

Choices choices_begin(mcam_runtime *runtime, uint64_t seed)
{
    mcam_reset_choosers(runtime, seed);
    return (Choices){.runtime = runtime, .facts = json_object(), .missing = json_object(), .seed = seed};
}

void choices_end(Choices *choices)
{
    json_decref(choices->facts);
    json_decref(choices->missing);
    for (uint32_t i = 0; i < choices->log.list.count; i++) {
        memory_free(&must_allocator, choices->log.list.items[i].facts);
        memory_free(&must_allocator, choices->log.list.items[i].answer);
    }
    ARRAY_FREE(&must_allocator, &choices->log.list);
}

static void log_choice(ChoiceLog *log, mcam_value facts, const mcam_value *answer, double time)
{
    if (!log->recording) {
        log->strayed = true;
    } else if (log->asked++ == log->list.count) {
        const LoggedChoice choice = {value_copy(&must_allocator, &facts),
                                     answer ? value_copy(&must_allocator, answer) : NULL, time};
        (void)ARRAY_RESERVE(&must_allocator, &log->list, log->asked);
        log->list.items[log->list.count++] = choice;
    }
}

bool choices_rewind(Choices *choices, size_t asked)
{
    ChoiceLog *log = &choices->log;
    if (log->strayed || log->asked > asked) {
        mcam_reset_choosers(choices->runtime, choices->seed);
        log->asked = 0;
        log->strayed = false;
    }
    while (log->asked < asked) {
        const LoggedChoice *choice = &log->list.items[log->asked++];
        const mcam_value *facts = choice->facts;
        const mcam_value *answer = NULL;
        mcam_choose(choices->runtime, facts->key, facts->as.table.entries, facts->as.table.count, choice->time,
                    &answer);
        log->strayed |= !value_equal(answer, choice->answer);
    }
    return !log->strayed;
}

/* The question's own facts hide the game's of the same name, and one that the cameras refused is left out. */
const mcam_value *choices_ask(Choices *choices, const char *chooser, const mcam_value *facts, uint32_t count)
{
    const mcam_value asked = mcam_table(NULL, facts, count);
    mcam_value held = plain_from_json(NULL, choices->facts, true);
    mcam_value *all = must_allocate((size_t)count + held.as.table.count, sizeof *all);
    memcpy(all, facts, count * sizeof *all);
    for (uint32_t i = 0; i < held.as.table.count; i++) {
        const mcam_value *fact = &held.as.table.entries[i];
        if (fact->key[0] != '\0' && strlen(fact->key) <= MCAM_MAX_NAME && !mcam_field(&asked, fact->key)) {
            all[count++] = *fact;
        }
    }
    const mcam_value *result = NULL;
    mcam_choose(choices->runtime, chooser, all, count, choices->time, &result);
    log_choice(&choices->log, mcam_table(chooser, all, count), result, choices->time);
    free(all);
    plain_release(&held);
    return result;
}

MontagePlayback choices_playing(const mcam_value *result, const char *key)
{
    MontagePlayback playing = {.weight = 1};
    const mcam_value *name = mcam_field(result, key);
    snprintf(playing.montage, sizeof playing.montage, "%s", name && name->type == MCAM_STRING ? name->as.string : "");
    return playing;
}

bool choices_load(const Choices *choices, MontagePlayback *playing)
{
    const bool is_named = playing->montage[0] != '\0';
    const mcam_montage_info *info = is_named ? mcam_get_montage(choices->runtime, playing->montage) : NULL;
    if (info) {
        playing->duration = info->duration;
        playing->slot = strcmp(info->slot, "upper_body") == 0 ? SLOT_UPPER_BODY : SLOT_WHOLE_BODY;
        return true;
    }
    if (is_named && !json_object_get(choices->missing, playing->montage)) {
        json_object_set_new_nocheck(choices->missing, playing->montage, json_true());
        fprintf(stderr, "warning: a chooser's answer cannot be played: %s\n", mcam_last_error(choices->runtime));
    }
    *playing = (MontagePlayback){0};
    return false;
}

static void warn_of_name(const Choices *choices, const Character *character, const char *path, const mcam_value *value)
{
    const bool is_clip = value->type == MCAM_STRING;
    const char *name = is_clip ? value->as.string : value->key;
    Fault warning;
    fault_at(&warning, path, value->line, "%s has no %s '%s'", character->path, is_clip ? "clip" : "bone", name);
    if (!json_object_get(choices->missing, warning.text)) {
        json_object_set_new_nocheck(choices->missing, warning.text, json_true());
        skeleton_suggest(&character->skeleton, is_clip, name, &warning);
        fprintf(stderr, "warning: %s\n", printable(warning.text).text);
    }
}

/* A role or a stock joint that a character lacks is no mistake, since one montage serves every character. */
void choices_fit(const Choices *choices, const Character *character, MontagePlayback *playing)
{
    const Skeleton *skeleton = character_skeleton(character);
    const mcam_montage_info *info =
        skeleton && playing->montage[0] != '\0' ? mcam_get_montage(choices->runtime, playing->montage) : NULL;
    if (!info || !info->clip) {
        return;
    }
    const FittedClip *clip = skeleton_montage_clip(skeleton, info->clip->as.string);
    if (!clip && name_index(info->clip->as.string, role_names, ROLE_COUNT) == ROLE_COUNT) {
        warn_of_name(choices, character, info->path, info->clip);
    }
    for (uint32_t i = 0; clip && info->mask && i < info->mask->as.table.count; i++) {
        const mcam_value *entry = &info->mask->as.table.entries[i];
        if (skeleton_find_joint(skeleton, entry->key) == MODEL_NONE &&
            name_index(entry->key, joint_names, JOINT_COUNT) == JOINT_COUNT) {
            warn_of_name(choices, character, info->path, entry);
        }
    }
    if (clip && info->timed_by_clip && clip->clip->duration > 0) {
        playing->duration = clip->clip->duration;
    }
}

Root choices_root(const Choices *choices, const MontagePlayback *playing, float time)
{
    mcam_root_motion root = {0};
    mcam_sample_root(choices->runtime, playing->montage, time, &root);
    return (Root){root.offset.x, root.offset.y, -root.offset.z, root.yaw};
}
