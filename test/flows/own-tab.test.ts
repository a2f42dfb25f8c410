// A flow in the person's own tab: the real row start and window rules, over a written-out browser.
import { expect, test } from 'vitest';
import { Deadline } from '../../src/common/deadline.ts';
import { Failure } from '../../src/common/errors.ts';
import { tabAddressesOf } from '../../src/flows/playing/given-tab.ts';
import { FlowPages } from '../../src/flows/playing/pages.ts';
import { RowStart } from '../../src/flows/playing/row-start.ts';
import { worded } from '../support/worded.ts';

const VALUES = { cells: {}, examples: {}, folder: '.' };
const click = (name: string) => ({ do: 'click', target: { role: 'button', name } });
const FLOW: any = {
  name: 'order',
  parameters: {},
  once: [
    { do: 'start', url: 'http://erp/oa/login.jsp' },
    { do: 'state', name: 'erp' },
    { do: 'fill', target: { role: 'textbox', name: 'User' }, value: 'ann' },
    { do: 'fill', target: { role: 'password', name: 'Password' }, value: '$IE_MODE_SECRET_PASSWORD' },
    click('OK'),
    click('Sales'),
  ],
  each_row: [click('New order')],
};

/** `pages` has the controls that each address or button leads to. The browser has no secret. */
function desk(open: string[], pages: Record<string, string[]> = {}, { presumed = '', attaches = false } = {}) {
  const done: string[] = [];
  const state = { showing: pages['now'] ?? [], isGone: false };
  const windows = {
    byAge: [...open],
    current: open[0],
    async refresh() {
      if (state.isGone) throw new Failure('NO_SESSION', { is: 'attachedTabClosed' });
      windows.byAge = [...open];
    },
  };
  const browser = {
    windows,
    engine: { reach: { attached: true, isPresumed: (handle: string) => handle === presumed } },
    views: { selectFrame() {} },
    flows: { isSpoiled: false, noteSpoiled() {} },
    entered: { forget() {} },
    typedField: { current: null },
    lastView() {},
  };
  const session: any = {
    browser: attaches ? null : browser,
    settings: { timeoutMs: 5000 },
    secrets: {
      asShown() {
        throw new Failure('INVALID_ARGUMENT', { is: 'text', text: 'IE_MODE_SECRET_PASSWORD is not set.' });
      },
    },
    requireBrowser: () => browser,
    withDesktop: (_: unknown, work: () => unknown) => work(),
    tab: () => ({ browser, limit: new Deadline(5000) }),
  };
  const { signal } = new AbortController();
  const flowPages = new FlowPages({ session, attaches, stop: signal, abort: signal } as any);
  const list = () => flowPages.closeWindowsBut(open);
  Object.assign(flowPages, {
    async run({ name, args: { url, target } }: any) {
      if (name === 'alert') return {};
      if (name === 'attach') session.browser = browser;
      done.push([name, url ?? target?.name].filter(Boolean).join(' '));
      state.showing = pages[url ?? target?.name] ?? state.showing;
      return {};
    },
    viewsOf: async () => (await list(), [{ top: { url: 'http://erp/oa/main.jsp' } }]),
    find: async ({ name }: any) => state.showing.includes(name) || undefined,
    locate: async () => ({ locators: [] }),
    lastState: () => ({ text: '' }),
  });
  return { flowPages, done, state, windows, list };
}

test.each([
  [{ row_page: 'http://erp/oa/orders/new.jsp?id=4' }, ['http://erp/oa/orders/new.jsp', 'http://erp/oa/']],
  [{}, ['http://erp/oa/login.jsp', 'http://erp/oa/']],
  [{ each_row: [{ do: 'navigate', url: 'http://crm/{{id}}' }] }, ['http://crm/', 'http://crm/']],
])('the tab is sought by the page where a row begins, and then by its first folder', (more, starts) => {
  expect(tabAddressesOf({ ...FLOW, ...more })).toEqual(starts);
});

test('a run that is to attach does so, and starts no browser', async () => {
  const { flowPages, done } = desk(['tab'], { now: ['New order'] }, { attaches: true });
  await new RowStart(flowPages, FLOW).reach(VALUES);
  expect(done).toEqual(['attach']);
});

test('a tab that is signed in needs no secret, no saved cookies and no login, and gets the steps after that', async () => {
  const { flowPages, done } = desk(['tab'], { 'http://erp/oa/login.jsp': ['OK', 'Sales'], Sales: ['New order'] });
  await new RowStart(flowPages, FLOW).reach(VALUES);
  expect(done).toEqual(['navigate http://erp/oa/login.jsp', 'click Sales']);
});

test('one that is signed out is told to sign in, before anything is typed', async () => {
  const { flowPages, done } = desk(['tab'], { 'http://erp/oa/login.jsp': ['User', 'Password', 'OK'] });
  await expect(worded(new RowStart(flowPages, FLOW).reach(VALUES))).rejects.toThrow(/not signed in.*SECRET_PASSWORD/);
  expect(done).toEqual(['navigate http://erp/oa/login.jsp']);
});

test('a tab that the person closes ends the run, and no other browser is started', async () => {
  const { flowPages, done, state } = desk(['tab']);
  state.isGone = true;
  await expect(worded(new RowStart(flowPages, FLOW).reach(VALUES))).rejects.toThrow(/attached tab has closed/);
  expect(done).toEqual([]);
});

test('only a window that the run is known to have opened is closed after a row', async () => {
  const open = ['tab'];
  const { flowPages, done, list } = desk(open, {}, { presumed: 'orphan' });
  open.push('opened by hand');
  await list();
  open.push('orphan');
  await flowPages.closeWindowsBut(['tab']);
  expect(done).toEqual([]);
  open.push('lookup');
  await flowPages.closeWindowsBut(['tab']);
  expect(done).toEqual(['close_window']);
});

test('a step neither closes nor navigates a window that was there before, and does not close the tab', async () => {
  const { flowPages, done, windows, list } = desk(['tab', 'theirs']);
  await list();
  await flowPages.perform({ do: 'close_window' });
  windows.current = 'theirs';
  await flowPages.perform({ do: 'close_window' });
  await expect(flowPages.perform({ do: 'navigate', url: 'http://erp/' })).rejects.toMatchObject({ code: 'POLICY' });
  expect(done).toEqual([]);
});

test.each([
  ['a window that was there before', ['tab', 'theirs'], true, 'theirs'],
  ['one that came before the run, unseen', ['tab'], false, 'mail'],
])('when the tab goes, %s is not loaded in its place', async (_, open, hasBegun, left) => {
  const { flowPages, done, list } = desk(open);
  if (hasBegun) await list();
  open.splice(0, open.length, left);
  await expect(flowPages.load('http://erp/')).rejects.toMatchObject({ code: 'NO_SESSION' });
  expect(done).toEqual([]);
});

test('the window that a login opens as it closes the tab takes its place', async () => {
  const open = ['tab'];
  const { flowPages, done, windows, list } = desk(open, {}, { presumed: 'application' });
  await list();
  open[0] = windows.current = 'application';
  await flowPages.load('http://erp/');
  expect(done).toEqual(['navigate http://erp/']);
});
