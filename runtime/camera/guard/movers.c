#include "camera/guard/movers.h"

/* Metres in one frame. A body that goes further was put somewhere else, and pushes nothing on the way. */
#define MOST_TRAVEL 1.5F
#define LEAST_TRAVEL 1e-4F

/* How many other bodies' surfaces a ray may pass in search of one body's, and by how much it clears each. */
enum { MOST_PASSED = 8 };
#define CLEARANCE 1e-4F

void nearby_bodies_note(NearbyBodies *nearby, const Probe *probe, vec3s eye)
{
    nearby->count = world_attach(probe->world, eye, MOST_TRAVEL, &probe->filter, nearby->attachments, MAX_MOVERS);
}

void movers_find(MovedBodies *movers, const NearbyBodies *nearby, const Probe *probe, vec3s last_eye)
{
    movers->count = 0;
    for (uint32_t i = 0; i < nearby->count; i++) {
        MovedBody mover = {.body = nearby->attachments[i].body};
        if (world_follow_attachment(probe->world, &nearby->attachments[i], &mover.carried)) {
            const float travel = glms_vec3_distance(mover.carried, last_eye);
            if (travel > LEAST_TRAVEL && travel <= MOST_TRAVEL) {
                movers->items[movers->count++] = mover;
            }
        }
    }
}

static bool crosses(const MovedBody *mover, const Probe *probe, vec3s eye)
{
    vec3s from = mover->carried;
    for (int passed = 0; passed < MOST_PASSED; passed++) {
        mcam_hit hit;
        probe_hit(probe, from, eye, 0, &hit);
        if (!hit.hit || ID_EQUAL(hit.body, mover->body)) {
            return hit.hit;
        }
        from = vec3_mix(from, eye, glm_min(hit.fraction + CLEARANCE / glms_vec3_distance(from, eye), 1));
    }
    return true;
}

const MovedBody *movers_crossed(const MovedBodies *movers, const Probe *probe, vec3s eye)
{
    for (uint32_t i = 0; i < movers->count; i++) {
        if (crosses(&movers->items[i], probe, eye)) {
            return &movers->items[i];
        }
    }
    return NULL;
}
