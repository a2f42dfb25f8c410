using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using System.Text.Json.Nodes;
using static Win32;

/// <summary>The windows of one tab or HTML dialog, and the native dialogs and controls that its page asks for.</summary>
internal sealed unsafe class Page
{
    public static readonly ConcurrentDictionary<nint, Func<uint, nint, nint, nint?>> Handlers = [];

    private static readonly string[] TabChain =
        ["Chrome_WidgetWin_2", "IEFrame", "Frame Tab", "TabWindowClass", "Shell DocObject View"];

    private static readonly uint GetObjectMessage = RegisterWindowMessageW("WM_HTML_GETOBJECT");

    private readonly ConcurrentQueue<Action<Page>> chores = [];
    private readonly List<nint> embedded = [];
    private readonly string context;
    private readonly nint top;
    private readonly nint server;
    /// <summary>What a modal dialog over this page disables.</summary>
    private readonly nint input;
    private readonly nint dialogOwner;
    private Action whenClosed = () => { };

    private Page(string context, nint top, nint holder, nint input, nint dialogOwner)
    {
        (this.context, this.top, this.input, this.dialogOwner) = (context, top, input, dialogOwner);
        server = Create("Internet Explorer_Server", "", WsChild | WsVisible, holder);
        Handlers[server] = OnMessage;
    }

    public static Page StartTab(string context, JsonNode order)
    {
        var started = new TaskCompletionSource<Page>();
        var thread = new Thread(() =>
        {
            // A background tab has been moved out of Edge's frame, into a hidden window.
            var hidden = order["background"] is not null;
            var top = Create(hidden ? "Chrome_WidgetWin_0" : "Chrome_WidgetWin_1", "Stand-in Edge", WsPopup, 0);
            List<nint> chain = [top];
            Array.ForEach(TabChain, name => chain.Add(Create(name, "", WsChild | WsVisible, chain[^1])));
            var page = new Page(context, top, chain[^1], chain[^2], Create("Alternate Modal Top Most", "", WsPopup, 0));
            started.SetResult(page.Show(hidden ? SwHide : SwShowNoActivate));
            for (var message = stackalloc nint[6]; GetMessageW(message, 0, 0, 0) > 0; DispatchMessageW(message))
            {
                TranslateMessage(message);
            }
        })
        { IsBackground = true };
        thread.SetApartmentState(ApartmentState.STA);
        thread.Start();
        return started.Task.Result;
    }

    /// <summary>Has the page's own thread do it.</summary>
    public void Later(Action<Page> chore)
    {
        chores.Enqueue(chore);
        PostMessageW(server, WmApp, 0, 0);
    }

    public Page OpenDialog(string id, bool modal)
    {
        var frame = Create("Internet Explorer_TridentDlgFrame", " -- 网页对话框", WsPopup, dialogOwner);
        EnableWindow(input, !modal);
        return new Page(id, frame, frame, frame, frame) { whenClosed = () => EnableWindow(input, true) }.Show(SwShowNoActivate);
    }

    public void Obey(JsonNode order)
    {
        switch ((string)order["do"]!)
        {
            case "close":
                whenClosed();
                DestroyWindow(top);
                break;
            case "prompt":
                Prompt((string)order["type"]!, (string)order["text"]!);
                break;
            case "pick":
                Bridge.Ask("picked", context, new() { ["path"] = PickFile() });
                break;
            case "offer":
                _ = new DownloadBar(this, GetParent(GetParent(input)), (string)order["name"]!, Convert.FromBase64String((string)order["content"]!));
                break;
            case "embed":
                embedded.ForEach(window => DestroyWindow(window));
                embedded.Clear();
                embedded.AddRange(order["names"]!.AsArray().Select(name => Embed((string)name!)));
                break;
        }
    }

    public static nint Create(string className, string text, uint style, nint parent, int id = 0)
    {
        delegate* unmanaged<nint, uint, nint, nint, nint> procedure = &Procedure;
        var control = className is "Button" or "Edit" or "Static";
        // WNDCLASSW: the procedure, a white brush and the name. Registering a name again fails harmlessly.
        var windowClass = stackalloc nint[9];
        (windowClass[1], windowClass[6], windowClass[8]) = ((nint)procedure, 6, Marshal.StringToHGlobalUni(className));
        if (!control && !className.StartsWith('#'))
        {
            RegisterClassW(windowClass);
        }

        var small = control || className.StartsWith("ATL:") || className.StartsWith('#');
        var window = CreateWindowExW(0, className, text, style, 0, 0, small ? 200 : 1000, small ? 40 : 700, parent, id, 0, 0);
        if (!control)
        {
            SetWindowLongPtrW(window, GwlpWndProc, (nint)procedure);
        }

        return window;
    }

