// The hand-written parts of the types in Records.g.cs.
using System;
using System.Numerics;
using Mooncam.Native;

namespace Mooncam
{
    /// <summary>A set of tags. <see cref="Runtime.Tag"/> gives out the other bits.</summary>
    [Flags]
    public enum Tags : ulong
    {
        None = 0,
        /// <summary>A character: feelers weigh it, and the guard passes it.</summary>
        Pawn = C.MCAM_TAG_PAWN,
        /// <summary>Cameras pass through it.</summary>
        IgnoreCamera = C.MCAM_TAG_IGNORE_CAMERA,
        /// <summary>Unseen; it stops arms behind the subject alone.</summary>
        CameraOnly = C.MCAM_TAG_CAMERA_ONLY,
        NoClimb = C.MCAM_TAG_NO_CLIMB,
    }

    public partial struct Angles
    {
        public Angles(float yaw, float pitch = 0, float roll = 0) =>
            Raw = new mcam_angles { yaw = yaw, pitch = pitch, roll = roll };

        public override readonly string ToString() => FormattableString.Invariant($"({Yaw}, {Pitch}, {Roll})");
    }

    public partial struct Axes
    {
        /// <summary>Left-handed, with +Y up and +Z forward, in metres.</summary>
        public static Axes Unity =>
            new() { Right = Vector3.UnitX, Up = Vector3.UnitY, Forward = Vector3.UnitZ, UnitsPerMetre = 1 };

        /// <summary>Right-handed, with +Y up and -Z forward, in metres. This is the default.</summary>
        public static Axes Godot =>
            new() { Right = Vector3.UnitX, Up = Vector3.UnitY, Forward = -Vector3.UnitZ, UnitsPerMetre = 1 };

        /// <summary>Left-handed, with +Z up and +X forward, in centimetres.</summary>
        public static Axes Unreal =>
            new() { Right = Vector3.UnitY, Up = Vector3.UnitZ, Forward = Vector3.UnitX, UnitsPerMetre = 100 };
    }

    public partial class RuntimeDef
    {
        /// <summary>Hears scripts' prints, reloads and errors. Null leaves them to standard error.</summary>
        public Action<LogLevel, string>? Log { get; set; }

        /// <summary>Where mods are read from. Null for the disk.</summary>
        public IFiles? Files { get; set; }

        /// <summary>What answers every query. Null for bodies.</summary>
        public ICollision? Collision { get; set; }
    }

    public partial class MarkerDef
    {
        /// <summary>Two or more, which a path runs through smoothly.</summary>
        public Vector3[]? Points { get; set; }
    }

    public partial class View
    {
        internal View() { }

        /// <summary>What scripts emitted in this frame, and `reloaded`, `script_error` and `sequence_ended`. Each is a
        /// table with a string `type`.</summary>
        public Value[] Events { get; internal set; } = Array.Empty<Value>();
    }

    public unsafe partial class Filter
    {
        private Id[] actors = Array.Empty<Id>();

        /// <summary>The actors whose bodies are passed through. Setting it copies them.</summary>
        public ReadOnlySpan<Id> IgnoredActors
        {
            get => actors.AsSpan(0, (int)Raw.ignored_actor_count);
            set
            {
                actors = value.Length > actors.Length ? new Id[value.Length] : actors;
                value.CopyTo(actors);
                Raw.ignored_actor_count = (uint)value.Length;
            }
        }

        /// <summary>For an <see cref="ICollision"/>: whether a touch at this point counts.</summary>
        public bool Accepts(Vector3 point, Tags tags, Id actor = default, Id body = default) =>
            (tags & IgnoredTags) == 0
            && ((tags & BehindTags) == 0 || Vector3.Dot(point - PlanePoint, PlaneNormal) <= 0)
            && (actor == default || IgnoredActors.IndexOf(actor) < 0)
            && (body == default || body != IgnoredBody);

        internal Filter Read(mcam_filter* from)
        {
            Raw = *from;
            IgnoredActors = new ReadOnlySpan<Id>(from->ignored_actors, (int)from->ignored_actor_count);
            return this;
        }

        internal mcam_filter* Lend(Call call)
        {
            var raw = call.Reserve<mcam_filter>(1);
            *raw = ToC(call);
            raw->ignored_actors = (mcam_actor_id*)call.Lend(IgnoredActors);
            return raw;
        }
    }

    internal static class Conversions
    {
        public static byte ToC(this bool flag) => flag ? (byte)1 : (byte)0;
        public static mcam_vec3 ToC(this Vector3 v) => new() { x = v.X, y = v.Y, z = v.Z };
        public static mcam_quat ToC(this Quaternion q) => new() { x = q.X, y = q.Y, z = q.Z, w = q.W };
        public static Vector3 FromC(this mcam_vec3 v) => new(v.x, v.y, v.z);
        public static Quaternion FromC(this mcam_quat q) => new(q.x, q.y, q.z, q.w);
    }
}
