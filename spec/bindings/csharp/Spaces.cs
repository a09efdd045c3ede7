using System;
using System.Numerics;

namespace Mooncam.Specs;

internal static class Spaces
{
    private static readonly Vector3 X = Vector3.UnitX, Y = Vector3.UnitY, Z = Vector3.UnitZ;

    // A quarter turn to the left is -90 degrees about up where the axes are left-handed, and +90 where they are not.

    [Spec("has Unity's axes")]
    public static void Unity() => Check(Axes.Unity, right: X, up: Y, forward: Z, metre: 1, leftTurn: -Y);

    [Spec("has Godot's axes")]
    public static void Godot() => Check(Axes.Godot, right: X, up: Y, forward: -Z, metre: 1, leftTurn: Y);

    [Spec("has Unreal's axes")]
    public static void Unreal() => Check(Axes.Unreal, right: Y, up: Z, forward: X, metre: 100, leftTurn: -Z);

    [Spec("moves the view with the origin, and does not cut")]
    public static void Origin()
    {
        using var game = new Game();
        game.Runtime.CreateBody(new BodyDef { Position = new(0, 1, 3), HalfSize = Vector3.One });
        Vector3 before = game.Step(8).Eye, shift = new(-100, 0, 50);
        game.Runtime.ShiftOrigin(shift);
        game.Frame.Position = shift;
        var view = game.Step();
        Expect.Near(before + shift, view.Eye);
        Expect.That(before.Z < 2 && !view.Cut);
    }

    private static void Check(Axes axes, Vector3 right, Vector3 up, Vector3 forward, float metre, Vector3 leftTurn)
    {
        using var game = new Game(new RuntimeDef { Axes = axes });
        var pivot = (game.Frame.Position = new Vector3(3, 5, 7) * metre) + up * metre;

        View Looks(Vector3 ahead, Vector3 across)
        {
            var view = game.Step();
            (game.Frame.LookYaw, game.Frame.LookPitch, game.Frame.MouseRight) = (0, 0, 0);
            Expect.Near(pivot - 4 * metre * ahead, view.Eye, 1e-3 * metre);
            Expect.Near(ahead, view.Forward);
            Expect.Near(across, view.Right);
            Expect.Near(ahead, Vector3.Transform(forward, view.Orientation));
            Expect.Near(across, Vector3.Transform(right, view.Orientation));
            Expect.Near(view.Up, Vector3.Transform(up, view.Orientation));
            return view;
        }

        Expect.Near(up, Looks(forward, right).Up);
        game.Frame.LookYaw = 90;
        var quarter = new Quaternion(leftTurn * MathF.Sqrt(0.5f), MathF.Sqrt(0.5f));
        Expect.Near(1, Math.Abs(Quaternion.Dot(quarter, Looks(-right, forward).Orientation)), 1e-6);
        game.Frame.LookPitch = -30;
        Looks(-right * MathF.Sqrt(0.75f) - up / 2, forward);

        game.Camera.SetLook(0, 0);
        (game.Frame.MouseRight, game.Frame.Cut) = (100, true);
        Expect.That(Vector3.Dot(game.Step().Forward, right) > 0.05, "the mouse did not turn it to the right");
    }
}
