// Stands in for IE mode's content process, as iexplore.exe. It has the windows and COM objects of one, a thread for each
// tab, and no page of its own: test/rigs/lab/trident/bridge.ts, at the port in its argument, keeps those in Chromium.
using System.Collections.Concurrent;
using System.Text.Json.Nodes;

Bridge.Port = int.Parse(args[0]);
// Out of the way: a pointer over a page would send it mouse messages of its own.
Win32.SetCursorPos(1270, 790);
System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(typeof(Mshtml).TypeHandle);
var pages = new ConcurrentDictionary<string, Page>();
foreach (var order in Bridge.Orders())
{
    var id = (string)order["id"]!;
    if ((string)order["do"]! != "open")
    {
        pages.GetValueOrDefault(id)?.Later(page => page.Obey(order));
    }
    else if ((string)order["kind"]! == "tab")
    {
        pages[id] = Page.StartTab(id, order);
    }
    else
    {
        var opened = new TaskCompletionSource<Page>();
        pages[(string)order["opener"]!].Later(opener => opened.SetResult(opener.OpenDialog(id, (string)order["kind"]! == "modal")));
        pages[id] = opened.Task.Result;
    }
}

/// <summary>Lines of JSON over TCP. A thread that asks does nothing else meanwhile, like one that runs a script.</summary>
internal static class Bridge
{
    [ThreadStatic]
    private static (StreamReader Input, StreamWriter Output)? line;

    public static int Port { get; set; }

    public static IEnumerable<JsonNode> Orders()
    {
        for (var order = Ask("orders", ""); ; order = Read())
        {
            yield return order;
        }
    }

    public static JsonNode Ask(string what, string context, JsonObject? details = null)
    {
        if (line is null)
        {
            var stream = new System.Net.Sockets.TcpClient("127.0.0.1", Port) { NoDelay = true }.GetStream();
            line = (new(stream), new(stream) { AutoFlush = true });
        }

        details ??= [];
        (details["ask"], details["context"]) = (what, context);
        line.Value.Output.WriteLine(details.ToJsonString());
        return Read();
    }

    private static JsonNode Read()
    {
        string? text = null;
        try
        {
            text = line!.Value.Input.ReadLine();
        }
        catch (IOException)
        {
            // The bridge has gone, as below.
        }

        if (text is null)
        {
            System.Diagnostics.Process.GetCurrentProcess().Kill();
        }

        return JsonNode.Parse(text!)!;
    }
}
