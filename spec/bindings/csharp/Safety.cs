using System;
using System.Collections.Generic;
using System.IO;
using System.Numerics;
using System.Threading;
using Mooncam.Native;

namespace Mooncam.Specs;

internal static class Safety
{
    [Spec("throws the library's messages, and goes on working")]
    public static void Errors()
    {
        using var game = new Game();
        var wrong = Expect.Throws<MooncamException>("'orbit'", () => game.Camera.SetDefaultMode("orbitt"));
        Expect.Equal(Status.NotFound, wrong.Status);
        Expect.Throws<MooncamException>("dt must be", () => game.Camera.Update(new Frame { Dt = double.NaN }));
        Expect.Throws<MooncamException>("null", () => game.Camera.SetFact(null!, true));
        Expect.Throws<MooncamException>("nowhere", () => game.Runtime.AddMod("nowhere"));
        var flat = new RuntimeDef { Axes = default, Log = (_, _) => { } };
        Expect.Throws<MooncamException>("axes", () => new Runtime(flat).Dispose());
        Expect.Throws<ArgumentException>("U+0000", () => game.Camera.SetFact("a\0b", true));
        Value deep = 1;
        for (int i = 0; i < 100_000; i++)
        {
            deep = Value.List(deep);
        }
        Expect.Throws<MooncamException>("32 tables deep", () => game.Camera.SetFact("deep", deep));
        using var other = new Game();
        Expect.Throws<ArgumentException>("another runtime", () => game.Camera.CopyFrom(other.Camera));
        Expect.Near(4, game.Step().Eye.Z);
    }

    [Spec("refuses a mesh or points that it would pass over")]
    public static void Unused()
    {
        using var runtime = new Runtime();
        var mesh = runtime.CreateMesh(new[] { Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ });
        Expect.Throws<ArgumentException>("Shape.Mesh", () => runtime.CreateBody(new() { Mesh = mesh.Id }));
        var rail = new MarkerDef { Points = new[] { Vector3.Zero, Vector3.One } };
        Expect.Throws<ArgumentException>("MarkerKind.Path", () => runtime.CreateMarker(rail));
    }

    [Spec("takes files in memory by Windows' paths, and prints angles")]
    public static void Backslashes()
    {
        var files = new MemoryFiles();
        files.Write(@"mods\mine\modes\turned.lua",
            "return require('mooncam').mode { update = function(self, cam) cam:turn(0, 0) cam:lens(33) end }");
        using var runtime = new Runtime(new() { Files = files });
        runtime.AddMod("mods/mine");
        Expect.Near(33, runtime.CreateCamera(new() { Mode = "turned" }).Update(new() { Dt = 0.01 }).Fov);
        Expect.Equal("(90, -1.5, 0)", $"{new Angles(90, -1.5f)}");
    }

    [Spec("throws on use after Dispose, which may come twice and in any order")]
    public static void Disposed()
    {
        var game = new Game();
        var view = game.Step();
        Body body = game.Runtime.CreateBody(Collision.WallDef), kept = game.Runtime.CreateBody(Collision.WallDef);
        body.Dispose();
        body.Dispose();
        Expect.Throws<ObjectDisposedException>("Body", () => body.Move(default, Quaternion.Identity));
        game.Dispose();
        game.Dispose();
        Expect.Throws<ObjectDisposedException>("Runtime", game.Runtime.Update);
        Expect.Throws<ObjectDisposedException>("Runtime", () => game.Camera.Update(game.Frame));
        kept.Dispose();
        Expect.Equal("arm", view.Mode);
    }

    [Spec("throws a callback's exception from the call that led to it, and goes on working")]
    public static void Thrown()
    {
        var wall = new Wall { OnQuery = () => throw new IOException("from physics") };
        using var game = new Game(new() { Collision = wall, Log = (_, text) => throw new IOException(text) });
        Expect.Throws<IOException>("from physics", () => game.Step());
        Expect.Throws<IOException>("from physics", () => game.Runtime.Overlap(new() { Radius = 1 }, new Contact[1]));
        wall.OnQuery = null;
        Expect.Near(1.8, game.Step(64).Eye.Z, 0.2);
        Expect.Throws<IOException>("hello", () =>
        {
            game.Add("rules/loud", "print 'hello'; return mooncam.rule { update = function() end }");
            game.Step();
        });
        using var runtime = new Runtime(new() { Files = new BrokenFiles() });
        Expect.Throws<IOException>("from files", () => runtime.AddMod("any"));
    }

