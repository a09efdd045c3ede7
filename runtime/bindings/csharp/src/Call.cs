using System;
using System.Text;
using System.Threading;
using Mooncam.Native;

namespace Mooncam
{
    /// <summary>One visit to the library. It keeps the runtime alive and to itself, lends C what arguments point to,
    /// and at its end throws what a callback threw.</summary>
    internal readonly unsafe ref struct Call
    {
        private readonly Runtime owner;

        public Call(Runtime runtime)
        {
            owner = runtime;
            if (runtime.IsDisposed)
            {
                throw new ObjectDisposedException(nameof(Mooncam.Runtime));
            }
            bool added = false;
            runtime.Owned.DangerousAddRef(ref added);
            if (Interlocked.Exchange(ref runtime.Busy, 1) != 0)
            {
                runtime.Owned.DangerousRelease();
                throw new InvalidOperationException(
                    "A runtime cannot be called from one of its own callbacks, or from two threads at once.");
            }
        }

        public mcam_runtime* Runtime => owner.Owned.Pointer;

        public void Check(mcam_status status)
        {
            if (status != mcam_status.MCAM_OK)
            {
                throw new MooncamException((Status)status, Utf8.Read(C.mcam_last_error(Runtime)));
            }
        }

        public T* Reserve<T>(int count) where T : unmanaged => (T*)owner.Owned.Reserve((long)count * sizeof(T));

        public T* Lend<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            T* copy = Reserve<T>(items.Length);
            items.CopyTo(new Span<T>(copy, items.Length));
            return copy;
        }

        public byte* Lend(string? text)
        {
            if (text == null)
            {
                return null;
            }
            if (text.Contains('\0'))
            {
                throw new ArgumentException("A string for mooncam cannot hold the character U+0000.");
            }
            int room = Encoding.UTF8.GetMaxByteCount(text.Length);
            byte* bytes = Reserve<byte>(room + 1);
            fixed (char* letters = text)
            {
                bytes[Encoding.UTF8.GetBytes(letters, text.Length, bytes, room)] = 0;
            }
            return bytes;
        }

        /// <summary>Null for nil.</summary>
        public mcam_value* Lend(in Value value)
        {
            var raw = Reserve<mcam_value>(1);
            *raw = value.ToC(this, null);
            return value.Kind == ValueKind.Nil ? null : raw;
        }

        public void Dispose()
        {
            var thrown = owner.Callbacks.TakeThrown();
            owner.Owned.Rewind();
            Volatile.Write(ref owner.Busy, 0);
            owner.Owned.DangerousRelease();
            thrown?.Throw();
        }
    }
}
