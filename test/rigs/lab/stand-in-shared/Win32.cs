// What the stand-ins for Edge and for IE's engine call in Windows.
using System.Runtime.InteropServices;
using System.Runtime.InteropServices.ComTypes;

[module: DefaultCharSet(CharSet.Unicode)]

internal static unsafe class Win32
{
    public const int ObjIdClient = -4;
    public const uint WmClose = 0x0010;
    public const uint WmGetObject = 0x003D;
    public const uint WmCommand = 0x0111;
    public const uint WmApp = 0x8000;
    public const uint WsPopup = 0x8000_0000;
    public const uint WsCaption = 0x00C0_0000;
    public const uint WsChild = 0x4000_0000;
    public const uint WsVisible = 0x1000_0000;
    public const uint EmSetPasswordChar = 0x00CC;
    public const uint EsPassword = 0x20;
    public const uint EsAutoHScroll = 0x80;
    public const uint BsCommandLink = 0xE;
    public const int GwlpWndProc = -4;
    public const int SwHide = 0;
    public const int SwShowNoActivate = 4;

    [DllImport("oleaut32.dll")]
    public static extern int LoadTypeLib(string file, out ITypeLib library);

    [DllImport("oleacc.dll")]
    public static extern nint LresultFromObject(in Guid iid, nint wParam, nint instance);

    [DllImport("comdlg32.dll")]
    public static extern int GetOpenFileNameW(nint* request);

    [DllImport("comdlg32.dll")]
    public static extern int GetSaveFileNameW(nint* request);

    [DllImport("user32.dll")]
    public static extern nint CreateWindowExW(
        uint extendedStyle, string className, string text, uint style, int x, int y, int width, int height,
        nint parent, nint id, nint instance, nint parameter);

    [DllImport("user32.dll")]
    public static extern int MessageBoxW(nint owner, string text, string caption, uint type);

    [DllImport("user32.dll")]
    public static extern uint RegisterWindowMessageW(string name);

    [DllImport("user32.dll")]
    public static extern ushort RegisterClassW(nint* windowClass);

    [DllImport("user32.dll")]
    public static extern nint SetWindowLongPtrW(nint window, int index, nint value);

    [DllImport("user32.dll")]
    public static extern nint DefWindowProcW(nint window, uint message, nint wParam, nint lParam);

    [DllImport("user32.dll")]
    public static extern nint SendMessageW(nint window, uint message, nint wParam, nint lParam);

    [DllImport("user32.dll")]
    public static extern bool PostMessageW(nint window, uint message, nint wParam, nint lParam);

    [DllImport("user32.dll")]
    public static extern int GetWindowTextW(nint window, char* text, int size);

    [DllImport("user32.dll")]
    public static extern bool SetWindowTextW(nint window, string text);

    [DllImport("user32.dll")]
    public static extern bool ShowWindow(nint window, int command);

    [DllImport("user32.dll")]
    public static extern bool EnableWindow(nint window, bool enable);

    [DllImport("user32.dll")]
    public static extern bool DestroyWindow(nint window);

    [DllImport("user32.dll")]
    public static extern nint GetAncestor(nint window, uint relation);

    [DllImport("user32.dll")]
    public static extern nint GetParent(nint window);

    [DllImport("user32.dll")]
    public static extern bool SetCursorPos(int x, int y);

    [DllImport("user32.dll")]
    public static extern short GetKeyState(int key);

    [DllImport("user32.dll")]
    public static extern int GetMessageW(nint* message, nint window, uint first, uint last);

    [DllImport("user32.dll")]
    public static extern bool TranslateMessage(nint* message);

    [DllImport("user32.dll")]
    public static extern nint DispatchMessageW(nint* message);
}
