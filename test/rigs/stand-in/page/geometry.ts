import type { Context } from './events.ts';

/** Adds Trident's rectangles, hit test and display scale to a mask. A range is [from, below). */
export function legacyGeometry({ win, mask, hostile }: Context) {
  const { Error, Range, getComputedStyle } = win;
  const [element, html] = [win.Element.prototype, win.HTMLElement.prototype];
  const [ALL, BELOW_8] = [12, 8].map((below) => [0, below]) as any;
  const { native } = mask;
  const isConnected = native(win.Node.prototype, 'isConnected');
  const pixelRatio = native(win, 'devicePixelRatio');

  // The worse reading of modes 5 and 7: rectangles are in the screen's pixels, and only they show the scale.
  const inScreenPixels = () => hostile && mask.mode < 8;
  const stretch = () => (inScreenPixels() ? pixelRatio(win) : 1);
  mask.getter(win.Screen.prototype, 'logicalXDPI', ALL, () => 96);
  mask.getter(win.Screen.prototype, 'deviceXDPI', ALL, () => (inScreenPixels() ? 96 : 96 * pixelRatio(win)));

  // Below mode 8 the window's 2 px border counts: it is the root's in mode 7 and the body's in mode 5.
  const border = () => (mask.mode < 8 ? 2 : 0);
  function rectangle({ left, top, right, bottom, width, height }: any) {
    const shown = (pixels: number) => (pixels + border()) * stretch();
    const edges = { left: shown(left), top: shown(top), right: shown(right), bottom: shown(bottom) };
    return mask.mode < 9 ? edges : { ...edges, width, height };
  }
  mask.wrap(element, 'getBoundingClientRect', ALL, (call, _args, self) => {
    if (isConnected(self)) return rectangle(call());
    const error = new Error('Unspecified error.');
    error.number = -2147467259;
    throw error;
  });

  /** The worse reading of modes 5 and 7: a block has a rectangle for each line of its text. */
  function linesOf(self: any) {
    if (!hostile || mask.mode >= 8 || getComputedStyle(self).display !== 'block') return [];
    const range = new Range();
    range.selectNodeContents(self);
    return range.getClientRects();
  }
  mask.wrap(element, 'getClientRects', ALL, (call, _args, self) => {
    const list: any = { length: 0 };
    const lines = linesOf(self);
    for (const each of lines.length ? lines : call()) list[list.length++] = rectangle(each);
    return list;
  });

  // No source says which pixels the hit test takes then, so each mode takes one of the two readings.
  mask.wrap(win.Document.prototype, 'elementFromPoint', BELOW_8, (call, [x, y]) => {
    const unit = mask.mode === 7 ? stretch() : 1;
    return call([x / unit - border(), y / unit - border()]);
  });
  for (const key of ['clientLeft', 'clientTop']) {
    const read = native(element, key);
    mask.getter(element, key, BELOW_8, (self) =>
      self === win.document[mask.mode === 5 ? 'body' : 'documentElement'] ? border() : read(self),
    );
  }
  // In mode 8 a part of a table that is itself hidden keeps a size.
  for (const key of ['offsetWidth', 'offsetHeight']) {
    const read = native(html, key);
    const isHiddenPart = (self: any) => /^T[RDH]$/.test(self.nodeName) && getComputedStyle(self).display === 'none';
    mask.getter(html, key, [8, 9], (self) => read(self) || (isHiddenPart(self) ? 20 : 0));
  }
  // There is no options form: an object is just a true value. Nor is there smooth scrolling, whatever the style says.
  mask.wrap(element, 'scrollIntoView', ALL, (call, [toTop = true]) =>
    call([{ block: toTop ? 'start' : 'end', behavior: 'instant' }]),
  );
}
