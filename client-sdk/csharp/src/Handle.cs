using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Tilewire;

/// <summary>
/// Owns a <c>tw_client</c>, and turns its failures into exceptions. Lock it for a call and for reading the result,
/// so that neither another thread nor the finalizer frees the library's memory meanwhile.
/// </summary>
internal sealed unsafe class Handle : SafeHandle
{
    private byte[] argument = new byte[256];

    public Handle() : base(IntPtr.Zero, ownsHandle: true)
    {
        // An older library has shorter structs, and this assembly would read past their ends.
        if (Library.Version < new Version(Native.Version))
        {
            throw new DllNotFoundException(
                $"Tilewire's native library has version {Library.Version}, and {Native.Version} or later is needed.");
        }
        SetHandle(Native.tw_create());
        if (IsInvalid) throw new InsufficientMemoryException();
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>Returns false if a message was not sent. Any other failure is an exception.</summary>
    public bool Check(int result)
    {
        if (result is Native.TW_OK or Native.TW_ERROR_NOT_SENT) return result == Native.TW_OK;
        string message = Marshal.PtrToStringUTF8((IntPtr)Native.tw_error(this));
        throw result == Native.TW_ERROR_ARGUMENT
            ? new ArgumentException(message)
            : new InvalidOperationException(message);
    }

    /// <summary>The text as UTF-8 with a zero byte at its end. It is valid until the next call.</summary>
    public byte[] Encode(string text, string name)
    {
        int size = Encoding.UTF8.GetByteCount(CheckText(text, name));
        if (size >= argument.Length) argument = new byte[size + 1];
        argument[Encoding.UTF8.GetBytes(text, argument)] = 0;
        return argument;
    }

    /// <summary>Returns the text, unless C would get none or only a part of it.</summary>
    public static string CheckText(string text, string name)
    {
        if (text is null) throw new ArgumentNullException(name);
        if (text.Contains('\0')) throw new ArgumentException("The text has a null character.", name);
        return text;
    }

    /// <summary>Returns an index or an id for C, where it has no sign.</summary>
    public static uint Unsigned(int number, string name) =>
        number >= 0 ? (uint)number : throw new ArgumentOutOfRangeException(name, number, "It must not be negative.");

    protected override bool ReleaseHandle()
    {
        Native.tw_destroy(handle);
        return true;
    }
}
