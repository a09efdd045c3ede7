using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Mooncam.Specs;

/// <summary>A camera on an arm that starts 1 m above the feet and is 4 m long, with its mod in memory.</summary>
internal sealed class Game : IDisposable
{
    public const string Arm = @"return require('mooncam').mode {
  params = { back = { default = 4, min = 1, max = 9, help = 'How far' } },
  update = function(self, cam, frame)
    cam:place(frame.subject.position + require('mooncam').vec3(0, 1, 0))
    cam:boom(0, 0, self.args.back or self.params.back)
    cam:channel('focus', 7)
    cam:retract()
  end }";

    public Game(RuntimeDef? def = null)
    {
        def ??= new RuntimeDef();
        def.Files = Files;
        def.Log ??= (level, text) => Log.Add((level, text));
        Files.Write("game/mod.lua", "return { name = 'game', api = 1, actions = { lean = { key = 'Q' } } }");
        Files.Write("game/modes/arm.lua", Arm);
        Runtime = new Runtime(def);
        Runtime.AddMod("game");
        Camera = Runtime.CreateCamera(new CameraDef { Mode = "arm" });
    }

    public MemoryFiles Files { get; } = new();
    public List<(LogLevel Level, string Text)> Log { get; } = new();
    public Frame Frame { get; } = new() { Dt = 1 / 64.0 };
    public Runtime Runtime { get; }
    public Camera Camera { get; }

    /// <summary>Adds a script, such as "rules/mine", that has `mooncam` in scope.</summary>
    public void Add(string name, string text)
    {
        Files.Write($"game/scripts/{name}.lua", "local mooncam = require 'mooncam'; " + text);
        Runtime.ReloadMod("game");
    }

    /// <summary>Adds a rule that emits a Lua expression in each frame, for <see cref="Ask"/>.</summary>
    public void Watch(string expression) => Add("rules/watch",
        $"return mooncam.rule {{ update = function(_, _, frame) mooncam.emit('saw', {{ it = {expression} }}) end }}");

    public Value Ask() => Event("saw")["it"];

    /// <summary>Runs a frame that must have one event of this type.</summary>
    public Value Event(string type)
    {
        var found = Step().Events.Where(each => each["type"].AsString == type).ToList();
        Expect.That(found.Count == 1, $"{found.Count} events '{type}'; the log has {string.Join(", ", Log)}");
        return found[0];
    }

    public View Step(int frames = 1)
    {
        Runtime.Update();
        var view = Camera.Update(Frame);
        return frames > 1 ? Step(frames - 1) : view;
    }

    public void Dispose() => Runtime.Dispose();
}

/// <summary>The host's collision, for spheres: a wall that fills all beyond z = 2.</summary>
internal sealed class Wall : ICollision
{
    private const float Z = 2;

    public Id Actor { get; set; }
    public Action? OnQuery { get; set; }
    public int Queries { get; private set; }

    public Hit Sweep(in Capsule shape, Vector3 move, Filter filter)
    {
        Queries++;
        OnQuery?.Invoke();
        float fraction = Math.Max(0, (Z - shape.Radius - shape.Centre.Z) / move.Z);
        var point = (shape.Centre + fraction * move) with { Z = Z };
        return move.Z > 0 && fraction <= 1 && filter.Accepts(point, Tags.NoClimb, Actor)
            ? new Hit { Found = true, Fraction = fraction, Point = point, Normal = -Vector3.UnitZ }
            : default;
    }

    public int Overlap(in Capsule shape, Filter filter, Span<Contact> contacts)
    {
        OnQuery?.Invoke();
        float depth = shape.Centre.Z + shape.Radius - Z;
        var point = shape.Centre with { Z = Z };
        if (depth <= 0 || contacts.IsEmpty || !filter.Accepts(point, Tags.NoClimb, Actor))
        {
            return 0;
        }
        contacts[0] = new Contact { Point = point, Normal = -Vector3.UnitZ, Depth = depth };
        return 1;
    }
}
