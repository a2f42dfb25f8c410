using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;
using static IeModeHelper.Native.Kernel32;
using static IeModeHelper.Native.SystemCalls;

namespace IeModeHelper.Processes;

/// <summary>
/// Wine lacks the query for a command line, so the lab's build reads it from the process's memory. The shipped build
/// leaves this out, since reading a browser's memory looks like malware.
/// </summary>
internal static unsafe partial class CommandLine
{
    private const uint ProcessVmRead = 0x0010;
    private const int ProcessBasicInformation = 0;

    // The x64 layouts of PROCESS_BASIC_INFORMATION, PEB and RTL_USER_PROCESS_PARAMETERS in winternl.h.
    private const int BasicInformationWords = 6;
    private const int PebWord = 1;
    private const int ParametersOffset = 0x20;
    private const int CommandLineOffset = 0x70;

    [LibraryImport("kernel32.dll")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool ReadProcessMemory(
        SafeProcessHandle process, nint address, void* buffer, nint size, nint* read);

    private static string? FromMemory(uint pid)
    {
        using var process = OpenProcess(ProcessQueryLimitedInformation | ProcessVmRead, inherit: false, pid);
        var basic = stackalloc nint[BasicInformationWords];
        var size = BasicInformationWords * sizeof(nint);
        if (NtQueryInformationProcess(process, ProcessBasicInformation, basic, size, out _) != 0
            || Read<nint>(process, basic[PebWord] + ParametersOffset, 1) is not [var parameters]
            || Read<ushort>(process, parameters + CommandLineOffset, 1) is not [var bytes]
            || Read<nint>(process, parameters + CommandLineOffset + StringBufferOffset, 1) is not [var text])
        {
            return null;
        }

        return Read<char>(process, text, bytes / sizeof(char)) is { } chars ? new(chars) : null;
    }

    private static T[]? Read<T>(SafeProcessHandle process, nint address, int count)
        where T : unmanaged
    {
        var items = new T[count];
        fixed (T* buffer = items)
        {
            return ReadProcessMemory(process, address, buffer, count * sizeof(T), null) ? items : null;
        }
    }
}
