using System;
using System.Numerics;

namespace Mooncam.Specs;

internal static class Collision
{
    private static readonly Capsule Ball = new() { Centre = new(0, 1, 0), Radius = 0.5f };
    private static readonly Vector3 Back = new(0, 0, 10);

    public static BodyDef WallDef => new() { Position = new(0, 0, 3), HalfSize = new(50, 50, 1), Tags = Tags.NoClimb };

    [Spec("keeps the eye before a wall, alike with bodies and with managed collision")]
    public static void Eyes()
    {
        using Game own = new(), managed = new(new RuntimeDef { Collision = new Wall() });
        own.Runtime.CreateBody(WallDef);
        Expect.Near(1.8, own.Step().Eye.Z, 0.2);
        managed.Step();
        own.Frame.LookYaw = managed.Frame.LookYaw = 3;
        for (int i = 0; i < 120; i++)
        {
            Expect.Near(own.Step().Eye, managed.Step().Eye);
        }
    }

    [Spec("sweeps and overlaps through a filter, alike with bodies and with managed collision")]
    public static void Queries()
    {
        var wall = new Wall();
        foreach (var collision in new[] { null, wall })
        {
            using var runtime = new Runtime(new RuntimeDef { Collision = collision });
            var def = WallDef;
            def.Actor = wall.Actor = runtime.CreateActor(new ActorDef()).Id;
            if (collision == null)
            {
                runtime.CreateBody(def);
            }
            var hit = runtime.Sweep(Ball, Back);
            Expect.Near(0.15, hit.Fraction);
            Expect.Near(new Vector3(0, 1, 2), hit.Point);
            Expect.That(!runtime.Sweep(Ball, Back, new() { IgnoredTags = Tags.NoClimb }).Found);
            Expect.That(!runtime.Sweep(Ball, Back, new() { IgnoredActors = new[] { new Id(9, 9), def.Actor } }).Found);
            var behind = new Filter { BehindTags = Tags.NoClimb, PlaneNormal = Vector3.UnitZ };
            Expect.That(!runtime.Sweep(Ball, Back, behind).Found);
            behind.PlanePoint = Back;
            Expect.That(runtime.Sweep(Ball, Back, behind).Found);

            var contacts = new Contact[1];
            Expect.Equal(1, runtime.Overlap(Ball with { Centre = new(20, 1, 1.7f) }, contacts));
            Expect.Near(0.2, contacts[0].Depth);
        }
    }

    [Spec("makes, moves and disposes a body from a mesh")]
    public static void Meshes()
    {
        using var runtime = new Runtime();
        var corners = new Vector3[] { new(-2, -2, 0), new(2, -2, 0), new(2, 2, 0), new(-2, 2, 0) };
        var mesh = runtime.CreateMesh(corners, new[] { 0, 1, 2, 0, 2, 3 });
        var body = runtime.CreateBody(new() { Shape = Shape.Mesh, Mesh = mesh.Id, Position = new(0, 0, 3), User = 42 });
        mesh.Dispose();
        var hit = runtime.Sweep(Ball, Back);
        Expect.Equal(body.Id, hit.Body);
        Expect.Equal((1, 42UL), (runtime.GetHitInfo(hit)!.Value.Triangle, runtime.GetHitInfo(hit)!.Value.BodyUser));
        body.Move(new(0, 0, 6), Quaternion.Identity);
        Expect.Near(0.55, runtime.Sweep(Ball, Back).Fraction);
        body.Dispose();
        Expect.That(!runtime.Sweep(Ball, Back).Found && runtime.GetHitInfo(hit) == null);

        runtime.CreateBody(new() { Shape = Shape.Mesh, Mesh = runtime.CreateMesh(corners.AsSpan(0, 3)).Id });
        Expect.That(runtime.Sweep(new Capsule { Centre = new(1, -1, -1) }, Back).Found);
        Expect.Throws<ArgumentException>("three corners", () => runtime.CreateMesh(corners));
        Expect.Throws<MooncamException>("", () => runtime.CreateMesh(corners, new[] { 0, 1, -1 }));
    }

    [Spec("passes through an ignored actor, and finds what hides the subject and what is aimed at")]
    public static void Sight()
    {
        using var game = new Game();
        var def = WallDef;
        var guard = game.Runtime.CreateActor(new ActorDef());
        def.Actor = guard.Id;
        game.Runtime.CreateBody(def);
        game.Camera.IgnoreActor(guard);
        var leaves = game.Runtime.CreateBody(
            new() { Position = new(0, 1, 1), HalfSize = new(2, 2, 0.1f), Tags = Tags.IgnoreCamera });
        var target = game.Runtime.CreateBody(new() { Position = new(0, 1, -11), HalfSize = Vector3.One });
        game.Camera.SetParam("camera.aim_range", 30);
        Expect.Near(new Vector3(0, 1, 4), game.Step().Eye);

        var hits = new Hit[4];
        Expect.Equal((1, leaves.Id), (game.Camera.FindOccluders(hits), hits[0].Body));
        var aim = game.Camera.FindAim(new(0.3f, 1, 0));
        Expect.Near(new Vector3(0, 1, -10), aim.Point);
        Expect.Equal((target.Id, false), (aim.Target.Body, aim.Obstacle.Found));
    }
}
