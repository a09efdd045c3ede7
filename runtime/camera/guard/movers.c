#include "camera/guard/movers.h"

/* Metres. */
#define LEAST_TRAVEL 1e-4F

/* How many other bodies' surfaces a ray may pass in search of one body's, and by how much it clears each. Past that
 * many, the body is taken to be crossed. */
enum { MOST_PASSED = 8 };
#define CLEARANCE 1e-4F

static bool crosses(const Probe *probe, mcam_body_id body, vec3s from, vec3s eye)
{
    for (int passed = 0; passed < MOST_PASSED; passed++) {
        mcam_hit hit;
        probe_hit(probe, from, eye, 0, &hit);
        if (!hit.hit || ID_EQUAL(hit.body, body)) {
            return hit.hit;
        }
        from = vec3_mix(from, eye, glm_min(hit.fraction + CLEARANCE / glms_vec3_distance(from, eye), 1));
    }
    return true;
}

bool find_crossed_mover(const Probe *probe, uint64_t since, vec3s last_eye, vec3s eye, vec3s *carried)
{
    MoverSearch search = {.since = since,
                          .at = since,
                          .from = own_point_out(probe->space, last_eye),
                          .to = own_point_out(probe->space, eye)};
    while (world_next_mover(probe->world, &probe->filter, &search)) {
        const vec3s from = own_point_in(probe->space, search.carried);
        if (glms_vec3_distance(search.carried, search.from) > LEAST_TRAVEL && crosses(probe, search.body, from, eye)) {
            *carried = from;
            return true;
        }
    }
    return false;
}
