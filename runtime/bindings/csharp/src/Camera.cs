using System;
using System.Collections.Generic;
using System.Numerics;
using Mooncam.Native;

namespace Mooncam
{
    /// <summary>The subject and look input go in, and a view comes out.</summary>
    public sealed unsafe class Camera : Thing
    {
        private readonly View view = new();
        private SequenceInfo sequence;

        internal Camera(Runtime runtime, Id id) : base(runtime, id) { }

        private mcam_camera_id Raw => new() { index = Id.Index, generation = Id.Generation };

        /// <summary>Runs one frame, and gives the same object each time. A script that fails is logged and reported as
        /// a `script_error` event, and does not throw.</summary>
        public View Update(Frame frame)
        {
            using var call = Enter();
            var raw = frame.ToC(call);
            mcam_view* result;
            call.Check(C.mcam_update_camera(call.Runtime, Raw, &raw, &result));
            view.Read(result);
            uint count = 0;
            while (C.mcam_get_event(call.Runtime, Raw, count) != null)
            {
                count++;
            }
            view.Events = count == 0 ? Array.Empty<Value>() : new Value[count];
            for (uint i = 0; i < count; i++)
            {
                view.Events[i] = Value.Read(C.mcam_get_event(call.Runtime, Raw, i));
            }
            return view;
        }

        /// <summary>Makes this camera the same as another. One that is not updated is a snapshot.</summary>
        public void CopyFrom(Camera other)
        {
            CheckPeer(other);
            using var call = Enter();
            call.Check(C.mcam_copy_camera(call.Runtime, other.Raw, Raw));
        }

        /// <summary>Sets the control rotation outright, as on a respawn. Degrees, to the left and up.</summary>
        public void SetLook(float yaw, float pitch)
        {
            using var call = Enter();
            call.Check(C.mcam_set_look(call.Runtime, Raw, yaw, pitch));
        }

        /// <summary>Changes the mode that runs when no rule asks for another. Null leaves it to the scripts.</summary>
        public void SetDefaultMode(string? mode)
        {
            using var call = Enter();
            call.Check(C.mcam_set_default_mode(call.Runtime, Raw, call.Lend(mode)));
        }

        /// <summary>Asks for a mode, over every rule, until the next call. Null withdraws.</summary>
        public void RequestMode(Request? request)
        {
            using var call = Enter();
            var raw = request?.ToC(call) ?? default;
            call.Check(C.mcam_request_mode(call.Runtime, Raw, request == null ? null : &raw));
        }

        /// <summary>Holds until it is set again. Nil removes it.</summary>
        public void SetFact(string name, Value value)
        {
            using var call = Enter();
            call.Check(C.mcam_set_fact(call.Runtime, Raw, value.ToC(call, name)));
        }

        /// <summary>A press is seen once, even if it is released before the next update.</summary>
        public void SetAction(string name, bool held)
        {
            using var call = Enter();
            call.Check(C.mcam_set_action(call.Runtime, Raw, call.Lend(name), held.ToC()));
        }

        /// <summary>Queues an event for the next update.</summary>
        public void SendEvent(string type, params (string Key, Value Value)[] fields)
        {
            using var call = Enter();
            var raw = call.Reserve<mcam_value>(fields.Length);
            for (int i = 0; i < fields.Length; i++)
            {
                raw[i] = fields[i].Value.ToC(call, fields[i].Key);
            }
            call.Check(C.mcam_send_event(call.Runtime, Raw, call.Lend(type), raw, (uint)fields.Length));
        }

        /// <summary>Sets "SCRIPT.PARAM" for this camera. Nil withdraws it.</summary>
        public void SetParam(string name, Value value)
        {
            using var call = Enter();
            call.Check(C.mcam_set_param(call.Runtime, Raw, call.Lend(name), call.Lend(value)));
        }

        /// <summary>A script's params, as this camera has them. There are none if there is no such script.</summary>
        public IReadOnlyList<ParamInfo> GetParams(string script)
        {
            using var call = Enter();
            byte* name = call.Lend(script);
            var all = new List<ParamInfo>();
            ParamInfo info = default;
            for (mcam_param_info* raw; (raw = C.mcam_get_param(call.Runtime, Raw, name, (uint)all.Count)) != null;)
            {
                info.Read(raw);
                all.Add(info);
            }
            return all;
        }

