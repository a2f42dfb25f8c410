// The stand-in IEDriver as a Windows process named IEDriverServer.exe, so that the server can start and register it.
// It passes each connection on to STAND_IN_PORT. When the file STAND_IN_TRIGGER appears, it runs the program and the
// arguments on that file's lines, which makes that program part of this driver's browser.
using System.Diagnostics;
using System.Net;
using System.Net.Sockets;

var trigger = Environment.GetEnvironmentVariable("STAND_IN_TRIGGER")!;
var upstream = int.Parse(Environment.GetEnvironmentVariable("STAND_IN_PORT")!);
var listener = new TcpListener(IPAddress.Loopback, int.Parse(args[0]["--port=".Length..]));
listener.Start();
Run(() =>
{
    for (; ; Thread.Sleep(50))
    {
        if (File.Exists(trigger))
        {
            var lines = File.ReadAllLines(trigger);
            File.Delete(trigger);
            Process.Start(lines[0], lines[1..]);
        }
    }
});

while (true)
{
    var client = listener.AcceptTcpClient();
    Run(() => Forward(client));
}

void Forward(TcpClient client)
{
    using var incoming = client.GetStream();
    var head = new byte[4096];
    var length = incoming.Read(head);
    if (head.AsSpan().StartsWith("GET /shutdown"u8))
    {
        Environment.Exit(0);
    }

    using var outgoing = new TcpClient("127.0.0.1", upstream) { NoDelay = true }.GetStream();
    outgoing.Write(head, 0, length);
    Run(() => incoming.CopyTo(outgoing));
    outgoing.CopyTo(incoming);
}

static void Run(Action work) => new Thread(() =>
{
    try
    {
        work();
    }
    catch (Exception error) when (error is IOException or ObjectDisposedException)
    {
        // The other end has closed.
    }
})
{ IsBackground = true }.Start();
