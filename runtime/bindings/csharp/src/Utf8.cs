using System;
using System.Text;
using Mooncam.Native;

namespace Mooncam
{
    internal static unsafe class Utf8
    {
        /// <summary>Gives <paramref name="last"/> if it is the same name, which saves making a string.</summary>
        public static string? Read(byte* text, string? last = null)
        {
            if (text == null)
            {
                return null;
            }
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            if (last != null && length <= C.MCAM_MAX_NAME)
            {
                char* letters = stackalloc char[C.MCAM_MAX_NAME];
                int count = Encoding.UTF8.GetChars(text, length, letters, C.MCAM_MAX_NAME);
                if (last.AsSpan().SequenceEqual(new ReadOnlySpan<char>(letters, count)))
                {
                    return last;
                }
            }
            return Encoding.UTF8.GetString(text, length);
        }
    }
}
