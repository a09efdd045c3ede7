using System;
using System.Numerics;

namespace Mooncam
{
    /// <summary>The host's own collision, in its axes and unit. It must see surfaces from both sides, be right to 1 mm,
    /// pass through what the filter does not accept, and not call the runtime. The filter lasts for the call.</summary>
    public interface ICollision
    {
        /// <summary>The first hit, with Found, Fraction, Point and Normal; or the default, for a miss.</summary>
        Hit Sweep(in Capsule shape, Vector3 move, Filter filter);

        /// <summary>Writes the Point, Normal and Depth of what the shape overlaps, and returns how many.</summary>
        int Overlap(in Capsule shape, Filter filter, Span<Contact> contacts);
    }
}
