// A host whose collision is Bullet's. The subject walks round a small room while the look circles, and each frame's eye
// is printed. With a path as its argument, the program also captures a take there.
#include <btBulletCollisionCommon.h>
#include <mooncam/mooncam.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <vector>

namespace
{

btVector3 to_bullet(mcam_vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

mcam_vec3 to_mooncam(const btVector3 &vector)
{
    return {vector.x(), vector.y(), vector.z()};
}

// A collision object, with what mooncam's filters ask about.
struct Solid {
    std::unique_ptr<btCollisionShape> shape;
    btCollisionObject object;
    mcam_tags tags = 0;
    mcam_body_id body = {0, 0}; // any id but zero, by which mcam_find_occluders names it
    mcam_actor_id actor = {0, 0};
};

const Solid &solid_of(const btCollisionObject *object)
{
    return *static_cast<const Solid *>(object->getUserPointer());
}

// Whether a query passes through a solid where it touches it.
bool is_ignored(const mcam_filter &filter, const Solid &solid, const btVector3 &point)
{
    const auto is_owner = [&](mcam_actor_id actor) {
        return actor.index == solid.actor.index && actor.generation == solid.actor.generation;
    };
    const bool is_ahead = (point - to_bullet(filter.plane_point)).dot(to_bullet(filter.plane_normal)) > 0;
    return (solid.tags & filter.ignored_tags) != 0 || ((solid.tags & filter.behind_tags) != 0 && is_ahead) ||
           std::any_of(filter.ignored_actors, filter.ignored_actors + filter.ignored_actor_count, is_owner);
}

// One sweep's answer so far. The filter is applied here, inside the query, so an ignored solid hides nothing behind it.
struct Search {
    const mcam_filter &filter;
    mcam_hit &hit;
};

btScalar offer(const Search &search, const btCollisionObject *object, btScalar fraction, const btVector3 &point,
               const btVector3 &normal)
{
    const Solid &solid = solid_of(object);
    if (fraction < search.hit.fraction && !is_ignored(search.filter, solid, point)) {
        search.hit = {true, fraction, to_mooncam(point), to_mooncam(normal), solid.body, solid.actor, solid.tags};
    }
    return search.hit.fraction;
}

btVector3 world_normal(const btCollisionObject *object, const btVector3 &normal, bool is_in_world)
{
    return is_in_world ? normal : object->getWorldTransform().getBasis() * normal;
}

class RayResult : public btCollisionWorld::RayResultCallback
{
  public:
    RayResult(Search search, const btVector3 &from, const btVector3 &to) : m_search(search), m_from(from), m_to(to)
    {
    }

    btScalar addSingleResult(btCollisionWorld::LocalRayResult &result, bool is_in_world) override
    {
        const btCollisionObject *object = result.m_collisionObject;
        m_closestHitFraction = offer(m_search, object, result.m_hitFraction, m_from.lerp(m_to, result.m_hitFraction),
                                     world_normal(object, result.m_hitNormalLocal, is_in_world));
        return m_closestHitFraction;
    }

  private:
    Search m_search;
    btVector3 m_from, m_to;
};

class SweepResult : public btCollisionWorld::ConvexResultCallback
{
  public:
    explicit SweepResult(Search search) : m_search(search)
    {
    }

    // In spite of its name, m_hitPointLocal is in the world.
    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &result, bool is_in_world) override
    {
        const btCollisionObject *object = result.m_hitCollisionObject;
        m_closestHitFraction = offer(m_search, object, result.m_hitFraction, result.m_hitPointLocal,
                                     world_normal(object, result.m_hitNormalLocal, is_in_world));
        return m_closestHitFraction;
    }

  private:
    Search m_search;
};

class OverlapResult : public btCollisionWorld::ContactResultCallback
{
  public:
    OverlapResult(const mcam_filter &filter, std::vector<mcam_contact> &found) : m_filter(filter), m_found(found)
    {
    }

