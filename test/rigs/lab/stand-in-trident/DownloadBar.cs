using static Win32;

/// <summary>IE's offer of a file, laid out as public automation scripts describe it. Each press is told to the bridge.</summary>
internal sealed class DownloadBar
{
    private readonly Page page;
    private readonly nint bar;
    private readonly string name;
    private readonly byte[] content;
    private nint menu;

    /// <summary>With no name, it is a bar that exposes nothing.</summary>
    public DownloadBar(Page page, nint frame, string name, byte[] content)
    {
        (this.page, this.name, this.content) = (page, name, content);
        bar = Page.Create("Frame Notification Bar", "", WsChild | WsVisible, frame);
        var surface = Page.Create("DirectUIHWND", "", WsChild | WsVisible, bar);
        Accessible[] row =
        [
            new(Accessible.Text, "通知栏文本") { Value = $"要打开或保存来自 127.0.0.1 的 {name} 吗?" },
            new(Accessible.Button, "重试") { Hidden = true },
            Pressable(Accessible.Button, "打开", Close),
            Pressable(Accessible.Split, "保存", Close, Pressable(Accessible.DropDown, "6", DropMenu)),
            Pressable(Accessible.Button, "取消", Close),
            Pressable(Accessible.Button, "关闭", Close),
        ];
        Expose(surface, new(Accessible.Client, "", new Accessible(Accessible.ToolBar, "通知", name == "" ? [] : row)));
    }

    private static void Expose(nint window, Accessible root) => Page.Handlers[window] =
        (message, wParam, lParam) => message == WmGetObject && (int)lParam == ObjIdClient ? root.Ticket(wParam) : null;

    private Accessible Pressable(int role, string label, Action react, params Accessible[] children) => new(role, label, children)
    {
        Press = () =>
        {
            Bridge.Ask("pressed", "", new() { ["label"] = label });
            page.Later(_ => react());
        },
    };

    private void Close()
    {
        DestroyWindow(menu);
        DestroyWindow(bar);
    }

    // Windows exposes the items of any menu, and Wine does not, so this window of the menu's class does it itself.
    private void DropMenu()
    {
        menu = Page.Create("#32768", "", WsPopup, 0);
        Expose(menu, new(
            Accessible.Menu,
            "上下文",
            Pressable(Accessible.MenuItem, "保存(S)", Close),
            Pressable(Accessible.MenuItem, "另存为(A)", SaveAs),
            Pressable(Accessible.MenuItem, "保存并打开(O)", Close)));
        ShowWindow(menu, SwShowNoActivate);
    }

    private void SaveAs()
    {
        DestroyWindow(menu);
        if (page.PickFile(name) is { } path)
        {
            File.WriteAllBytes($"{path}.x1y2z3.partial", content);
            File.Move($"{path}.x1y2z3.partial", path);
            DestroyWindow(bar);
        }
    }
}
