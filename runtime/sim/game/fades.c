#include "sim/game/fades.h"

#include "sim/geometry.h"

/* Coming back is slower, so that a gap between two leaves does not flicker. */
static const float FADE_OUT_SECONDS = 0.2F;
static const float FADE_IN_SECONDS = 0.5F;
static const float LEAST_OPACITY = 0.25F;

/* Their count, for a body that is not among them. */
static uint32_t index_of(const Fades *fades, mcam_body_id body)
{
    uint32_t index = 0;
    while (index < fades->count && !same_body(fades->items[index].body, body)) {
        index++;
    }
    return index;
}

void fades_advance(Fades *fades, mcam_runtime *runtime, mcam_camera_id camera, float seconds, bool is_cut)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fades->count && !is_cut; i++) {
        const BodyFade *fade = &fades->items[i];
        const float progress = fade->progress + seconds / (fade->hides ? FADE_OUT_SECONDS : -FADE_IN_SECONDS);
        if (progress > 0) {
            fades->items[kept++] = (BodyFade){fade->body, fminf(progress, 1), false};
        }
    }
    fades->count = kept;

    mcam_hit hits[MAX_FADES];
    uint32_t count = 0;
    mcam_find_occluders(runtime, camera, hits, MAX_FADES, &count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = index_of(fades, hits[i].body);
        if (index < fades->count) {
            fades->items[index].hides = true;
        } else if (index < MAX_FADES) {
            fades->items[fades->count++] = (BodyFade){hits[i].body, is_cut ? 1 : 0, true};
        }
    }
}

float fades_opacity(const Fades *fades, mcam_body_id body)
{
    const uint32_t index = index_of(fades, body);
    return index < fades->count ? glm_lerp(1, LEAST_OPACITY, glm_smoothstep(0, 1, fades->items[index].progress)) : 1;
}
