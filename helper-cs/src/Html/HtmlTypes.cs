using System.Text.Json.Serialization;
using IeModeHelper.Rpc;

namespace IeModeHelper.Html;

// src/desktop/html-protocol.ts describes each of these.

internal sealed record HtmlTarget(long Handle, uint Pid);

internal sealed record HtmlWindow(long Handle, uint Pid, bool IsDialog, long Top, bool Visible, bool Enabled);

[JsonConverter(typeof(KebabCaseConverter<HtmlOutcome>))]
internal enum HtmlOutcome { Failed, Done, Gone, Absent, Late }

internal sealed record HtmlResult(HtmlOutcome Outcome, bool Sent, string?[] Texts, string? Error = null);

internal sealed record Keystroke(int Key, string Text, bool Shift, bool Control, bool Alt);

internal sealed record Area(int X, int Y, int Width, int Height);

internal sealed record Picture(int Width, int Height, byte[] Pixels);
