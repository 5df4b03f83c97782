using System;
using System.Runtime.InteropServices;

namespace Tilewire;

/// <summary>The native library, libtilewire.so or tilewire.dll.</summary>
public static class Library
{
    /// <summary>Its version.</summary>
    /// <exception cref="DllNotFoundException">The library is missing.</exception>
    public static unsafe Version Version => new(Marshal.PtrToStringUTF8((IntPtr)Native.tw_version()));
}
