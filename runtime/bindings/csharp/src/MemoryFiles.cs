using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Mooncam
{
    /// <summary>Mods as text, for a game that cannot read them from a disk. Writing a file is like saving it.</summary>
    public sealed class MemoryFiles : IFiles
    {
        private readonly Dictionary<string, (byte[] Bytes, ulong Version)> files = new();
        private ulong writes;

        /// <summary>Its folders need not be made first. Either slash parts them.</summary>
        public void Write(string path, string text) => files[Key(path)] = (Encoding.UTF8.GetBytes(text), ++writes);

        public void Delete(string path) => files.Remove(Key(path));

        IEnumerable<string>? IFiles.List(string path)
        {
            string folder = Key(path).TrimEnd('/') + "/";
            var names = new HashSet<string>();
            foreach (string file in files.Keys.Where(file => file.StartsWith(folder, StringComparison.Ordinal)))
            {
                int slash = file.IndexOf('/', folder.Length);
                names.Add(file[folder.Length..(slash < 0 ? file.Length : slash + 1)]);
            }
            return names.Count > 0 ? names : null;
        }

        byte[]? IFiles.Read(string path) => files.TryGetValue(Key(path), out var file) ? file.Bytes : null;

        ulong IFiles.Version(string path) => files.TryGetValue(Key(path), out var file) ? file.Version : 0;

        private static string Key(string path) => path.Replace('\\', '/');
    }
}
