using System;

namespace Mooncam
{
    /// <summary>The library refused a call, and changed nothing. The message is the library's.</summary>
    public sealed class MooncamException : Exception
    {
        internal MooncamException(Status status, string? message) : base(message) => Status = status;

        public Status Status { get; }
    }
}
