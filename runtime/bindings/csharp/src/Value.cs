using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Mooncam.Native;

namespace Mooncam
{
    /// <summary>What facts, events, params and arguments are made of. The default is nil. A value never changes, and
    /// reading one as another kind throws <see cref="InvalidCastException"/>.</summary>
    public readonly unsafe struct Value
    {
        private readonly double number;
        private readonly Vector3 vector;
        private readonly object? content; // a string, or a table's entries

        private Value(ValueKind kind, double number = 0, Vector3 vector = default, object? content = null)
        {
            Kind = kind;
            this.number = number;
            this.vector = vector;
            this.content = content;
        }

        public ValueKind Kind { get; }
        public bool AsBoolean => Expect(ValueKind.Boolean).number != 0;
        public double AsNumber => Expect(ValueKind.Number).number;
        public string AsString => (string)Expect(ValueKind.String).content!;
        public Vector3 AsVector => Expect(ValueKind.Vector).vector;

        /// <summary>A table's list items, whose keys are null, and its fields. Other kinds have none.</summary>
        public IReadOnlyList<(string? Key, Value Value)> Entries => Items;

        private (string? Key, Value Value)[] Items => content as (string?, Value)[] ?? Array.Empty<(string?, Value)>();

        /// <summary>A table's field, or nil.</summary>
        public Value this[string key]
        {
            get
            {
                foreach (var entry in Items)
                {
                    if (entry.Key == key)
                    {
                        return entry.Value;
                    }
                }
                return default;
            }
        }

        /// <summary>A table's entry from 0, or nil.</summary>
        public Value this[int index] => index >= 0 && index < Items.Length ? Items[index].Value : default;

        public static implicit operator Value(bool flag) => new(ValueKind.Boolean, flag.ToC());
        public static implicit operator Value(double number) => new(ValueKind.Number, number);
        public static implicit operator Value(Vector3 vector) => new(ValueKind.Vector, vector: vector);
        public static implicit operator Value(string? text) =>
            new(text == null ? ValueKind.Nil : ValueKind.String, content: text);

        public static Value Table(params (string? Key, Value Value)[] entries) =>
            new(ValueKind.Table, content: entries.Clone());

        public static Value List(params Value[] items) => Table(items.Select(item => ((string?)null, item)).ToArray());

        public override string ToString() => Kind switch
        {
            ValueKind.Boolean => AsBoolean ? "true" : "false",
            ValueKind.Number => FormattableString.Invariant($"{number}"),
            ValueKind.String => AsString,
            ValueKind.Vector => FormattableString.Invariant($"({vector.X}, {vector.Y}, {vector.Z})"),
            ValueKind.Table => "{" + string.Join(", ", Items.Select(Describe)) + "}",
            _ => "nil",
        };

        internal static Value Read(mcam_value* raw)
        {
            switch (raw == null ? ValueKind.Nil : (ValueKind)raw->type)
            {
                case ValueKind.Boolean: return raw->@as.boolean != 0;
                case ValueKind.Number: return raw->@as.number;
                case ValueKind.String: return Utf8.Read(raw->@as.@string);
                case ValueKind.Vector: return raw->@as.vector.FromC();
                case ValueKind.Table:
                    var entries = new (string?, Value)[raw->@as.table.count];
                    for (int i = 0; i < entries.Length; i++)
                    {
                        var entry = raw->@as.table.entries + i;
                        entries[i] = (Utf8.Read(entry->key), Read(entry));
                    }
                    return new Value(ValueKind.Table, content: entries);
                default: return default;
            }
        }

        internal mcam_value ToC(Call call, string? key, int depth = 0)
        {
            var raw = new mcam_value { type = (mcam_value_type)Kind, key = call.Lend(key) };
            switch (Kind)
            {
                case ValueKind.Boolean: raw.@as.boolean = AsBoolean.ToC(); break;
                case ValueKind.Number: raw.@as.number = number; break;
                case ValueKind.String: raw.@as.@string = call.Lend(AsString); break;
                case ValueKind.Vector: raw.@as.vector = vector.ToC(); break;
                // The library refuses what is deeper, so that need not take up the stack.
                case ValueKind.Table when depth < C.MCAM_MAX_VALUE_DEPTH:
                    var entries = Items;
                    raw.@as.table.count = (uint)entries.Length;
                    raw.@as.table.entries = call.Reserve<mcam_value>(entries.Length);
                    for (int i = 0; i < entries.Length; i++)
                    {
                        raw.@as.table.entries[i] = entries[i].Value.ToC(call, entries[i].Key, depth + 1);
                    }
                    break;
            }
            return raw;
        }

        private static string Describe((string? Key, Value Value) entry) =>
            entry.Key == null ? $"{entry.Value}" : $"{entry.Key} = {entry.Value}";

        private Value Expect(ValueKind kind) =>
            Kind == kind ? this : throw new InvalidCastException($"The value is {Kind}, not {kind}.");
    }
}
