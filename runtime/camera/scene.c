#include "camera/scene.h"

void scene_init(Scene *scene)
{
    static const char *const built_in[] = {"pawn", "ignore_camera", "camera_only", "no_climb"};
    scene->actors = pool_make(sizeof(Actor));
    scene->markers = pool_make(sizeof(Marker));
    for (scene->tag_count = 0; scene->tag_count < COUNT_OF(built_in); scene->tag_count++) {
        name_set(&scene->tags[scene->tag_count], built_in[scene->tag_count]);
    }
}

void scene_remove_actor(Scene *scene, const Allocator *allocator, Id id)
{
    Actor *actor = pool_get(&scene->actors, id);
    ARRAY_FREE(allocator, &actor->points);
    pool_remove(&scene->actors, id);
}

void scene_remove_marker(Scene *scene, const Allocator *allocator, Id id)
{
    marker_free(pool_get(&scene->markers, id), allocator);
    pool_remove(&scene->markers, id);
}

void scene_free(Scene *scene, const Allocator *allocator)
{
    for (uint32_t i = 0; i < pool_end(&scene->actors); i++) {
        if (pool_at(&scene->actors, i)) {
            scene_remove_actor(scene, allocator, pool_id_at(&scene->actors, i));
        }
    }
    for (uint32_t i = 0; i < pool_end(&scene->markers); i++) {
        if (pool_at(&scene->markers, i)) {
            scene_remove_marker(scene, allocator, pool_id_at(&scene->markers, i));
        }
    }
    pool_free(&scene->actors, allocator);
    pool_free(&scene->markers, allocator);
}

void scene_shift(Scene *scene, vec3s offset)
{
    for (uint32_t i = 0; i < pool_end(&scene->actors); i++) {
        Actor *actor = pool_at(&scene->actors, i);
        if (actor) {
            actor->capsule.position = glms_vec3_add(actor->capsule.position, offset);
        }
    }
    for (uint32_t i = 0; i < pool_end(&scene->markers); i++) {
        Marker *marker = pool_at(&scene->markers, i);
        if (marker) {
            marker_shift(marker, offset);
        }
    }
}

mcam_tags scene_tag(const Scene *scene, const char *name)
{
    for (uint32_t i = 0; i < scene->tag_count; i++) {
        if (name_is(&scene->tags[i], name)) {
            return (mcam_tags)1 << i;
        }
    }
    return 0;
}

Id scene_volume_at(const Scene *scene, vec3s point, mcam_tags tags)
{
    Id found = {0};
    float least = INFINITY;
    for (uint32_t i = 0; tags && i < pool_end(&scene->markers); i++) {
        const Marker *marker = pool_at(&scene->markers, i);
        if (!marker || marker->kind != MCAM_MARKER_VOLUME || !(marker->tags & tags)) {
            continue;
        }
        if (marker->size < least && volume_contains(marker, point)) {
            least = marker->size;
            found = pool_id_at(&scene->markers, i);
        }
    }
    return found;
}

ActorPoint *actor_point(const Actor *actor, const char *name)
{
    for (uint32_t i = 0; i < actor->points.count; i++) {
        if (name_is(&actor->points.items[i].name, name)) {
            return &actor->points.items[i];
        }
    }
    return NULL;
}
