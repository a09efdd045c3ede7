using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading;

namespace Mooncam.Specs;

internal static class Scripts
{
    [Spec("carries each kind of fact to a script and back, and removes one with nil")]
    public static void Facts()
    {
        using var game = new Game();
        game.Watch("frame.facts['größe']");
        var nested = Value.Table(("list", Value.List(1, "two")), ("long", new string('月', 3000)));
        foreach (var value in new[] { true, false, 0.1, "Jürgen 🌙", "", new Vector3(1, 2, 3), nested, default })
        {
            game.Camera.SetFact("größe", value);
            var answer = game.Ask();
            Expect.Equal((value.Kind, $"{value}"), (answer.Kind, $"{answer}"));
        }
        Expect.Equal("two", nested["list"][1].AsString);
        Expect.Equal("{1, two}", $"{nested["list"]}");
        Expect.Throws<InvalidCastException>("Table, not Number", () => _ = nested.AsNumber);
    }

    [Spec("lists actions, holds them, and sends events with fields")]
    public static void Input()
    {
        using var game = new Game();
        Expect.Equal("Q", game.Runtime.GetActions().Single(action => action.Name == "lean").Key);
        game.Watch("frame.held.lean and frame.subject.motion");
        game.Add("rules/echo", @"return mooncam.rule { on = { ping = function(_, _, event)
            mooncam.emit('pong', { sum = event.at.z + event.by }) end } }");
        game.Camera.SetAction("lean", true);
        game.Frame.Motion = "fall";
        Expect.Equal("fall", game.Ask().AsString);
        game.Camera.SendEvent("ping", ("at", new Vector3(0, 0, 2)), ("by", 0.5));
        Expect.Equal(2.5, game.Event("pong")["sum"].AsNumber);
    }

    [Spec("shows scripts actors, markers and tags")]
    public static void Scene()
    {
        using var game = new Game();
        var actor = game.Runtime.CreateActor(new ActorDef { Name = "guard" });
        actor.SetTags(game.Runtime.Tag("enemy"));
        actor.SetPoint("hand", new(1, 0, 0));
        actor.Move(new(5, 0, 0), rotation: new Angles(90));
        var rail = game.Runtime.CreateMarker(new MarkerDef
        {
            Kind = MarkerKind.Path,
            Name = "rail",
            Points = new Vector3[] { new(0, 0, 0), new(3, 4, 0) },
            Data = Value.Table(("extra", 10)),
        });
        game.Watch(@"{ hand = mooncam.actors('enemy')[1]:point 'hand',
            rail = mooncam.marker 'rail' and mooncam.marker('rail').length + mooncam.marker('rail').data.extra }");
        Expect.Near(new Vector3(5, 0, -1), game.Ask()["hand"].AsVector);
        Expect.Near(15, game.Ask()["rail"].AsNumber);
        rail.Dispose();
        Expect.Equal(ValueKind.Nil, game.Ask()["rail"].Kind);
    }

    [Spec("sets params for all cameras and for one, and lists them")]
    public static void Params()
    {
        using var game = new Game();
        game.Frame.Cut = true;
        game.Runtime.SetParam("arm.back", 6);
        game.Camera.SetParam("arm.back", 2);
        Expect.Near(2, game.Step().Eye.Z);
        var info = game.Camera.GetParams("arm").Single();
        Expect.Equal(("back", "How far", ParamSource.Host), (info.Name, info.Help, info.Source));
        Expect.Equal((2.0, 4.0, 9.0), (info.Value.AsNumber, info.DefaultValue.AsNumber, info.Max));
        game.Camera.SetParam("arm.back", default);
        Expect.Near(6, game.Step().Eye.Z);
    }

    [Spec("requests a mode with arguments, withdraws, and restores a snapshot")]
    public static void Requests()
    {
        using var game = new Game();
        game.Camera.SetDefaultMode("first_person");
        game.Camera.RequestMode(new() { Mode = "arm", Args = Value.Table(("back", 8)), BlendIn = 0, BlendOut = 0 });
        Expect.Near(8, game.Step().Eye.Z);
        Expect.Equal((1f, 7f), (game.Camera.GetModeShare("arm"), game.Camera.GetChannel("focus")));
        var snapshot = game.Runtime.CreateCamera();
        snapshot.CopyFrom(game.Camera);
        game.Camera.RequestMode(null);
        Expect.Equal("first_person", game.Step().Mode);
        game.Camera.CopyFrom(snapshot);
        Expect.Near(8, game.Step().Eye.Z);
    }

    [Spec("starts, scales and stops a shake")]
    public static void Shakes()
    {
        using var game = new Game();
        var still = game.Step().Forward;
        bool Moves() => Enumerable.Range(0, 10).Max(_ => Vector3.Distance(still, game.Step().Forward)) > 1e-5;
        var shake = game.Camera.StartShake(new ShakeDef { Name = "explosion", Duration = 0 });
        Expect.That(Moves());
        game.Camera.SetShakeScale(0);
        Expect.That(!Moves());
        game.Camera.SetShakeScale(1);
        game.Camera.StopShake(shake, atOnce: true);
        Expect.That(!Moves());
    }

    [Spec("plays and skips a sequence")]
    public static void Sequences()
    {
        using var game = new Game();
        game.Add("sequences/intro", @"return mooncam.sequence { holds_player = true,
            shots = { { time = 0.25, mode = 'arm' }, { time = 9, mode = 'orbit' } } }");
        game.Camera.PlaySequence("intro");
        Expect.That(game.Step(32).HoldsMove);
        Expect.Equal(("intro", 1U), (game.Camera.GetSequence()!.Value.Name, game.Camera.GetSequence()!.Value.Shot));
        game.Camera.SkipSequence();
        Expect.Equal("skipped", game.Event("sequence_ended")["reason"].AsString);
        Expect.That(game.Camera.GetSequence() == null);
    }

    [Spec("reloads a mod in memory when it is written, and plays on through a bad save")]
    public static void Reloads()
    {
        using var game = new Game();
        game.Frame.Cut = true;
        void Save(string text, Func<bool> isTaken)
        {
            game.Files.Write("game/modes/arm.lua", text);
            for (int i = 0; i < 2000 && !isTaken(); i++)
            {
                Thread.Sleep(5);
                game.Step();
            }
        }
        Save(Game.Arm.Replace("default = 4", "default = 5"), () => game.Step().Eye.Z > 4.9);
        Save("\nreturn {{", () => game.Log.Any(line => line.Level == LogLevel.Error));
        Expect.That(game.Log.Last(line => line.Level == LogLevel.Error).Text.Contains("modes/arm.lua:2:"));
        Expect.That(game.Runtime.GetMods().Single(mod => mod.Name == "game").Error!.Contains("arm.lua:2:"));
        Expect.Near(5, game.Step().Eye.Z);
    }

    [Spec("reads mods from the disk, turns one off, and says that it reads no zip")]
    public static void Disk()
    {
        Directory.CreateDirectory("Jürgen/mine/modes");
        File.WriteAllText("Jürgen/mine/mod.lua", "return { name = 'mine', api = 1 }");
        File.WriteAllText("Jürgen/mine/modes/arm.lua", Game.Arm);
        File.WriteAllText("Jürgen/other.zip", "PK");
        using var runtime = new Runtime(new RuntimeDef { Log = (_, _) => { } });
        runtime.AddModsFolder("Jürgen");
        Expect.Near(4, runtime.CreateCamera(new() { Mode = "arm" }).Update(new Frame()).Eye.Z);
        Expect.That(runtime.GetMods().Any(mod => mod.Error?.Contains("unpack the zip") == true));
        runtime.EnableMod("mine", false);
        Expect.Throws<MooncamException>("arm", () => runtime.CreateCamera(new() { Mode = "arm" }));
    }

    // The spec that starts this program replays both takes.
    [Spec("captures a camera, and lets another be watched")]
    public static void Captures()
    {
        using var runtime = new Runtime(new RuntimeDef { Axes = Axes.Unity, Log = (_, _) => { } });
        Camera captured = runtime.CreateCamera(new() { Mode = "first_person" }), watched = runtime.CreateCamera();
        captured.Capture("captured.jsonl");
        captured.LimitCapture(1 << 20);
        watched.AllowWatch();
        for (int i = 0; i < 10; i++)
        {
            var frame = new Frame { Dt = 0.02, Position = new(7, 0, 5) };
            captured.Update(frame);
            watched.Update(frame);
        }
        captured.Capture(null);
        captured.Update(new Frame());
    }
}