    private static nint Control(nint parent, string className, string text, int id, uint style = 0) =>
        Create(className, text, WsChild | WsVisible | style, parent, id);

    private static string TextOf(nint window)
    {
        var text = stackalloc char[512];
        return new(text, 0, GetWindowTextW(window, text, 512));
    }

    /// <summary>The high word of a click is zero. An edit box's notifications have others.</summary>
    private static void OnClick(nint window, Action<int> react) => Handlers[window] = (message, wParam, _) =>
    {
        if (message == WmCommand && wParam >> 16 == 0)
        {
            react((int)wParam);
        }

        return null;
    };

    [UnmanagedCallersOnly]
    private static nint Procedure(nint window, uint message, nint wParam, nint lParam) =>
        Handlers.GetValueOrDefault(window)?.Invoke(message, wParam, lParam) ?? DefWindowProcW(window, message, wParam, lParam);

    private Page Show(int command)
    {
        ShowWindow(top, command);
        Bridge.Ask("shown", context);
        return this;
    }

    private nint? OnMessage(uint message, nint wParam, nint lParam)
    {
        if (message == GetObjectMessage)
        {
            return Mshtml.Ticket(context, wParam);
        }

        if (message == WmApp && chores.TryDequeue(out var chore))
        {
            chore(this);
            return 0;
        }

        if (message is not ((>= 0x100 and <= 0x105) or (>= 0x200 and <= 0x205)))
        {
            return null;
        }

        // In the order of DevTools' bits: Alt, Control, Meta, Shift.
        var modifiers = (GetKeyState(0x12) < 0 ? 1 : 0) | (GetKeyState(0x11) < 0 ? 2 : 0) | (GetKeyState(0x10) < 0 ? 8 : 0);
        Bridge.Ask("input", context, new() { ["message"] = message, ["wParam"] = (long)wParam, ["lParam"] = (long)lParam, ["modifiers"] = modifiers });
        return 0;
    }

    private void Prompt(string type, string text)
    {
        void Answer(int button, string? typed) => Bridge.Ask("answer", context, new() { ["accept"] = button == 1, ["typed"] = typed });
        if (type is "alert" or "confirm")
        {
            Answer(MessageBoxW(dialogOwner, text, "来自网页的消息", type == "confirm" ? 1u : 0u), null);
            return;
        }

        var dialog = Create("#32770", "Explorer", WsPopup, dialogOwner);
        var box = type == "prompt" ? Control(dialog, "Edit", "", 8133, EsAutoHScroll) : 0;
        Control(dialog, "Static", text, box == 0 ? 0 : 8132);
        Control(dialog, "Button", "确定", 1, box == 0 ? BsCommandLink : 0);
        Control(dialog, "Button", "取消", 2, box == 0 ? BsCommandLink : 0);
        OnClick(dialog, button =>
        {
            var typed = box == 0 ? null : TextOf(box);
            DestroyWindow(dialog);
            EnableWindow(dialogOwner, true);
            Answer(button, typed);
        });
        EnableWindow(dialogOwner, false);
        ShowWindow(dialog, SwShowNoActivate);
    }

    /// <summary>Open, or Save As when there is a name to propose.</summary>
    public string? PickFile(string? proposed = null)
    {
        // OPENFILENAMEW as 19 words: its size, hwndOwner, lpstrFile, nMaxFile, and the flag to demand or to ask about a file that exists.
        var path = stackalloc char[512];
        proposed?.CopyTo(new(path, 511));
        var request = stackalloc nint[19];
        (request[0], request[1], request[6], request[7], request[12]) = (19 * sizeof(nint), dialogOwner, (nint)path, 512, proposed is null ? 0x8_1000 : 0x8_0002);
        return (proposed is null ? GetOpenFileNameW(request) : GetSaveFileNameW(request)) == 0 ? null : new(path);
    }

    /// <summary>A "scanner" has standard controls and a "pin" a masked one. Any other draws itself.</summary>
    private nint Embed(string name)
    {
        var window = Create($"ATL:{name}", "A caption that must not be read", WsChild | WsVisible, server);
        if (name is "scanner" or "pin")
        {
            var state = Control(window, "Static", "Ready", 10);
            var box = Control(window, "Edit", name == "pin" ? "pin-marker" : "", 11, EsAutoHScroll | (name == "pin" ? EsPassword : 0));
            Control(window, "Button", "&Scan", 12);
            OnClick(window, _ => SetWindowTextW(state, $"{TextOf(state)}, scanned {TextOf(box)}"));
        }

        return window;
    }
}
