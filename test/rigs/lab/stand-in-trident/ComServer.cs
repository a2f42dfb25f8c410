using System.Runtime.InteropServices;
using System.Runtime.InteropServices.ComTypes;

/// <summary>A COM object whose vtables are laid out as the system's type libraries say.</summary>
internal abstract unsafe class ComServer
{
    protected const int ENotImpl = unchecked((int)0x8000_4001);
    protected const int ENoInterface = unchecked((int)0x8000_4002);

    private static readonly Guid Unknown = new("00000000-0000-0000-c000-000000000046");
    private static readonly Guid Dispatch = new("00020400-0000-0000-c000-000000000046");

    private readonly Dictionary<Guid, nint> pointers = [];

    protected ComServer(params Face[] faces)
    {
        foreach (var face in faces)
        {
            var instance = (nint*)NativeMemory.Alloc(2, (nuint)sizeof(nint));
            (instance[0], instance[1]) = (face.Table, GCHandle.ToIntPtr(GCHandle.Alloc(this)));
            pointers[face.Iid] = (nint)instance;
        }

        pointers[Unknown] = pointers[Dispatch] = pointers[faces[0].Iid];
    }

    protected nint Pointer => pointers[Unknown];

    protected static ComServer Behind(nint self) => (ComServer)GCHandle.FromIntPtr(((nint*)self)[1]).Target!;

    /// <summary>Members are named in lower case, since a type library keeps only one spelling of each name.</summary>
    protected static Face Described(string file, string name, Dictionary<string, nint> members)
    {
        Marshal.ThrowExceptionForHR(Win32.LoadTypeLib(file, out var library));
        // Wine would read the library anew for each object that it marshals, unless someone holds it.
        Marshal.GetIUnknownForObject(library);
        for (var index = 0; ; index++)
        {
            library.GetDocumentation(index, out var found, out _, out _, out _);
            if (found != name)
            {
                continue;
            }

            library.GetTypeInfo(index, out var type);
            type.GetTypeAttr(out var raw);
            var attributes = Marshal.PtrToStructure<TYPEATTR>(raw);
            Dictionary<int, nint> slots = [];
            for (var each = 0; each < attributes.cFuncs; each++)
            {
                type.GetFuncDesc(each, out raw);
                var function = Marshal.PtrToStructure<FUNCDESC>(raw);
                type.GetDocumentation(function.memid, out var member, out _, out _, out _);
                if (function.invkind != INVOKEKIND.INVOKE_PROPERTYPUT && members.TryGetValue(member.ToLowerInvariant(), out var code))
                {
                    slots[function.oVft / sizeof(nint)] = code;
                }
            }

            return slots.Count == members.Count ? new(attributes.guid, Table(slots)) : throw new MissingMemberException(name);
        }
    }

    protected static nint Table(Dictionary<int, nint> slots)
    {
        slots[0] = (nint)(delegate* unmanaged<nint, Guid*, nint*, int>)&QueryInterface;
        // The objects live as long as the test does.
        slots[1] = slots[2] = (nint)(delegate* unmanaged<int>)&Count;
        var table = (nint*)NativeMemory.Alloc(128, (nuint)sizeof(nint));
        for (var slot = 0; slot < 128; slot++)
        {
            table[slot] = slots.GetValueOrDefault(slot, (nint)(delegate* unmanaged<int>)&NotImplemented);
        }

        return (nint)table;
    }

    [UnmanagedCallersOnly]
    private static int Count() => 1;

    [UnmanagedCallersOnly]
    private static int NotImplemented() => ENotImpl;

    [UnmanagedCallersOnly]
    private static int QueryInterface(nint self, Guid* iid, nint* found) =>
        Behind(self).pointers.TryGetValue(*iid, out *found) ? 0 : ENoInterface;

    protected sealed record Face(Guid Iid, nint Table);
}