    // The probe, which has no Solid, may come first or second. Bullet's normal points from the second to the first.
    btScalar addSingleResult(btManifoldPoint &contact, const btCollisionObjectWrapper *first, int /*part*/,
                             int /*index*/, const btCollisionObjectWrapper *second, int /*part*/,
                             int /*index*/) override
    {
        const bool is_probe_first = first->getCollisionObject()->getUserPointer() == nullptr;
        const Solid &solid = solid_of((is_probe_first ? second : first)->getCollisionObject());
        const btVector3 point = is_probe_first ? contact.getPositionWorldOnB() : contact.getPositionWorldOnA();
        const mcam_vec3 normal = to_mooncam(is_probe_first ? contact.m_normalWorldOnB : -contact.m_normalWorldOnB);
        if (contact.getDistance() < 0 && !is_ignored(m_filter, solid, point)) {
            m_found.push_back(
                {to_mooncam(point), normal, normal, -contact.getDistance(), {0, 0}, solid.actor, solid.tags});
        }
        return 0;
    }

  private:
    const mcam_filter &m_filter;
    std::vector<mcam_contact> &m_found;
};

// Calls `use` with a sphere or a capsule as Bullet's shape and pose.
template <typename Use> void with_shape(const mcam_capsule &shape, Use use)
{
    const btVector3 half_axis = to_bullet(shape.half_axis);
    if (half_axis.fuzzyZero()) {
        btSphereShape sphere(shape.radius);
        use(sphere, btTransform(btQuaternion::getIdentity(), to_bullet(shape.centre)));
    } else {
        btCapsuleShape capsule(shape.radius, 2 * half_axis.length());
        use(capsule, btTransform(shortestArcQuat({0, 1, 0}, half_axis.normalized()), to_bullet(shape.centre)));
    }
}

void sweep(void *world, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter, mcam_hit *hit)
{
    const Search search{*filter, *hit};
    const btVector3 from = to_bullet(shape->centre);
    const btVector3 to = from + to_bullet(move);
    if (shape->radius == 0 && to_bullet(shape->half_axis).fuzzyZero()) {
        RayResult result(search, from, to);
        static_cast<btCollisionWorld *>(world)->rayTest(from, to, result);
        return;
    }
    with_shape(*shape, [&](const btConvexShape &convex, const btTransform &pose) {
        SweepResult result(search);
        static_cast<btCollisionWorld *>(world)->convexSweepTest(&convex, pose, btTransform(pose.getBasis(), to),
                                                                result);
    });
}

uint32_t overlap(void *world, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                 uint32_t capacity)
{
    std::vector<mcam_contact> found;
    with_shape(*shape, [&](btConvexShape &convex, const btTransform &pose) {
        btCollisionObject probe;
        probe.setCollisionShape(&convex);
        probe.setWorldTransform(pose);
        OverlapResult result(*filter, found);
        static_cast<btCollisionWorld *>(world)->contactTest(&probe, result);
    });
    const auto is_deeper = [](const mcam_contact &a, const mcam_contact &b) { return a.depth > b.depth; };
    const mcam_contact *end =
        std::partial_sort_copy(found.begin(), found.end(), contacts, contacts + capacity, is_deeper);
    return static_cast<uint32_t>(end - contacts);
}

// A room of triangles, 8 by 3 by 8 metres, with a pillar in the middle and a curtain that cameras pass through.
class Level
{
  public:
    Level()
    {
        add_room({4, 1.5, 4});
        add(std::make_unique<btBvhTriangleMeshShape>(&m_triangles, true), {0, 1.5, 0}, 0);
        add(std::make_unique<btBoxShape>(btVector3(0.5, 1.5, 0.5)), {0, 1.5, 0}, 0);
        add(std::make_unique<btBoxShape>(btVector3(0.125, 1.5, 1.5)), {0, 1.5, 2.5}, MCAM_TAG_IGNORE_CAMERA);
    }

