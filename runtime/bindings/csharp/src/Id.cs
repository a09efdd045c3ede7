using System;
using System.Runtime.InteropServices;

namespace Mooncam
{
    /// <summary>Names one of a runtime's things among those of its kind. The default names nothing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Id : IEquatable<Id>
    {
        public Id(uint index, uint generation) => (Index, Generation) = (index, generation);

        public uint Index { get; }
        public uint Generation { get; }

        public static bool operator ==(Id a, Id b) => a.Equals(b);
        public static bool operator !=(Id a, Id b) => !a.Equals(b);
        public bool Equals(Id other) => Index == other.Index && Generation == other.Generation;
        public override bool Equals(object? obj) => obj is Id other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(Index, Generation);
        public override string ToString() => $"{Index}:{Generation}";
    }
}
