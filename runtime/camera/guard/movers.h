/* The solids that have moved near an eye since the last frame. A fast, thin one can pass right over the eye between two
 * frames, which no query on where things are now can show. */
#pragma once

#include "camera/probe.h"

enum { MAX_MOVERS = 16 };

/* What is kept from one frame to the next. */
typedef struct NearbyBodies {
    uint32_t count;
    Attachment attachments[MAX_MOVERS];
} NearbyBodies;

typedef struct MovedBody {
    mcam_body_id body;
    vec3s carried; /* where the last eye would be now, had it gone along with the body */
} MovedBody;

typedef struct MovedBodies {
    uint32_t count;
    MovedBody items[MAX_MOVERS];
} MovedBodies;

void nearby_bodies_note(NearbyBodies *nearby, const Probe *probe, vec3s eye);

/* Those of the neighbours that have moved since they were noted at `last_eye`. */
void movers_find(MovedBodies *movers, const NearbyBodies *nearby, const Probe *probe, vec3s last_eye);

/* A mover that the eye would pass through, as that mover sees it, on its way to `eye`. Null when there is none. */
const MovedBody *movers_crossed(const MovedBodies *movers, const Probe *probe, vec3s eye);
