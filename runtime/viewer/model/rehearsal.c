#include "viewer/model/rehearsal.h"

#include "sim/take/json.h"
#include "viewer/list.h"

static const double TAIL = 1;      /* seconds of play after the last shot, to show the way back */
static const double LONGEST = 600; /* seconds, for sequences that start each other for ever */

/* Whether a shot has come for the second time. */
static bool has_come_round(const Rehearsal *rehearsal, const ShotSpan *shots)
{
    const ShotSpan *last = &shots[arrlenu(shots) - 1];
    for (size_t i = arrlenu(shots) - 1; i > 0 && shots[i - 1].from > rehearsal->from; i--) {
        if (shots[i - 1].index == last->index && strcmp(shots[i - 1].sequence, last->sequence) == 0) {
            return true;
        }
    }
    return false;
}

bool rehearsal_cue(const Rehearsal *rehearsal, const Cutscenes *so_far, Take *take)
{
    const double elapsed = so_far->time - rehearsal->from;
    if (elapsed <= 0 && rehearsal->sequence[0]) {
        take_cue_sequence(take, rehearsal->sequence);
        return true;
    }
    if (elapsed >= LONGEST || so_far->time + TAIL >= TAKE_MAX_SECONDS) {
        return false;
    }
    if (!so_far->is_playing) {
        return elapsed < TAIL || (so_far->shots && so_far->time < arrlast(so_far->shots).to + TAIL);
    }
    if (has_come_round(rehearsal, so_far->shots)) {
        return false;
    }
    const ShotSpan *shot = &arrlast(so_far->shots);
    if (isinf(shot->time) && so_far->shot_time >= SHOT_WAIT) {
        take_cue(take, json_pack("{s:{s:o}}", "event", "type", text_to_json(shot->awaited)));
    }
    return true;
}

void take_cue_sequence(Take *take, const char *name)
{
    take_cue(take, json_pack("{s:n}", "sequence"));
    if (name) {
        take_cue(take, json_pack("{s:o}", "sequence", text_to_json(name)));
    }
}
