using static IeModeHelper.Native.Kernel32;
using static IeModeHelper.Native.SystemCalls;

namespace IeModeHelper.Processes;

/// <summary>Reads another process's command line, which is the only proof of the profile that an Edge uses.</summary>
internal static unsafe partial class CommandLine
{
    private const int ProcessCommandLineInformation = 60;

    // The x64 layout of UNICODE_STRING in winternl.h.
    private const int StringBufferOffset = 8;
    private const int StringHeaderSize = 16;

    /// <summary>Null when it cannot be read.</summary>
    public static string? Of(uint pid)
    {
        using var process = OpenProcess(ProcessQueryLimitedInformation, inherit: false, pid);
        const int size = StringHeaderSize + ushort.MaxValue + 1;
        fixed (byte* answer = new byte[size])
        {
            if (NtQueryInformationProcess(process, ProcessCommandLineInformation, answer, size, out _) == 0)
            {
                return new(*(char**)(answer + StringBufferOffset), 0, *(ushort*)answer / sizeof(char));
            }
        }

#if WINE
        return FromMemory(pid);
#else
        return null;
#endif
    }
}
