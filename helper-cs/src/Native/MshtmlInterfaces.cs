namespace IeModeHelper.Native;

// Interface ids and vtable slots, named as in the SDK's headers. test/rigs/lab/headers.test.ts compares them.

internal static class IUnknown
{
    public const int QueryInterface = 0;
    public const int Release = 2;
}

internal static class IDispatchEx
{
    public const int GetDispId = 7;
    public const int InvokeEx = 8;

    public static readonly Guid Iid = new("a6ef9860-c720-11d0-9337-00a0c90dcaa9");
}

internal static class IServiceProvider
{
    public const int QueryService = 3;

    public static readonly Guid Iid = new("6d5140c1-7436-11ce-8034-00aa006009fa");
}

internal static class IHtmlDocument2
{
    public const int GetTitle = 17;
    public const int GetUrl = 40;
    public const int GetParentWindow = 108;

    public static readonly Guid Iid = new("332c4425-26cb-11d0-b483-00c04fd90119");
}

internal static class IHtmlWindow2
{
    public const int GetDocument = 52;
    public const int ExecScript = 68;

    public static readonly Guid Iid = new("332c4427-26cb-11d0-b483-00c04fd90119");
}

internal static class IHtmlFrameBase2
{
    public const int GetContentWindow = 7;

    public static readonly Guid Iid = new("3050f6db-98b5-11cf-bb82-00aa00bdce0b");
}

internal static class IWebBrowserApp
{
    public static readonly Guid Iid = new("0002df05-0000-0000-c000-000000000046");
}

internal static class IWebBrowser2
{
    public const int GetDocument = 18;

    public static readonly Guid Iid = new("d30c1661-cdaf-11d0-8a3e-00c04fc9e26e");
}

internal static class IAccessible
{
    public const int GetAccChildCount = 8;
    public const int GetAccName = 10;
    public const int GetAccValue = 11;
    public const int GetAccRole = 13;
    public const int GetAccState = 14;
    public const int AccDoDefaultAction = 25;

    public static readonly Guid Iid = new("618736e0-3c3d-11cf-810c-00aa00389b71");
}

internal static class Ole
{
    public const uint ObjIdClient = 0xFFFF_FFFC;
    public const int ChildIdSelf = 0;
    public const int RoleSystemMenuItem = 0x0C;
    public const int RoleSystemStaticText = 0x29;
    public const int RoleSystemPushButton = 0x2B;
    public const int RoleSystemButtonDropDown = 0x38;
    public const int RoleSystemSplitButton = 0x3E;
    public const int StateSystemUnavailable = 0x1;
    public const int StateSystemInvisible = 0x8000;
    public const uint DispEUnknownName = 0x8002_0006;
    public const uint FdexNameCaseSensitive = 0x1;
    public const ushort DispatchPropertyGet = 0x2;
    public const uint EAccessDenied = 0x8007_0005;
    public const uint RpcECallRejected = 0x8001_0001;
    public const uint RpcEServerCallRetryLater = 0x8001_010A;
    public const uint RpcEDisconnected = 0x8001_0108;
    public const uint CoEObjNotConnected = 0x8004_01FD;

    public static readonly Guid LibIdMshtml = new("3050f1c5-98b5-11cf-bb82-00aa00bdce0b");
}
