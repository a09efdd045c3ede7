using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Mooncam.Native;

namespace Mooncam.Specs;

internal static class Layouts
{
    private static readonly Type[] Types = typeof(C).Assembly.GetTypes();

    /// <summary>Prints what this runtime makes of each struct, as conditions for a C compiler.</summary>
    public static void Print()
    {
        var structs = Types.Where(type => type.Namespace == "Mooncam.Native" && type.IsValueType && !type.IsEnum
            && !type.IsNested && type != typeof(mcam_runtime));
        foreach (var type in structs.Where(type => !type.Name.Contains("_value_as")))
        {
            Console.WriteLine($"sizeof({type.Name}) == {Marshal.SizeOf(type)}");
            PrintFields(type.Name, "", type, 0);
        }
    }

    [Spec("marshals nothing: no field or argument is a bool, a char or an object")]
    public static void Blittable()
    {
        var native = Types.Where(type => type.Namespace == "Mooncam.Native").ToList();
        var calls = typeof(C).GetMethods(BindingFlags.Public | BindingFlags.Static)
            .Concat(native.Select(type => type.GetMethod("Invoke")).OfType<MethodInfo>());
        var used = native.SelectMany(type => type.GetFields()).Select(field => field.FieldType)
            .Concat(calls.SelectMany(call => call.GetParameters().Append(call.ReturnParameter))
                .Select(parameter => parameter.ParameterType)).ToList();
        Expect.That(used.Count > 500);
        Expect.Equal("", string.Join(", ",
            used.Where(type => type == typeof(bool) || type == typeof(char) || !(type.IsValueType || type.IsPointer))));
    }

    [Spec("gives C only static methods that are marked for ahead-of-time compilers")]
    public static void AheadOfTime()
    {
        var entries = Types.Single(type => type.Name == "Callbacks")
            .GetFields(BindingFlags.NonPublic | BindingFlags.Static).Select(field => field.GetValue(null))
            .OfType<Delegate>().ToList();
        Expect.Equal(6, entries.Count);
        foreach (var entry in entries)
        {
            var mark = entry.Method.CustomAttributes.Single(
                each => each.AttributeType.Name == "MonoPInvokeCallbackAttribute");
            Expect.That(entry.Method.IsStatic && entry.GetType().Equals(mark.ConstructorArguments[0].Value));
        }
    }

    private static void PrintFields(string whole, string prefix, Type type, int start)
    {
        foreach (var field in type.GetFields())
        {
            int offset = start + (int)Marshal.OffsetOf(type, field.Name);
            string name = prefix + Regex.Replace(field.Name, @"(?<=[a-z])\d+$", "[$0]");
            var stored = field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType;
            int size = stored.IsPointer ? IntPtr.Size : Marshal.SizeOf(stored);
            Console.WriteLine($"offsetof({whole}, {name}) == {offset} && sizeof((({whole} *)0)->{name}) == {size}");
            if (stored.Name.StartsWith(type.Name + "_as", StringComparison.Ordinal) || field.Name == "table")
            {
                PrintFields(whole, name + ".", stored, offset);
            }
        }
    }
}
