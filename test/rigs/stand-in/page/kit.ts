/** Installs `window.__standIn`, which runs scripts with the whole same-origin frame tree masked. */
export function installKit(win: any, settings: any, parts: any, install: unknown) {
  const { apply, defineProperty } = win.Reflect;
  const { stringify } = win.JSON;
  const mask = parts.createMask(win, settings);
  const values = parts.createValues(win, mask);
  const giveBack = parts.shieldChromedriver(win, showPageMask);
  const { MutationObserver } = win;
  const query = mask.native(win.Document.prototype, 'querySelector');
  const rectOf = mask.native(win.Element.prototype, 'getBoundingClientRect');
  const token = `${win.Math.random()}`;
  let known: { document: unknown; mode: number } | undefined;

  function mode(): number {
    const { document } = win;
    if (known?.document === document) return known!.mode;
    const content = query(document, 'meta[http-equiv="X-UA-Compatible" i]')?.content ?? '';
    const asked = /IE=(?:EmulateIE)?(\d+|edge)/i.exec(content)?.[1];
    let found = settings.mode;
    // IE=6 has no mode of its own.
    if (asked) found = +asked < 7 ? 5 : +asked < 11 ? +asked : 11;
    else if (document.URL === 'about:blank' && win.frameElement) {
      const outer = kitOf(win.parent)?.mode();
      if (outer) found = outer < 9 ? 5 : outer;
    }
    // A blank document can still be written to, and a loading one may not have come to its meta.
    if (document.readyState === 'complete' && document.URL !== 'about:blank') known = { document, mode: found };
    return found;
  }

  function showPageMask(shown: boolean) {
    if (!kit.masksPage || (shown && mask.isOn && mask.mode === mode())) return;
    if (mask.isOn) mask.off();
    if (shown && !kit.isLifted) mask.on(mode());
  }

  function kitOf(other: any) {
    try {
      if (!other.__standIn) other.eval(`(${install})()`);
      return other.__standIn;
    } catch {
      // Another origin.
    }
  }

  /** The kits of all same-origin windows in the frame tree, also those under a foreign frame. */
  function tree(): any[] {
    const kits = [];
    const windows = [win.top ?? win];
    for (const each of windows) {
      const kit = kitOf(each);
      if (kit) kits[kits.length] = kit;
      // A page may have a global called `length`; a foreign window throws past its last frame.
      for (let i = 0; kit ? each[i] : i < each.length; i++) windows[windows.length] = each[i];
    }
    return kits;
  }

  /** Runs `work` with all masks on, or only the pages' own. Then puts each back as it was, so that calls can nest. */
  function withMasks(all: boolean, work: () => unknown) {
    const changed = [];
    for (const { mask, mode, masksPage } of tree()) {
      const on = all || masksPage;
      if (mask.isOn !== on) changed[changed.length] = { mask, on, mode: mode() };
    }
    for (const each of changed) each.mask[each.on ? 'on' : 'off'](each.mode);
    try {
      return work();
    } finally {
      for (const each of changed) each.mask[each.on ? 'off' : 'on'](each.mode);
    }
  }

  const context = {
    win,
    mask,
    mode,
    hostile: !!settings.hostile,
    translatesMouse: !!settings.translatesMouse,
    masked: (fn: any, self: unknown, args: unknown[]) => withMasks(true, () => apply(fn, self, args)),
    asPage: (work: () => unknown) => withMasks(false, work),
  };
  parts.legacyDom(context);
  parts.legacyGeometry(context);
  parts.legacyEvents(context);
  if (settings.hostile) parts.hostileHabits(context);

  function run(script: any, readArguments: () => unknown[], { masked, woken, notIn }: any): string {
    giveBack();
    const top = win === win.top ? token : '';
    // chromedriver falls back to the top when its frame is removed; IEDriver keeps the dead frame.
    if (top && top === notIn) return 'failed';
    let asleep = false;
    for (const kit of tree()) if (kit.wake()) asleep = true;
    if (asleep && !woken) return 'asleep';
    let args, result;
    try {
      args = readArguments();
    } catch {
      return 'stale';
    }
    if (win.document.designMode === 'on') win.document.designMode = 'off';
    try {
      result = masked ? context.masked(script, win, args) : apply(script, win, args);
    } catch (error: any) {
      return `{"top":"${top}","thrown":${stringify(`${error?.message ?? error}`)}}`;
    }
    try {
      return `{"top":"${top}","value":${values.encode(result)}}`;
    } catch {
      return 'failed';
    }
  }

  let wokenDocument: unknown;
  const kit = {
    mask,
    mode,
    run,
    encode: values.encode,
    element: values.element,
    masksPage: false,
    /** Keeps the page's mask off between chromedriver's scripts too. */
    isLifted: false,

    /** A page that has already run has detected Chromium's features, and stays unmasked. */
    meetDocument() {
      const { document } = win;
      if (!settings.masksPages || (document.documentElement && document.URL !== 'about:blank')) return;
      // Chromium's renderer crashes now and then if a frame is masked before its first page is being parsed.
      if (document.URL === 'about:blank' && win.frameElement?.src) return;
      kit.masksPage = true;
      // The parser lets observers run before each script, by which time it has met the meta that sets the mode.
      const onChange = () => document.readyState === 'loading' && showPageMask(true);
      new MutationObserver(onChange).observe(document, { childList: true, subtree: true });
    },

    /** True, once for each document, if it has not had a user's gesture. */
    wake() {
      if (wokenDocument === win.document) return false;
      wokenDocument = win.document;
      return !win.navigator.userActivation.hasBeenActive;
    },

    isLoaded: (eager: boolean) => (eager ? /interactive|complete/ : /complete/).test(win.document.readyState),

    loaded(eager: boolean) {
      for (const each of tree()) if (!each.isLoaded(eager)) return false;
      return true;
    },

    target(guid: string) {
      const node = values.find(guid);
      if (!node) return null;
      const { left, top, right, bottom } = rectOf(node);
      const inView = right > 0 && bottom > 0 && left < win.innerWidth && top < win.innerHeight;
      const tag = node.localName;
      return { __proto__: null, node, inView, tag, type: tag === 'input' ? node.type : '', mode: mode() };
    },
  };
  defineProperty(win, '__standIn', { value: kit });
}