    mcam_collision callbacks()
    {
        mcam_collision collision = mcam_default_collision();
        collision.user = &m_world;
        collision.sweep = sweep;
        collision.overlap = overlap;
        return collision;
    }

  private:
    void add_room(const btVector3 &half_size)
    {
        for (int face = 0; face < 6; face++) {
            const auto corner = [&](btScalar along, btScalar across) {
                btVector3 point;
                point[face % 3] = face < 3 ? -1 : 1;
                point[(face + 1) % 3] = along;
                point[(face + 2) % 3] = across;
                return point * half_size;
            };
            m_triangles.addTriangle(corner(-1, -1), corner(1, -1), corner(1, 1));
            m_triangles.addTriangle(corner(-1, -1), corner(1, 1), corner(-1, 1));
        }
    }

    void add(std::unique_ptr<btCollisionShape> shape, const btVector3 &centre, mcam_tags tags)
    {
        // Bullet's default margin of 4 cm rounds a box's edges, and the guard needs them right to a millimetre.
        shape->setMargin(0);
        Solid &solid = *m_solids.emplace_back(std::make_unique<Solid>());
        solid.shape = std::move(shape);
        solid.tags = tags;
        solid.body = {static_cast<uint32_t>(m_solids.size()), 1};
        solid.object.setCollisionShape(solid.shape.get());
        solid.object.setWorldTransform(btTransform(btQuaternion::getIdentity(), centre));
        solid.object.setUserPointer(&solid);
        m_world.addCollisionObject(&solid.object);
    }

    // The world comes last, so that it is destroyed before what it points to.
    btTriangleMesh m_triangles;
    std::vector<std::unique_ptr<Solid>> m_solids;
    btDefaultCollisionConfiguration m_configuration;
    btCollisionDispatcher m_dispatcher{&m_configuration};
    btDbvtBroadphase m_broadphase;
    btCollisionWorld m_world{&m_dispatcher, &m_broadphase, &m_configuration};
};

mcam_frame walk(int index)
{
    const float angle = static_cast<float>(index) / 60;
    mcam_frame frame = mcam_default_frame();
    frame.dt = 1.0 / 60;
    frame.look_yaw = 1.25;
    frame.look_pitch = 0.9 * std::cos(1.3 * angle);
    frame.position = {3 * std::cos(angle), 0, 3 * std::sin(angle)};
    frame.velocity = {-frame.position.z, 0, frame.position.x};
    frame.rotation.yaw = 180 - btDegrees(angle);
    return frame;
}

} // namespace

int main(int count, char **words)
{
    Level level;
    const mcam_collision collision = level.callbacks();
    mcam_runtime_def def = mcam_default_runtime_def();
    def.collision = &collision;
    mcam_runtime *runtime = nullptr;
    if (mcam_create_runtime(&def, &runtime) != MCAM_OK) {
        return 1;
    }
    const std::unique_ptr<mcam_runtime, decltype(&mcam_destroy_runtime)> owner(runtime, mcam_destroy_runtime);

    mcam_camera_id camera;
    bool is_well = mcam_create_camera(runtime, nullptr, &camera) == MCAM_OK &&
                   mcam_capture(runtime, camera, count > 1 ? words[1] : nullptr, nullptr) == MCAM_OK;
    for (int index = 0; is_well && index <= 20 * 60; index++) {
        const mcam_frame frame = walk(index);
        const mcam_view *view = nullptr;
        is_well =
            mcam_update_runtime(runtime) == MCAM_OK && mcam_update_camera(runtime, camera, &frame, &view) == MCAM_OK;
        if (is_well) {
            std::printf("%.5f %.5f %.5f\n", view->eye.x, view->eye.y, view->eye.z);
        }
    }
    if (!is_well) {
        std::fprintf(stderr, "%s\n", mcam_last_error(runtime));
    }
    return is_well ? 0 : 1;
}
