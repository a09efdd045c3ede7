using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;
using Mooncam.Native;

namespace Mooncam
{
    /// <summary>Holds the mods, the scene and any number of cameras. It serves one thread at a time. A call that the
    /// library refuses throws <see cref="MooncamException"/>.</summary>
    public sealed unsafe partial class Runtime : IDisposable
    {
        internal readonly RuntimeHandle Owned;
        internal readonly Callbacks Callbacks;
        internal int Busy; // 1 during a Call

        public Runtime(RuntimeDef? def = null)
        {
            def ??= new RuntimeDef();
            Callbacks = new Callbacks(def);
            Owned = new RuntimeHandle(Callbacks);
            try
            {
                Create(def);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        /// <summary>Holds the mcam_runtime*, for the calls that only <see cref="C"/> has.</summary>
        public SafeHandle Handle => Owned;

        internal bool IsDisposed { get; private set; }

        /// <summary>Frees the runtime and everything in it.</summary>
        public void Dispose()
        {
            IsDisposed = true;
            Owned.Dispose();
        }

        /// <summary>Call once a frame, before the cameras. It swaps saved scripts in.</summary>
        public void Update()
        {
            using var call = new Call(this);
            call.Check(C.mcam_update_runtime(call.Runtime));
        }

        public Camera CreateCamera(CameraDef? def = null)
        {
            using var call = new Call(this);
            var raw = (def ?? new CameraDef()).ToC(call);
            Id id;
            call.Check(C.mcam_create_camera(call.Runtime, &raw, (mcam_camera_id*)&id));
            return new Camera(this, id);
        }

        /// <summary>Adds a folder or one .lua file. A fault inside the mod is logged, and does not throw.</summary>
        public void AddMod(string path)
        {
            using var call = new Call(this);
            call.Check(C.mcam_add_mod(call.Runtime, call.Lend(path)));
        }

        /// <summary>Adds every mod in a folder, and those put there later.</summary>
        public void AddModsFolder(string path)
        {
            using var call = new Call(this);
            call.Check(C.mcam_add_mods_folder(call.Runtime, call.Lend(path)));
        }

        public void EnableMod(string name, bool enabled)
        {
            using var call = new Call(this);
            call.Check(C.mcam_enable_mod(call.Runtime, call.Lend(name), enabled.ToC()));
        }

        /// <summary>Reads a mod's files again, even if <see cref="RuntimeDef.Reload"/> is off.</summary>
        public void ReloadMod(string name)
        {
            using var call = new Call(this);
            call.Check(C.mcam_reload_mod(call.Runtime, call.Lend(name)));
        }

        /// <summary>The mods in load order, then those left out.</summary>
        public IReadOnlyList<ModInfo> GetMods()
        {
            using var call = new Call(this);
            var all = new List<ModInfo>();
            ModInfo info = default;
            for (mcam_mod_info* raw; (raw = C.mcam_get_mod(call.Runtime, (uint)all.Count)) != null; all.Add(info))
            {
                info.Read(raw);
            }
            return all;
        }

        /// <summary>The inputs that mods declare, to bind and report with <see cref="Camera.SetAction"/>.</summary>
        public IReadOnlyList<ActionInfo> GetActions()
        {
            using var call = new Call(this);
            var all = new List<ActionInfo>();
            ActionInfo info = default;
            for (mcam_action_info* raw; (raw = C.mcam_get_action(call.Runtime, (uint)all.Count)) != null; all.Add(info))
            {
                info.Read(raw);
            }
            return all;
        }

        /// <summary>Sets "SCRIPT.PARAM" for all cameras. Nil withdraws it.</summary>
        public void SetParam(string name, Value value)
        {
            using var call = new Call(this);
            call.Check(C.mcam_set_param(call.Runtime, default, call.Lend(name), call.Lend(value)));
        }

        /// <summary>Adds an offset to every place that the runtime holds. No view cuts.</summary>
        public void ShiftOrigin(Vector3 offset)
        {
            using var call = new Call(this);
            call.Check(C.mcam_shift_origin(call.Runtime, offset.ToC()));
        }

        private void Create(RuntimeDef def)
        {
            using var call = new Call(this);
            var raw = def.ToC(call);
            Callbacks.Attach(call, &raw, Owned.User);
            mcam_runtime* made = null;
            var status = (Status)C.mcam_create_runtime(&raw, &made);
            Owned.Pointer = status == Status.Ok ? made : throw new MooncamException(status, Callbacks.LastError);
        }
    }
}
