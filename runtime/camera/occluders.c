#include "camera/occluders.h"

/* Metres past a surface at which a ray goes on. A host's collision is right to 1 mm. */
#define PAST_SURFACE 0.002F

enum { MAX_SWEEPS_PER_RAY = 32 };

/* The head, the chest, both arms and the legs: in radii to the right on screen, and in heights above the bottom. */
static const vec2s BODY_POINTS[] = {{{0, 0.92F}}, {{0, 0.67F}}, {{-0.7F, 0.62F}}, {{0.7F, 0.62F}}, {{0, 0.3F}}};

typedef struct OccluderList {
    mcam_hit *hits;
    uint32_t count, capacity;
} OccluderList;

static void add_once(OccluderList *list, const mcam_hit *hit)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (ID_EQUAL(list->hits[i].body, hit->body) && ID_EQUAL(list->hits[i].actor, hit->actor)) {
            return;
        }
    }
    if (list->count < list->capacity) {
        list->hits[list->count++] = *hit;
    }
}

/* A filter cannot ask for one tag alone, so the ray goes from surface to surface. */
static void add_along_ray(OccluderList *list, const World *world, mcam_filter filter, vec3s from, vec3s to)
{
    const float least_step = PAST_SURFACE / glm_max(glms_vec3_distance(from, to), PAST_SURFACE);
    float gone = 0;
    for (int i = 0; i < MAX_SWEEPS_PER_RAY && gone < 1; i++) {
        const vec3s start = vec3_mix(from, to, gone);
        mcam_hit hit;
        world_sweep(world, &(mcam_capsule){.centre = vec3_to_public(start)}, vec3_to_public(glms_vec3_sub(to, start)),
                    &filter, &hit);
        if (!hit.hit) {
            return;
        }
        /* A host that does not honour `ignored_body` may stop a ray at once for as long as it is inside a solid. */
        const float step = hit.fraction > 0 ? least_step : 2.0F / MAX_SWEEPS_PER_RAY;
        hit.fraction = gone + hit.fraction * (1 - gone);
        gone = hit.fraction + step;
        filter.ignored_body = hit.body;
        if (hit.tags & MCAM_TAG_IGNORE_CAMERA) {
            add_once(list, &hit);
        }
    }
}

uint32_t camera_find_occluders(const CameraState *camera, mcam_hit *hits, uint32_t capacity)
{
    if (!camera_has_run(camera) || !world_may_have_occluders(camera->world)) {
        return 0;
    }
    const mcam_actor_id subject = ID_AS(mcam_actor_id, camera->subject.actor);
    const mcam_filter filter = {.size = sizeof filter,
                                .ignored_tags = MCAM_TAG_CAMERA_ONLY,
                                .ignored_actors = &subject,
                                .ignored_actor_count = ID_IS_NONE(subject) ? 0 : 1};
    const Pose *pose = &camera->pose;
    const Capsule *capsule = &camera->subject.capsule;
    const Basis basis = basis_from_angles(pose->rotation);
    OccluderList list = {hits, 0, capacity};
    for (size_t i = 0; i < COUNT_OF(BODY_POINTS); i++) {
        const vec3s on_axis = vec3_raised(capsule->position, capsule->lift + capsule->height * BODY_POINTS[i].y);
        const vec3s point = vec3_along(on_axis, basis.right, capsule->radius * BODY_POINTS[i].x);
        const vec3s on_screen = pose_project(pose, camera->input.aspect, point);
        if (on_screen.z > pose->lens.near_plane && fabsf(on_screen.x) <= 1 && fabsf(on_screen.y) <= 1) {
            const vec3s from = pose->lens.orthographic > 0 ? vec3_along(point, basis.back, on_screen.z) : pose->eye;
            add_along_ray(&list, camera->world, filter, own_point_out(&camera->space, from),
                          own_point_out(&camera->space, point));
        }
    }
    return list.count;
}
