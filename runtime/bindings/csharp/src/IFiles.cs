using System.Collections.Generic;

namespace Mooncam
{
    /// <summary>The host's own files, in place of the disk. Paths are joined with '/'.</summary>
    public interface IFiles
    {
        /// <summary>The names in a folder, with '/' after each that is a folder. Null when it is no folder.</summary>
        IEnumerable<string>? List(string path);

        /// <summary>Null when there is no such file.</summary>
        byte[]? Read(string path);

        /// <summary>Any number that changes when the file does.</summary>
        ulong Version(string path);
    }
}