        /// <summary>How much of the view a mode has, 0 to 1.</summary>
        public float GetModeShare(string mode)
        {
            using var call = Enter();
            return C.mcam_mode_share(call.Runtime, Raw, call.Lend(mode));
        }

        /// <summary>A number that modes publish, such as "focus". The fallback is for those that set none.</summary>
        public float GetChannel(string name, float fallback = 0)
        {
            using var call = Enter();
            return C.mcam_channel(call.Runtime, Raw, call.Lend(name), fallback);
        }

        /// <summary>Starts a sequence at the next update; null stops it. A negative priority is its own.</summary>
        public void PlaySequence(string? name, float priority = -1)
        {
            using var call = Enter();
            call.Check(C.mcam_play_sequence(call.Runtime, Raw, call.Lend(name), priority));
        }

        public void SkipSequence()
        {
            using var call = Enter();
            call.Check(C.mcam_skip_sequence(call.Runtime, Raw));
        }

        /// <summary>The sequence that was playing in the last update, or null.</summary>
        public SequenceInfo? GetSequence()
        {
            using var call = Enter();
            var raw = C.mcam_get_sequence(call.Runtime, Raw);
            if (raw == null)
            {
                return null;
            }
            sequence.Read(raw);
            return sequence;
        }

        public Id StartShake(ShakeDef def)
        {
            using var call = Enter();
            var raw = def.ToC(call);
            Id id;
            call.Check(C.mcam_start_shake(call.Runtime, Raw, &raw, (mcam_shake_id*)&id));
            return id;
        }

        /// <summary>One that has already ended is no error.</summary>
        public void StopShake(Id shake, bool atOnce = false)
        {
            using var call = Enter();
            call.Check(C.mcam_stop_shake(call.Runtime, Raw, *(mcam_shake_id*)&shake, atOnce.ToC()));
        }

        /// <summary>Scales every shake. 0 is none; the default is 1.</summary>
        public void SetShakeScale(float scale)
        {
            using var call = Enter();
            call.Check(C.mcam_set_shake_scale(call.Runtime, Raw, scale));
        }

        /// <summary>Makes the camera pass through an actor's bodies, or stop doing so.</summary>
        public void IgnoreActor(Actor actor, bool ignored = true)
        {
            CheckPeer(actor);
            using var call = Enter();
            call.Check(C.mcam_ignore_actor(call.Runtime, Raw, actor.Raw, ignored.ToC()));
        }

        /// <summary>What the last view aims at. It needs the param `camera.aim_range` above 0.</summary>
        public Aim FindAim(Vector3 muzzle)
        {
            using var call = Enter();
            mcam_aim* raw;
            call.Check(C.mcam_find_aim(call.Runtime, Raw, muzzle.ToC(), &raw));
            return new Aim { Raw = *raw };
        }

        /// <summary>Writes what is tagged IgnoreCamera and hides the subject, and returns how many.</summary>
        public int FindOccluders(Span<Hit> hits)
        {
            using var call = Enter();
            uint count;
            fixed (Hit* first = hits)
            {
                call.Check(C.mcam_find_occluders(call.Runtime, Raw, (mcam_hit*)first, (uint)hits.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Writes a take from the next update on, until a call with a null path. The level, a path from the
        /// take's folder, stands in for the host's own collision.</summary>
        public void Capture(string? path, string? level = null)
        {
            using var call = Enter();
            call.Check(C.mcam_capture(call.Runtime, Raw, call.Lend(path), call.Lend(level)));
        }

        /// <summary>Has the running capture keep only its latest part.</summary>
        public void LimitCapture(ulong bytes)
        {
            using var call = Enter();
            call.Check(C.mcam_limit_capture(call.Runtime, Raw, bytes));
        }

        /// <summary>Lets `mooncam watch` see this camera, if the process was started with MOONCAM_WATCH set. Call it
        /// after adding mods.</summary>
        public void AllowWatch(string? level = null)
        {
            using var call = Enter();
            call.Check(C.mcam_allow_watch(call.Runtime, Raw, call.Lend(level)));
        }

        private protected override mcam_status Destroy(Call call) => C.mcam_destroy_camera(call.Runtime, Raw);
    }
}
