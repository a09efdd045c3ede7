/* Jolt Physics as the peer, by its fastest way: one MeshShape, cast against directly, with no physics system. */
#include "peer.h"

/* It must come before Jolt's other headers. */
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/RegisterTypes.h>

struct PeerMesh {
    JPH::Ref<JPH::MeshShapeSettings> settings;
    JPH::Ref<JPH::Shape> shape;
};

namespace
{

JPH::Vec3 to_jolt(mcam_vec3 v)
{
    return {v.x, v.y, v.z};
}

PeerMesh *prepare(const mcam_mesh_def *triangles, uint32_t leaf_size)
{
    JPH::VertexList vertices;
    for (size_t i = 0; i < triangles->vertex_count; i++) {
        vertices.emplace_back(triangles->vertices[i].x, triangles->vertices[i].y, triangles->vertices[i].z);
    }
    JPH::IndexedTriangleList indices;
    for (size_t i = 0; i < triangles->triangle_count; i++) {
        const uint32_t *corners = &triangles->indices[3 * i];
        indices.emplace_back(corners[0], corners[1], corners[2], 0U);
    }
    auto *mesh = new PeerMesh{new JPH::MeshShapeSettings(std::move(vertices), std::move(indices)), nullptr};
    mesh->settings->mMaxTrianglesPerLeaf = leaf_size;
    return mesh;
}

bool build(PeerMesh *mesh)
{
    mesh->settings->ClearCachedResult();
    const JPH::ShapeSettings::ShapeResult result = mesh->settings->Create();
    if (result.IsValid()) {
        mesh->shape = result.Get();
    }
    return result.IsValid();
}

float cast_ray(const JPH::Shape *mesh, JPH::Vec3 origin, JPH::Vec3 move)
{
    JPH::RayCastResult result;
    return mesh->CastRay(JPH::RayCast(origin, move), JPH::SubShapeIDCreator(), result) ? result.mFraction : 1;
}

float cast_shape(const JPH::Shape *mesh, const JPH::Shape *shape, const JPH::ShapeCastSettings &settings,
                 JPH::Vec3 origin, JPH::Vec3 move)
{
    const JPH::ShapeCast cast(shape, JPH::Vec3::sOne(), JPH::Mat44::sTranslation(origin), move);
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> collector;
    JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, settings, mesh, JPH::Vec3::sOne(), JPH::ShapeFilter(),
                                                        JPH::Mat44::sIdentity(), JPH::SubShapeIDCreator(),
                                                        JPH::SubShapeIDCreator(), collector);
    return collector.HadHit() ? collector.mHit.mFraction : 1;
}

void sweep_shape(const JPH::Shape *mesh, const JPH::Shape *shape, uint32_t feeler_count, const Query *queries,
                 size_t count, float *fractions)
{
    JPH::ShapeCastSettings settings;
    settings.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    for (const Query *query = queries; query < queries + count; query++) {
        const JPH::Vec3 origin = to_jolt(query->origin);
        *fractions++ = cast_shape(mesh, shape, settings, origin, to_jolt(query->feelers[0].move));
        for (uint32_t i = 1; i < feeler_count; i++) {
            *fractions++ = cast_ray(mesh, origin, to_jolt(query->feelers[i].move));
        }
    }
}

void sweep(const PeerMesh *mesh, const QueryKind *kind, const Query *queries, size_t count, float *fractions)
{
    if (kind->half_length > 0) {
        const JPH::CapsuleShape capsule(kind->half_length, kind->radius);
        sweep_shape(mesh->shape, &capsule, kind->feeler_count, queries, count, fractions);
    } else {
        const JPH::SphereShape sphere(kind->radius);
        sweep_shape(mesh->shape, &sphere, kind->feeler_count, queries, count, fractions);
    }
}

void destroy(PeerMesh *mesh)
{
    delete mesh;
}

} // namespace

const Peer *jolt_start(void)
{
    static const Peer peer = {prepare, build, sweep, destroy};
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
    return &peer;
}