    [Spec("refuses a call from a callback or a second thread, and outlives a Dispose from a callback")]
    public static void Reentry()
    {
        var wall = new Wall();
        using var game = new Game(new RuntimeDef { Collision = wall });
        wall.OnQuery = () => game.Camera.SetFact("aim", true);
        Expect.Throws<InvalidOperationException>("own callbacks", () => game.Step());

        Exception? refusal = null;
        wall.OnQuery = () => OnThread(() => refusal = Expect.Throws<Exception>("two threads", game.Runtime.Update));
        game.Step();
        Expect.That(refusal is InvalidOperationException);

        wall.OnQuery = game.Dispose;
        Expect.Equal("arm", game.Step().Mode);
        Expect.Throws<ObjectDisposedException>("Runtime", () => game.Step());
    }

    [Spec("keeps its callbacks through collections, and frees a runtime that was dropped")]
    public static void Collected()
    {
        WeakReference? dropped = null;
        Camera? kept = null;
        // Mono takes anything on a stack for a pointer, so these are made on one that ends.
        OnThread(() =>
        {
            dropped = new WeakReference(new Game().Runtime.Handle, trackResurrection: true);
            kept = new Game(new RuntimeDef { Collision = new Wall { OnQuery = GC.Collect } }).Camera;
        });
        for (int i = 0; i < 200 && dropped!.IsAlive; i++)
        {
            Thread.Sleep(5);
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Expect.That(!dropped!.IsAlive);
        Expect.Near(1.8, kept!.Update(new Frame()).Eye.Z, 0.2);
    }

    [Spec("makes no garbage in a steady frame, with bodies or with managed collision")]
    public static void Garbage()
    {
        var wall = new Wall();
        foreach (var collision in new[] { null, wall })
        {
            using var runtime = new Runtime(new RuntimeDef { Collision = collision, Log = (_, _) => { } });
            var body = collision == null ? runtime.CreateBody(Collision.WallDef) : null;
            var actor = runtime.CreateActor(new ActorDef());
            var camera = runtime.CreateCamera();
            var frame = new Frame { Dt = 0.01, Motion = "walk", LookYaw = 1, Actor = actor.Id };
            var filter = new Filter { IgnoredActors = new[] { actor.Id } };
            camera.SetParam("camera.aim_range", 30);

            long Play()
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int i = 0; i < 500; i++)
                {
                    body?.Move(new(0, 0, 3), Quaternion.Identity);
                    actor.Move(frame.Position);
                    camera.SetFact("sprint", false);
                    camera.SetFact("größe", i);
                    camera.SetFact("weapon", "bow");
                    camera.SetFact("wind", Vector3.One);
                    camera.SetAction("lean", i % 2 == 0);
                    runtime.Update();
                    var view = camera.Update(frame);
                    runtime.Sweep(new Capsule { Centre = view.Eye }, view.Forward, filter);
                    camera.FindAim(frame.Position);
                    camera.GetChannel("focus");
                    camera.GetModeShare(view.Mode);
                    camera.GetSequence();
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }

            Expect.That(Play() > 0, "the first frame makes the mode's name, so the count must see that");
            Expect.Equal(0, Play());
        }
        Expect.That(wall.Queries > 2000);
    }

    [Spec("lends its handle to the C calls")]
    public static unsafe void Handle()
    {
        using var runtime = new Runtime();
        mcam_bump bump;
        var pointer = (mcam_runtime*)runtime.Handle.DangerousGetHandle();
        Expect.Equal(mcam_status.MCAM_OK, C.mcam_find_bump(pointer, default, 0, new() { z = -1 }, &bump));
        Expect.Near(90, bump.bearing);
    }

    private static void OnThread(ThreadStart work)
    {
        var thread = new Thread(work);
        thread.Start();
        thread.Join();
    }

    private sealed class BrokenFiles : IFiles
    {
        public IEnumerable<string> List(string path) => throw new IOException("from files");
        public byte[] Read(string path) => throw new IOException("from files");
        public ulong Version(string path) => throw new IOException("from files");
    }
}
