/* Tags, actors and markers: what a runtime's cameras all see. */
#pragma once

#include "camera/markers/volume.h"
#include "core/name.h"
#include "core/pool.h"
#include "core/value.h"
#include "math/rotation.h"
#include "mooncam/scene.h"

/* The capsule that a host gets when it gives none, in metres. */
#define DEFAULT_CAPSULE_RADIUS 0.3F
#define DEFAULT_CAPSULE_HEIGHT 1.8F

/* The subject or an actor: an upright capsule that moves. */
typedef struct Capsule {
    vec3s position; /* of the feet */
    vec3s velocity;
    mcam_angles rotation;
    float radius, height;
    float lift; /* from the feet to the capsule's bottom */
} Capsule;

static inline vec3s capsule_centre(const Capsule *capsule)
{
    return vec3_raised(capsule->position, capsule->lift + capsule->height / 2);
}

/* The point nearest to `point` on the segment between the centres of the capsule's caps. */
static inline vec3s capsule_axis_point(const Capsule *capsule, vec3s point)
{
    const vec3s centre = capsule_centre(capsule);
    const float half_axis = glm_max(capsule->height / 2 - capsule->radius, 0);
    return vec3_raised(centre, glm_clamp(point.y - centre.y, -half_axis, half_axis));
}

typedef struct ActorPoint {
    Name name;
    vec3s offset;
} ActorPoint;

typedef struct Actor {
    Capsule capsule;
    mcam_tags tags;
    Name name;
    ARRAY(ActorPoint) points;
    uint64_t user; /* the host's own */
} Actor;

enum { MAX_TAGS = 64 };

typedef struct Scene {
    Pool actors;
    Pool markers;
    uint32_t tag_count;
    Name tags[MAX_TAGS];
} Scene;

/* One volume alone, or all that have a tag, or none. */
typedef struct VolumeSet {
    const Marker *volume;
    const Scene *scene;
    mcam_tags tag;
} VolumeSet;

void scene_init(Scene *scene);
void scene_free(Scene *scene, const Allocator *allocator);
void scene_shift(Scene *scene, vec3s offset);

/* The id must be live. */
void scene_remove_actor(Scene *scene, const Allocator *allocator, Id id);
void scene_remove_marker(Scene *scene, const Allocator *allocator, Id id);

/* A tag's bit, or 0 when the host never used that name. */
mcam_tags scene_tag(const Scene *scene, const char *name);

/* The smallest volume with one of the tags that holds the point, or a zero id. */
Id scene_volume_at(const Scene *scene, vec3s point, mcam_tags tags);

/* Null when the actor has no point of that name. */
ActorPoint *actor_point(const Actor *actor, const char *name);
