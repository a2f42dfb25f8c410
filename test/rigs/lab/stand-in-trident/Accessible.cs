using System.Runtime.InteropServices;

/// <summary>An Active Accessibility element. One with no children is known only by its number in its parent.</summary>
internal sealed unsafe class Accessible(int role, string name, params Accessible[] children) : ComServer(Interface)
{
    public const int Client = 0x0A, Menu = 0x0B, MenuItem = 0x0C, ToolBar = 0x16, Text = 0x29, Button = 0x2B, DropDown = 0x38, Split = 0x3E;

    private const int StateInvisible = 0x8000;

    private static readonly Face Interface = Described("oleacc.dll", "IAccessible", new()
    {
        ["accchildcount"] = (nint)(delegate* unmanaged<nint, int*, int>)&GetChildCount,
        ["accchild"] = (nint)(delegate* unmanaged<nint, nint*, nint*, int>)&GetChild,
        ["accname"] = (nint)(delegate* unmanaged<nint, nint*, nint*, int>)&GetName,
        ["accvalue"] = (nint)(delegate* unmanaged<nint, nint*, nint*, int>)&GetValue,
        ["accrole"] = (nint)(delegate* unmanaged<nint, nint*, nint*, int>)&GetRole,
        ["accstate"] = (nint)(delegate* unmanaged<nint, nint*, nint*, int>)&GetState,
        ["accdodefaultaction"] = (nint)(delegate* unmanaged<nint, nint*, int>)&DoDefaultAction,
    });

    public string? Value { get; init; }

    public bool Hidden { get; init; }

    public Action? Press { get; init; }

    private int Role => role;

    private string Name => name;

    private Accessible[] Children => children;

    /// <summary>The answer to WM_GETOBJECT.</summary>
    public nint Ticket(nint wParam) => Win32.LresultFromObject(Interface.Iid, wParam, Pointer);

    /// <summary>The id is a VARIANT, whose second word holds the number.</summary>
    private static Accessible Of(nint self, nint* id) =>
        (Accessible)Behind(self) is var holder && (int)id[1] == 0 ? holder : holder.Children[(int)id[1] - 1];

    private static int Number(nint* variant, int value)
    {
        (variant[0], variant[1]) = ((nint)VarEnum.VT_I4, value);
        return 0;
    }

    [UnmanagedCallersOnly]
    private static int GetChildCount(nint self, int* count)
    {
        *count = ((Accessible)Behind(self)).Children.Length;
        return 0;
    }

    [UnmanagedCallersOnly]
    private static int GetChild(nint self, nint* id, nint* child)
    {
        *child = Of(self, id).Children.Length > 0 ? Of(self, id).Pointer : 0;
        return *child == 0 ? 1 : 0;
    }

    [UnmanagedCallersOnly]
    private static int GetName(nint self, nint* id, nint* text)
    {
        *text = Marshal.StringToBSTR(Of(self, id).Name);
        return 0;
    }

    [UnmanagedCallersOnly]
    private static int GetValue(nint self, nint* id, nint* text)
    {
        *text = Marshal.StringToBSTR(Of(self, id).Value);
        return *text == 0 ? ENotImpl : 0;
    }

    [UnmanagedCallersOnly]
    private static int GetRole(nint self, nint* id, nint* role) => Number(role, Of(self, id).Role);

    [UnmanagedCallersOnly]
    private static int GetState(nint self, nint* id, nint* state) => Number(state, Of(self, id).Hidden ? StateInvisible : 0);

    [UnmanagedCallersOnly]
    private static int DoDefaultAction(nint self, nint* id)
    {
        var press = Of(self, id).Press;
        press?.Invoke();
        return press is null ? ENotImpl : 0;
    }
}
