using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using Mooncam.Native;

namespace Mooncam
{
    /// <summary>Ahead-of-time compilers know this by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>What C calls. An exception must not unwind through C, so each keeps the first for the end of the
    /// <see cref="Call"/>, and answers that it found nothing.</summary>
    internal sealed unsafe class Callbacks
    {
        // These keep the delegates alive for as long as C has their addresses.
        private static readonly mcam_log_fn LogEntry = Log;
        private static readonly mcam_collision_sweep_fn SweepEntry = Sweep;
        private static readonly mcam_collision_overlap_fn OverlapEntry = Overlap;
        private static readonly mcam_files_list_fn ListEntry = List;
        private static readonly mcam_files_read_fn ReadEntry = Read;
        private static readonly mcam_files_version_fn VersionEntry = Version;

        private readonly Action<LogLevel, string> log;
        private readonly ICollision? collision;
        private readonly IFiles? files;
        private readonly Filter filter = new();
        private ExceptionDispatchInfo? thrown;

        public Callbacks(RuntimeDef def)
        {
            log = def.Log ?? ((_, message) => Console.Error.WriteLine(message));
            collision = def.Collision;
            files = def.Files;
        }

        public string? LastError { get; private set; }

        public void Attach(Call call, mcam_runtime_def* def, void* user)
        {
            def->log = Marshal.GetFunctionPointerForDelegate(LogEntry);
            def->log_user = user;
            if (collision != null)
            {
                def->collision = call.Reserve<mcam_collision>(1);
                C.mcam_init_collision(def->collision, (uint)sizeof(mcam_collision));
                def->collision->user = user;
                def->collision->sweep = Marshal.GetFunctionPointerForDelegate(SweepEntry);
                def->collision->overlap = Marshal.GetFunctionPointerForDelegate(OverlapEntry);
            }
            if (files != null)
            {
                def->files = call.Reserve<mcam_files>(1);
                C.mcam_init_files(def->files, (uint)sizeof(mcam_files));
                def->files->user = user;
                def->files->list = Marshal.GetFunctionPointerForDelegate(ListEntry);
                def->files->read = Marshal.GetFunctionPointerForDelegate(ReadEntry);
                def->files->version = Marshal.GetFunctionPointerForDelegate(VersionEntry);
            }
        }

        public ExceptionDispatchInfo? TakeThrown()
        {
            var first = thrown;
            thrown = null;
            return first;
        }

        // Null in a finalizer, where only the log may be called.
        private static Callbacks? Of(void* user) => (Callbacks?)GCHandle.FromIntPtr((IntPtr)user).Target;

        private static byte Keep(void* user, Exception exception)
        {
            if (Of(user) is { } self)
            {
                self.thrown ??= ExceptionDispatchInfo.Capture(exception);
            }
            return 0;
        }

        [MonoPInvokeCallback(typeof(mcam_log_fn))]
        private static void Log(void* user, mcam_log_level level, byte* message)
        {
            try
            {
                if (Of(user) is { } self)
                {
                    string text = Utf8.Read(message)!;
                    self.LastError = level == mcam_log_level.MCAM_LOG_ERROR ? text : self.LastError;
                    self.log((LogLevel)level, text);
                }
            }
            catch (Exception exception)
            {
                Keep(user, exception);
            }
        }

        [MonoPInvokeCallback(typeof(mcam_collision_sweep_fn))]
        private static void Sweep(void* user, mcam_capsule* shape, mcam_vec3 move, mcam_filter* filter, mcam_hit* hit)
        {
            try
            {
                var self = Of(user)!;
                var found = self.collision!.Sweep(in *(Capsule*)shape, move.FromC(), self.filter.Read(filter));
                *hit = found.Found ? found.Raw : *hit;
            }
            catch (Exception exception)
            {
                Keep(user, exception);
            }
        }

        [MonoPInvokeCallback(typeof(mcam_collision_overlap_fn))]
        private static uint Overlap(void* user, mcam_capsule* shape, mcam_filter* filter, mcam_contact* contacts,
            uint capacity)
        {
            try
            {
                var self = Of(user)!;
                var room = new Span<Contact>(contacts, (int)capacity);
                int count = self.collision!.Overlap(in *(Capsule*)shape, self.filter.Read(filter), room);
                return (uint)Math.Clamp(count, 0, room.Length);
            }
            catch (Exception exception)
            {
                return Keep(user, exception);
            }
        }

        [MonoPInvokeCallback(typeof(mcam_files_list_fn))]
        private static byte List(void* user, byte* path, IntPtr found, void* context)
        {
            try
            {
                if (Of(user)!.files!.List(Utf8.Read(path)!) is not { } names)
                {
                    return 0;
                }
                var give = Marshal.GetDelegateForFunctionPointer<mcam_entry_fn>(found);
                foreach (string name in names)
                {
                    fixed (byte* bytes = Encoding.UTF8.GetBytes(name.TrimEnd('/') + "\0"))
                    {
                        give(context, bytes, name.EndsWith('/').ToC());
                    }
                }
                return 1;
            }
            catch (Exception exception)
            {
                return Keep(user, exception);
            }
        }

        [MonoPInvokeCallback(typeof(mcam_files_read_fn))]
        private static byte Read(void* user, byte* path, IntPtr found, void* context)
        {
            try
            {
                byte[]? content = Of(user)!.files!.Read(Utf8.Read(path)!);
                if (content?.Length > 0)
                {
                    var give = Marshal.GetDelegateForFunctionPointer<mcam_bytes_fn>(found);
                    fixed (byte* bytes = content)
                    {
                        give(context, bytes, (UIntPtr)content.Length);
                    }
                }
                return (content != null).ToC();
            }
            catch (Exception exception)
            {
                return Keep(user, exception);
            }
        }

        [MonoPInvokeCallback(typeof(mcam_files_version_fn))]
        private static ulong Version(void* user, byte* path)
        {
            try
            {
                return Of(user)!.files!.Version(Utf8.Read(path)!);
            }
            catch (Exception exception)
            {
                return Keep(user, exception);
            }
        }
    }
}
