using IeModeHelper.Native;
using static IeModeHelper.Native.Gdi32;
using static IeModeHelper.Native.User32;

namespace IeModeHelper.Html;

/// <summary>Pictures a page and sizes its window.</summary>
internal static unsafe class HtmlView
{
    private const uint ColourBits = 0xFF_FFFF;

    /// <summary>Null when there is nothing to see: Windows gives black for a minimised window or a background tab.</summary>
    public static Picture? Capture(HtmlTarget target, Area? part)
    {
        if (HtmlWindows.Find(target) is not { Visible: true } window || IsIconic(window.Root.Handle)
            || HtmlWindows.ServerIn(window) is not { Responds: true } server || !GetClientRect(server.Handle, out var client))
        {
            return null;
        }

        var (width, height) = (client.Right, client.Bottom);
        var area = Within(part ?? new(0, 0, width, height), width, height);
        if (area.Width <= 0 || area.Height <= 0)
        {
            return null;
        }

        var canvas = CreateCompatibleDC(0);
        // A negative height puts the top row first.
        var bitmap = CreateDIBSection(canvas, new(sizeof(BitmapInfoHeader), width, -height, 1, 32), DibRgbColors, out var pixels, 0, 0);
        try
        {
            SelectObject(canvas, bitmap);
            Func<bool>[] ways =
            [
                () => PrintWindow(server.Handle, canvas, PwClientOnly | PwRenderFullContent),
                () => PrintWindow(server.Handle, canvas, PwClientOnly),
                () => CopySurface(server, canvas, width, height),
            ];
            foreach (var draw in bitmap == 0 ? [] : ways)
            {
                var drawn = draw();
                GdiFlush();
                var image = new ReadOnlySpan<uint>(pixels, width * height);
                if (drawn && image.ContainsAnyExcept(0u, ~ColourBits))
                {
                    return new(area.Width, area.Height, RgbOf(image, width, area));
                }
            }

            return null;
        }
        finally
        {
            DeleteDC(canvas);
            DeleteObject(bitmap);
        }
    }

    /// <summary>Gives the bounds that the window really took. Null for a background tab, which has no window on show.</summary>
    public static Area? Resize(HtmlTarget target, int width, int height)
    {
        if (HtmlWindows.Find(target) is not { Visible: true, Root: { Responds: true } top })
        {
            return null;
        }

        // Asynchronous, so that a window which hangs now cannot hold us.
        if (IsIconic(top.Handle) || IsZoomed(top.Handle))
        {
            ShowWindowAsync(top.Handle, SwShowNoActivate);
            SpinWait.SpinUntil(() => !IsIconic(top.Handle) && !IsZoomed(top.Handle), 1000);
        }

        SetWindowPos(top.Handle, 0, 0, 0, width, height, SwpNoMove | SwpNoZOrder | SwpNoActivate | SwpAsyncWindowPos);
        SpinWait.SpinUntil(() => BoundsOf(top) is var now && (now.Width, now.Height) == (width, height), 1000);
        return BoundsOf(top);
    }

    private static Area BoundsOf(Window window)
    {
        GetWindowRect(window.Handle, out var edges);
        return new(edges.Left, edges.Top, edges.Right - edges.Left, edges.Bottom - edges.Top);
    }

    private static Area Within(Area area, int width, int height)
    {
        var (x, y) = (Math.Max(area.X, 0), Math.Max(area.Y, 0));
        return new(x, y, Math.Min(area.X + area.Width, width) - x, Math.Min(area.Y + area.Height, height) - y);
    }

    /// <summary>The window's own surface, and not the screen, which may show another program over it.</summary>
    private static bool CopySurface(Window window, nint canvas, int width, int height)
    {
        var surface = GetDC(window.Handle);
        var copied = surface != 0 && BitBlt(canvas, 0, 0, width, height, surface, 0, 0, SrcCopy);
        ReleaseDC(window.Handle, surface);
        return copied;
    }

    /// <summary>Three bytes a pixel, without the alpha, which GDI leaves undefined.</summary>
    private static byte[] RgbOf(ReadOnlySpan<uint> image, int stride, Area area)
    {
        var rgb = new byte[3 * area.Width * area.Height];
        var at = 0;
        for (var y = area.Y; y < area.Y + area.Height; y++)
        {
            foreach (var pixel in image.Slice((y * stride) + area.X, area.Width))
            {
                (rgb[at++], rgb[at++], rgb[at++]) = ((byte)(pixel >> 16), (byte)(pixel >> 8), (byte)pixel);
            }
        }

        return rgb;
    }
}
