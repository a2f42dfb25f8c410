using System.Collections.Concurrent;

namespace IeModeHelper.Desktop;

internal sealed record Acquisition(bool Acquired);

/// <summary>A named mutex. It belongs to the thread that took it, so one thread takes and releases.</summary>
internal sealed class DesktopMutex : IDisposable
{
    /// <summary>The Python ie-mode-mcp uses the same name, so the two exclude each other.</summary>
    public const string SharedName = @"Local\ie-mode-mcp-desktop-v1";

    private readonly BlockingCollection<Action> jobs = [];
    private readonly Stack<Mutex> held = [];
    private readonly string name;

    public DesktopMutex(string name)
    {
        this.name = name;
        new Thread(Work) { IsBackground = true, Name = "desktop mutex" }.Start();
    }

    public Acquisition TryAcquire() => OnOwnThread(Take);

    /// <summary>Undoes one acquisition.</summary>
    public void Release() => OnOwnThread(Give);

    public void Dispose() => jobs.CompleteAdding();

    private Acquisition Take()
    {
        Mutex mutex;
        try
        {
            mutex = new(initiallyOwned: false, name);
        }
        catch (UnauthorizedAccessException)
        {
            // An elevated process made it. Holders keep it open only while they hold it, so it is in use.
            return new(Acquired: false);
        }

        Acquisition result;
        try
        {
            result = new(mutex.WaitOne(0));
        }
        catch (AbandonedMutexException)
        {
            // The last holder died without releasing it, and it is ours now.
            result = new(Acquired: true);
        }

        if (result.Acquired)
        {
            held.Push(mutex);
        }
        else
        {
            mutex.Dispose();
        }

        return result;
    }

    private bool Give()
    {
        if (!held.TryPop(out var mutex))
        {
            return false;
        }

        mutex.ReleaseMutex();
        mutex.Dispose();
        return true;
    }

    private T OnOwnThread<T>(Func<T> job)
    {
        var result = new TaskCompletionSource<T>();
        jobs.Add(() =>
        {
            try
            {
                result.SetResult(job());
            }
            catch (Exception error)
            {
                result.SetException(error);
            }
        });
        return result.Task.GetAwaiter().GetResult();
    }

    private void Work()
    {
        foreach (var job in jobs.GetConsumingEnumerable())
        {
            job();
        }

        while (held.Count > 0)
        {
            Give();
        }
    }
}
