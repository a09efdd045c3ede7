using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Mooncam.Native;

namespace Mooncam
{
    /// <summary>Owns all of a runtime that the collector cannot free. It is not released during a call.</summary>
    internal sealed unsafe class RuntimeHandle : SafeHandle
    {
        private readonly List<IntPtr> blocks = new();
        private long used, capacity; // bytes, of the last block
        private GCHandle callbacks;

        // The handle is weak, since a callback often leads back to the runtime, which could then never be collected.
        public RuntimeHandle(Callbacks target) : base(IntPtr.Zero, true) =>
            callbacks = GCHandle.Alloc(target, GCHandleType.Weak);

        public override bool IsInvalid => false; // there is something to release even if no runtime was made
        public mcam_runtime* Pointer { get => (mcam_runtime*)handle; set => SetHandle((IntPtr)value); }
        public void* User => (void*)GCHandle.ToIntPtr(callbacks);

        /// <summary>Room for a call's arguments, which stays where it is until <see cref="Rewind"/>.</summary>
        public void* Reserve(long bytes)
        {
            bytes = (bytes + 7) / 8 * 8;
            if (used + bytes >= capacity)
            {
                long larger = 2 * (capacity + bytes) + 1024;
                blocks.Add(Marshal.AllocHGlobal((IntPtr)larger));
                (used, capacity) = (0, larger);
            }
            used += bytes;
            return (byte*)blocks[blocks.Count - 1] + used - bytes;
        }

        public void Rewind() => FreeBlocks(keep: 1);

        protected override bool ReleaseHandle()
        {
            C.mcam_destroy_runtime(Pointer);
            callbacks.Free();
            FreeBlocks(keep: 0);
            return true;
        }

        private void FreeBlocks(int keep)
        {
            for (used = 0; blocks.Count > keep; blocks.RemoveAt(0))
            {
                Marshal.FreeHGlobal(blocks[0]);
            }
        }
    }
}
