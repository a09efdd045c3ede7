// Plays parity_spec.lua's calls from standard input, with the mod that is named, and prints each frame's eye.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;
using Mooncam;

var words = new Queue<string>(Console.In.ReadToEnd().Split(' ', '\n').Where(word => word != ""));
double Number() => double.Parse(words.Dequeue(), CultureInfo.InvariantCulture);
Vector3 Vector() => new((float)Number(), (float)Number(), (float)Number());

using var runtime = new Runtime();
runtime.AddMod(args[0]);
var camera = runtime.CreateCamera();
while (words.TryDequeue(out var call))
{
    if (call == "mesh")
    {
        var mesh = runtime.CreateMesh(Enumerable.Range(0, (int)Number()).Select(_ => Vector()).ToArray());
        runtime.CreateBody(new BodyDef { Shape = Shape.Mesh, Mesh = mesh.Id });
    }
    else if (call == "box")
    {
        var box = new BodyDef { Position = Vector(), HalfSize = Vector(), Rotation = new(Vector(), (float)Number()) };
        runtime.CreateBody(box);
    }
    else if (call == "frame")
    {
        runtime.Update();
        var frame = new Frame { Dt = Number(), LookYaw = Number(), LookPitch = Number() };
        (frame.Position, frame.Velocity) = (Vector(), Vector());
        var eye = camera.Update(frame).Eye;
        Console.WriteLine(FormattableString.Invariant($"[{eye.X:G9},{eye.Y:G9},{eye.Z:G9}]"));
    }
    else
    {
        var holds = Number() != 0;
        if (call == "fact") camera.SetFact(words.Dequeue(), holds);
        else camera.SetAction(words.Dequeue(), holds);
    }
}
