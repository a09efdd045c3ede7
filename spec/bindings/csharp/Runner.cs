// Runs each [Spec], and prints a line for it: its sentence, a tab, and "ok" or what went wrong.
using System;
using System.Linq;
using System.Reflection;

namespace Mooncam.Specs;

[AttributeUsage(AttributeTargets.Method)]
internal sealed class SpecAttribute : Attribute
{
    public SpecAttribute(string sentence) => Sentence = sentence;

    public string Sentence { get; }
}

internal static class Runner
{
    private static void Main(string[] words)
    {
        if (words.Contains("layouts"))
        {
            Layouts.Print();
            return;
        }
        foreach (var method in typeof(Runner).Assembly.GetTypes().SelectMany(type => type.GetMethods()))
        {
            if (method.GetCustomAttribute<SpecAttribute>() is { } spec)
            {
                Console.WriteLine($"{spec.Sentence}\t{Run(method)}");
            }
        }
    }

    private static string Run(MethodInfo method)
    {
        try
        {
            method.Invoke(null, null);
            return "ok";
        }
        catch (TargetInvocationException failure)
        {
            return $"{failure.InnerException}".Replace('\n', ' ');
        }
    }
}
