using System;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Mooncam.Specs;

internal static class Expect
{
    public static void That(bool holds, string? detail = null, [CallerLineNumber] int line = 0)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"line {line}: {detail ?? "not so"}");
        }
    }

    public static void Equal<T>(T wanted, T found, [CallerLineNumber] int line = 0) =>
        That(Equals(wanted, found), $"wanted {wanted}, found {found}", line);

    public static void Near(double wanted, double found, double within = 1e-3, [CallerLineNumber] int line = 0) =>
        That(Math.Abs(wanted - found) <= within, $"wanted {wanted}, found {found}", line);

    public static void Near(Vector3 wanted, Vector3 found, double within = 1e-3, [CallerLineNumber] int line = 0) =>
        That(Vector3.Distance(wanted, found) <= within, $"wanted {wanted}, found {found}", line);

    public static T Throws<T>(string part, Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        T? thrown = null;
        try
        {
            action();
        }
        catch (T exception)
        {
            thrown = exception;
        }
        That(thrown?.Message.Contains(part) == true, $"wanted '{part}', found: {thrown?.Message ?? "nothing"}", line);
        return thrown!;
    }
}
