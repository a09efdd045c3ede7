using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Mooncam.Native;

namespace Mooncam
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>The bit for a tag's name, given out on first use. A runtime has 64.</summary>
        public Tags Tag(string name)
        {
            using var call = new Call(this);
            ulong tags;
            call.Check(C.mcam_tag(call.Runtime, call.Lend(name), &tags));
            return (Tags)tags;
        }

        /// <summary>Copies triangles, for any number of bodies to use. With no indices, the vertices are taken three at
        /// a time.</summary>
        public Mesh CreateMesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices = default)
        {
            int corners = indices.IsEmpty ? vertices.Length : indices.Length;
            if (corners % 3 != 0)
            {
                throw new ArgumentException($"A mesh needs three corners for each triangle, but has {corners}.");
            }
            using var call = new Call(this);
            mcam_mesh_def def;
            C.mcam_init_mesh_def(&def, (uint)sizeof(mcam_mesh_def));
            def.vertex_count = (uint)vertices.Length;
            def.triangle_count = (uint)corners / 3;
            // Debian's Mono can neither pin nor index a ReadOnlySpan in the usual way.
            fixed (Vector3* firstVertex = &MemoryMarshal.GetReference(vertices))
            fixed (int* firstIndex = &MemoryMarshal.GetReference(indices))
            {
                def.vertices = (mcam_vec3*)firstVertex;
                def.indices = indices.IsEmpty ? null : (uint*)firstIndex;
                Id id;
                call.Check(C.mcam_create_mesh(call.Runtime, &def, (mcam_mesh_id*)&id));
                return new Mesh(this, id);
            }
        }

        public Body CreateBody(BodyDef def)
        {
            if (def.Mesh != default && def.Shape != Shape.Mesh)
            {
                throw new ArgumentException($"A body with a Mesh needs Shape = Shape.Mesh, but is a {def.Shape}.");
            }
            using var call = new Call(this);
            var raw = def.ToC(call);
            Id id;
            call.Check(C.mcam_create_body(call.Runtime, &raw, (mcam_body_id*)&id));
            return new Body(this, id);
        }

        public Actor CreateActor(ActorDef def)
        {
            using var call = new Call(this);
            var raw = def.ToC(call);
            Id id;
            call.Check(C.mcam_create_actor(call.Runtime, &raw, (mcam_actor_id*)&id));
            return new Actor(this, id);
        }

        public Marker CreateMarker(MarkerDef def)
        {
            if (def.Points != null && def.Kind != MarkerKind.Path)
            {
                throw new ArgumentException($"A marker with Points needs Kind = MarkerKind.Path, but is a {def.Kind}.");
            }
            using var call = new Call(this);
            var raw = def.ToC(call);
            if (def.Points is { } points)
            {
                raw.points = (mcam_vec3*)call.Lend<Vector3>(points);
                raw.point_count = (uint)points.Length;
            }
            Id id;
            call.Check(C.mcam_create_marker(call.Runtime, &raw, (mcam_marker_id*)&id));
            return new Marker(this, id);
        }

        /// <summary>Moves a ray, sphere or capsule, and gives its first hit.</summary>
        public Hit Sweep(Capsule shape, Vector3 move, Filter? filter = null)
        {
            using var call = new Call(this);
            Hit hit;
            call.Check(C.mcam_sweep(call.Runtime, &shape.Raw, move.ToC(), Lend(call, filter), &hit.Raw));
            return hit;
        }

        /// <summary>Writes the deepest contacts that there is room for, and returns how many.</summary>
        public int Overlap(Capsule shape, Span<Contact> contacts, Filter? filter = null)
        {
            using var call = new Call(this);
            uint count;
            fixed (Contact* first = contacts)
            {
                call.Check(C.mcam_overlap(call.Runtime, &shape.Raw, Lend(call, filter), (mcam_contact*)first,
                    (uint)contacts.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Null for a miss, and once the body has moved or gone.</summary>
        public HitInfo? GetHitInfo(Hit hit)
        {
            using var call = new Call(this);
            var raw = C.mcam_get_hit_info(call.Runtime, &hit.Raw);
            return raw == null ? null : new HitInfo { Raw = *raw };
        }

        private static mcam_filter* Lend(Call call, Filter? filter) => filter == null ? null : filter.Lend(call);
    }
}
