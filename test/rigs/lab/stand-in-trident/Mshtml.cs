using System.Runtime.InteropServices;
using System.Runtime.InteropServices.ComTypes;
using System.Text.Json.Nodes;

/// <summary>
/// The COM objects of a page. The ids and slots of MSHTML's interfaces come from the system's type libraries, and the
/// system's own proxies carry each call, so nothing here can agree with the helper by sharing its mistake.
/// </summary>
internal sealed unsafe class Mshtml : ComServer
{
    private const int EAccessDenied = unchecked((int)0x8007_0005);
    private const int DispEUnknownName = unchecked((int)0x8002_0006);

    private static readonly Face Document = Described("mshtml.tlb", "IHTMLDocument2", new()
    {
        ["url"] = (nint)(delegate* unmanaged<nint, nint*, int>)&GetUrl,
        ["title"] = (nint)(delegate* unmanaged<nint, nint*, int>)&GetTitle,
        ["parentwindow"] = (nint)(delegate* unmanaged<nint, nint*, int>)&GetWindow,
    });

    private static readonly Face Window = Described("mshtml.tlb", "IHTMLWindow2", new()
    {
        ["document"] = (nint)(delegate* unmanaged<nint, nint*, int>)&GetDocument,
        ["execscript"] = (nint)(delegate* unmanaged<nint, nint, nint, nint*, int>)&ExecScript,
    });

    private static readonly Face Frame = Described("mshtml.tlb", "IHTMLFrameBase2", new()
    {
        ["contentwindow"] = (nint)(delegate* unmanaged<nint, nint*, int>)&GetWindow,
    });

    private static readonly Face Browser = Described("ieframe.dll", "IWebBrowser2", new()
    {
        ["document"] = (nint)(delegate* unmanaged<nint, nint*, int>)&GetDocument,
    });

    private static readonly Guid BrowserService = Described("ieframe.dll", "IWebBrowserApp", []).Iid;

    // These two have no type library.
    private static readonly Face Expandos = new(new("a6ef9860-c720-11d0-9337-00a0c90dcaa9"), Table(new()
    {
        [7] = (nint)(delegate* unmanaged<nint, nint, uint, int*, int>)&GetDispId,
        [8] = (nint)(delegate* unmanaged<nint, int, uint, ushort, nint, nint*, nint, nint, int>)&InvokeEx,
    }));

    private static readonly Face Services = new(new("6d5140c1-7436-11ce-8034-00aa006009fa"), Table(new()
    {
        [3] = (nint)(delegate* unmanaged<nint, Guid*, Guid*, nint*, int>)&QueryService,
    }));

    private readonly string context;
    /// <summary>It was reached from a page of another origin, and so denies its content.</summary>
    private readonly bool foreign;
    private JsonNode? expando;

    // An explicit one, so that the libraries can be read before the first call that has a deadline.
    static Mshtml() { }

    private Mshtml(string context, bool foreign, Face[] faces)
        : base(faces) => (this.context, this.foreign) = (context, foreign);

    /// <summary>The answer to WM_HTML_GETOBJECT.</summary>
    public static nint Ticket(string context, nint wParam) =>
        Win32.LresultFromObject(Document.Iid, wParam, Create(context, false, Document));

    private static nint Create(string context, bool foreign, params Face[] faces) =>
        new Mshtml(context, foreign, faces).Pointer;

    private static Mshtml Of(nint self) => (Mshtml)Behind(self);

    private static int Fact(nint self, string name, nint* text)
    {
        var reply = Bridge.Ask(name, Of(self).context);
        *text = Marshal.StringToBSTR((string?)reply["text"]);
        return ResultOf(reply);
    }

    private static int ResultOf(JsonNode reply) => (int)((uint?)reply["result"] ?? 0);

    [UnmanagedCallersOnly]
    private static int GetUrl(nint self, nint* text) => Fact(self, "url", text);

    [UnmanagedCallersOnly]
    private static int GetTitle(nint self, nint* text) => Fact(self, "title", text);

    [UnmanagedCallersOnly]
    private static int GetWindow(nint self, nint* window)
    {
        *window = Create(Of(self).context, Of(self).foreign, Window, Expandos, Services);
        return 0;
    }

    [UnmanagedCallersOnly]
    private static int GetDocument(nint self, nint* document)
    {
        *document = Of(self).foreign ? 0 : Create(Of(self).context, false, Document);
        return Of(self).foreign ? EAccessDenied : 0;
    }

    [UnmanagedCallersOnly]
    private static int QueryService(nint self, Guid* service, Guid* iid, nint* found)
    {
        *found = *service == BrowserService && *iid == Browser.Iid ? Create(Of(self).context, false, Browser) : 0;
        return *found == 0 ? ENoInterface : 0;
    }

    [UnmanagedCallersOnly]
    private static int ExecScript(nint self, nint code, nint language, nint* unused) =>
        Of(self).foreign || Marshal.PtrToStringBSTR(language) != "JScript"
            ? EAccessDenied
            : ResultOf(Bridge.Ask("script", Of(self).context, new() { ["source"] = Marshal.PtrToStringBSTR(code) }));

    [UnmanagedCallersOnly]
    private static int GetDispId(nint self, nint name, uint flags, int* id)
    {
        var reply = Of(self).expando = Bridge.Ask("expando", Of(self).context, new() { ["name"] = Marshal.PtrToStringBSTR(name) });
        *id = 3_000_001;
        return Of(self).foreign ? EAccessDenied : reply["result"] is null ? 0 : DispEUnknownName;
    }

    [UnmanagedCallersOnly]
    private static int InvokeEx(nint self, int id, uint locale, ushort flags, nint arguments, nint* value, nint error, nint caller)
    {
        if (Of(self).expando is not { } held || id != 3_000_001 || flags != (ushort)INVOKEKIND.INVOKE_PROPERTYGET)
        {
            return DispEUnknownName;
        }

        (value[0], value[1]) = held["text"] is { } text ? ((nint)VarEnum.VT_BSTR, Marshal.StringToBSTR((string)text!))
            : held["frame"] is { } frame ? ((nint)VarEnum.VT_DISPATCH, Create((string)frame!, (bool)held["foreign"]!, Frame))
            : held["window"] is { } window ? ((nint)VarEnum.VT_DISPATCH, Create((string)window!, (bool)held["foreign"]!, Window, Expandos, Services))
            : ((nint)VarEnum.VT_NULL, 0);
        return 0;
    }
}
