/**
 * What a page has in IE and lacks in Chromium. It travels as source text, and runs before each page's own scripts.
 *
 * Chromium cannot suspend a script and stay scriptable. So showModalDialog ends its onclick handler with an exception,
 * and when the dialog closes the handler is run again from its start and is given the results so far.
 */
export function addToPage(win: any, tell: (message: unknown) => void) {
  const preventDefault = win.Event.prototype.preventDefault;
  const setInterval = win.setInterval.bind(win);
  let handling: { element: any; results: unknown[]; used: number } | null = null;

  // In IE an opener that has closed is still there, and says that it has. Chromium makes it null.
  const { opener } = win;
  if (opener) win.opener = opener;

  function open(kind: string, url: string, given: unknown) {
    const dialog = win.open(url, `__${kind}_${win.Math.random()}`, 'width=600,height=400');
    // The first page of one origin takes over the blank window's globals.
    dialog.dialogArguments = given;
    return dialog;
  }

  win.showModelessDialog = (url: string, given: unknown) => open('modeless', url, given);
  win.showModalDialog = (url: string, given: unknown) => {
    const run = handling ?? { element: win.event.currentTarget, results: [], used: 0 };
    if (run.used < run.results.length) return run.results[run.used++];
    const dialog = open('modal', url, given);
    const timer = setInterval(() => {
      if (!dialog.closed) return;
      win.clearInterval(timer);
      handling = { element: run.element, results: [...run.results, dialog.returnValue], used: 0 };
      try {
        run.element.onclick();
      } finally {
        handling = null;
      }
    }, 10);
    throw new Error('Suspended by showModalDialog');
  };

  // Only the Browse button at the right end opens the picker, and old modes do not submit what a script has clicked.
  const onClick = (event: any) => {
    if (event.target.type !== 'file') return;
    preventDefault.call(event);
    if (event.isTrusted && event.clientX > event.target.getBoundingClientRect().right - 70) tell(event.target);
  };
  win.addEventListener('click', onClick, true);

  if (win !== win.top) return;
  win.addEventListener('DOMContentLoaded', () => {
    let names = '';
    for (const object of win.document.querySelectorAll('object[classid]')) names += ` ${object.name}`;
    tell(names);
  });
}
