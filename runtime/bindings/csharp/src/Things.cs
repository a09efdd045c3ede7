using System;
using System.Numerics;
using Mooncam.Native;

namespace Mooncam
{
    /// <summary>Something in a runtime. It stays there until it or the runtime is disposed, whether or not this object
    /// is kept. After that, its methods throw <see cref="ObjectDisposedException"/>.</summary>
    public abstract class Thing : IDisposable
    {
        private readonly Runtime owner;
        private bool isDisposed;

        private protected Thing(Runtime runtime, Id id) => (owner, Id) = (runtime, id);

        public Id Id { get; }

        public void Dispose()
        {
            if (!isDisposed && !owner.IsDisposed)
            {
                using var call = new Call(owner);
                isDisposed = true;
                call.Check(Destroy(call));
            }
            GC.SuppressFinalize(this);
        }

        private protected abstract mcam_status Destroy(Call call);

        private protected Call Enter() =>
            isDisposed ? throw new ObjectDisposedException(GetType().Name) : new Call(owner);

        /// <summary>Throws unless the other's id means something in this one's runtime.</summary>
        private protected void CheckPeer(Thing other)
        {
            if (other.isDisposed)
            {
                throw new ObjectDisposedException(other.GetType().Name);
            }
            if (other.owner != owner)
            {
                throw new ArgumentException($"The {other.GetType().Name} belongs to another runtime.");
            }
        }
    }

    /// <summary>Triangles for bodies. Bodies that use a mesh go on working after it is disposed.</summary>
    public sealed unsafe class Mesh : Thing
    {
        internal Mesh(Runtime runtime, Id id) : base(runtime, id) { }

        private protected override mcam_status Destroy(Call call) =>
            C.mcam_destroy_mesh(call.Runtime, new() { index = Id.Index, generation = Id.Generation });
    }

    /// <summary>A box, capsule or mesh that cameras collide with.</summary>
    public sealed unsafe class Body : Thing
    {
        internal Body(Runtime runtime, Id id) : base(runtime, id) { }

        private mcam_body_id Raw => new() { index = Id.Index, generation = Id.Generation };

        public void Move(Vector3 position, Quaternion rotation)
        {
            using var call = Enter();
            call.Check(C.mcam_move_body(call.Runtime, Raw, position.ToC(), rotation.ToC()));
        }

        private protected override mcam_status Destroy(Call call) => C.mcam_destroy_body(call.Runtime, Raw);
    }

    /// <summary>Someone or something that a camera may look at or follow.</summary>
    public sealed unsafe class Actor : Thing
    {
        internal Actor(Runtime runtime, Id id) : base(runtime, id) { }

        internal mcam_actor_id Raw => new() { index = Id.Index, generation = Id.Generation };

        /// <summary>Says where its feet are in the frame to be drawn, and their speed in units a second.</summary>
        public void Move(Vector3 position, Vector3 velocity = default, Angles rotation = default)
        {
            using var call = Enter();
            call.Check(C.mcam_move_actor(call.Runtime, Raw, position.ToC(), velocity.ToC(), rotation.Raw));
        }

        public void SetTags(Tags tags)
        {
            using var call = Enter();
            call.Check(C.mcam_set_actor_tags(call.Runtime, Raw, (ulong)tags));
        }

        /// <summary>Names a point, such as "head", by its offset from the feet at rotation zero.</summary>
        public void SetPoint(string name, Vector3 offset)
        {
            using var call = Enter();
            call.Check(C.mcam_set_actor_point(call.Runtime, Raw, call.Lend(name), offset.ToC()));
        }

        private protected override mcam_status Destroy(Call call) => C.mcam_destroy_actor(call.Runtime, Raw);
    }

    /// <summary>A named place in the level: a placed camera, a rail or a trigger.</summary>
    public sealed unsafe class Marker : Thing
    {
        internal Marker(Runtime runtime, Id id) : base(runtime, id) { }

        private protected override mcam_status Destroy(Call call) =>
            C.mcam_destroy_marker(call.Runtime, new() { index = Id.Index, generation = Id.Generation });
    }
}
