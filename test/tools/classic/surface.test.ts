import { describe, expect, test } from 'vitest';
import { json, scratch, serverForTest } from '../../support/server.ts';
import { classicServer, text } from './classic.ts';

const classic = classicServer({ started: false });
const { call, refusal } = classic;

// `name:type` is required, `name:type?` defaults to null, and `name:type=value` has that default.
const TOOLS = {
  environment_check: '',
  browser_start: 'url:string',
  browser_navigate: 'url:string',
  browser_snapshot:
    'include_values:boolean=false root_ref:string? offset:integer=0 limit:integer=200 text_offset:integer=0 text_limit:integer=12000',
  browser_screenshot: '',
  browser_find: 'query:string by:string=text offset:integer=0 limit:integer=50',
  browser_element_screenshot: 'ref:string',
  browser_sessions: '',
  browser_cleanup_session: 'session_id:string dry_run:boolean=true',
  browser_click: 'ref:string mode:string=native action:string=click',
  browser_fill: 'ref:string value:string mode:string=native',
  browser_choose_file: 'ref:string path:string',
  browser_select: 'ref:string label:string mode:string=native',
  browser_read_table: 'ref:string',
  browser_prepare_legacy_row: 'ref:string attributes:array',
  browser_frame: 'ref:string? parent:boolean=false',
  browser_fill_many: 'fields:array mode:string=native',
  browser_inspect_element: 'ref:string',
  browser_open_page: 'url:string',
  browser_close_window: '',
  browser_windows: 'include_details:boolean=false',
  browser_switch_window: 'handle:string',
  browser_wait_text: 'text:string seconds:integer=10 gone:boolean=false',
  browser_wait_ready: 'seconds:integer=10 stable_seconds:number=1 include_frames:boolean=true',
  browser_press_key: 'ref:string key:string modifiers:array?',
  browser_hover: 'ref:string',
  browser_scroll: 'direction:string=down pixels:integer=600 ref:string?',
  browser_history: 'direction:string',
  browser_resize: 'width:integer height:integer',
  browser_status: '',
  browser_alert: 'action:string=read',
  browser_close: '',
};

const listed = async () => (await classic.caller.client.listTools()).tools;

describe('the tool list', () => {
  test('names the server, gives instructions, and offers only tools', () => {
    const { client } = classic.caller;
    expect(client.getServerVersion()?.name).toBe('ie-mode-mcp');
    expect(client.getInstructions()).toMatch(/snapshot/);
    expect(client.getServerCapabilities()).not.toHaveProperty('resources');
    expect(client.getServerCapabilities()).not.toHaveProperty('prompts');
  });

  test('has the 32 tools in order, with no output schema and no union', async () => {
    const tools = await listed();
    expect(tools.map(({ name }) => name)).toEqual(Object.keys(TOOLS));
    expect(tools.filter((tool) => 'outputSchema' in tool)).toEqual([]);
    expect(JSON.stringify(tools)).not.toMatch(/"(anyOf|oneOf|\$ref|\$schema)"|"type":\[/);
  });

  test.each(Object.entries(TOOLS))('%s has its arguments and defaults', async (tool, expected) => {
    const { properties = {}, required = [] } = (await listed()).find(({ name }) => name === tool)!.inputSchema;
    const signature = Object.entries<any>(properties).map(([name, { type, default: usual }]) => {
      return `${name}:${type}${required.includes(name) ? '' : usual == null ? '?' : `=${usual}`}`;
    });
    expect(signature.join(' ')).toBe(expected);
  });

  test('mentions no tool that is not on offer', async () => {
    const words = JSON.stringify([await listed(), classic.caller.client.getInstructions()]);
    expect(words.match(/\bbrowser_[a-z_]+/g)!.filter((name) => !(name in TOOLS))).toEqual([]);
  });
});

describe('results', () => {
  test('a success is one text block of JSON, indented by 2', async () => {
    expect(await classic.caller.client.callTool({ name: 'browser_close' })).toEqual({
      content: [{ type: 'text', text: '{\n  "closed": true\n}' }],
    });
  });

  test('a failure is one text block, with no code', async () => {
    const result: any = await classic.caller.client.callTool({ name: 'browser_snapshot' });
    expect(result).toEqual({ isError: true, content: [{ type: 'text', text }] });
    expect(result.content[0].text).not.toContain('NO_SESSION');
  });

  test.each(['browser_fly', 'browser_regions'])(
    'the unknown tool %s is a failure, not a protocol error',
    async (name) => {
      expect(await classic.caller.attempt(name)).toMatchObject({ isError: true, text: expect.stringContaining(name) });
    },
  );
});

describe('arguments', () => {
  const ref = 'r2e1';
  const field = (n: number) => ({ ref: `r2e${n + 1}`, value: '' });
  const many = <T>(length: number, make: (n: number) => T) => Array.from({ length }, (_, n) => make(n));
  // Tool, other arguments, the argument under test, values that are refused, values that are accepted.
  const RULES: [string, object, string, unknown[], unknown[]][] = [
    ['browser_snapshot', {}, 'offset', [-1, 100_001, 1.5, 'five'], [0, 100_000, '5']],
    ['browser_snapshot', {}, 'limit', [0, 201], [1, 200]],
    ['browser_snapshot', {}, 'text_offset', [-1, 1_000_001], [0, 1_000_000]],
    ['browser_snapshot', {}, 'text_limit', [0, 32_001], [1, 32_000]],
    ['browser_snapshot', {}, 'root_ref', [123], [null, 'null']],
    ['browser_snapshot', {}, 'colour', [], ['ignored']],
    ['browser_find', {}, 'query', [undefined, '', ' \t', 'x'.repeat(301), 123], ['x'.repeat(300), '😀'.repeat(300)]],
    ['browser_find', { query: 'x' }, 'by', ['css', 'ID'], ['text', 'id', 'name', 'tag']],
    ['browser_find', { query: 'x' }, 'offset', [-1, 100_001], [100_000]],
    ['browser_find', { query: 'x' }, 'limit', [0, 201], [1, 200]],
    ['browser_click', { ref }, 'mode', ['auto'], ['native', 'dom']],
    ['browser_click', { ref }, 'action', ['middle'], ['click', 'double', 'right']],
    ['browser_fill', { ref }, 'value', [undefined, 123], ['']],
    [
      'browser_fill_many',
      {},
      'fields',
      [[], many(51, field), [{ ref }]],
      [many(50, field), JSON.stringify([field(0)])],
    ],
    [
      'browser_prepare_legacy_row',
      { ref },
      'attributes',
      [[], many(17, (n) => `_a${n}`), ['_a', '_a'], ['a'], ['_1'], ['_a_b'], ['_a\n'], ['__proto__']],
      [many(16, (n) => `_a${n}`), '["_Key1"]'],
    ],
    ['browser_wait_text', {}, 'text', [''], [' ']],
    ['browser_wait_text', { text: 'x' }, 'seconds', [0, 31, 1.5], [1, 30]],
    ['browser_wait_ready', {}, 'seconds', [0, 31], [1, 30]],
    ['browser_wait_ready', {}, 'stable_seconds', [0.24, 31], [0.25, 10, '0.5']],
    [
      'browser_press_key',
      { ref },
      'key',
      ['', 'enter', 'F5', 'ab', '\n', '\ue000', '\uf8ff'],
      [
        ...'ENTER TAB ESCAPE BACKSPACE DELETE SPACE HOME END PAGE_UP PAGE_DOWN a 中 😀'.split(' '),
        ...'ARROW_UP ARROW_DOWN ARROW_LEFT ARROW_RIGHT'.split(' '),
      ],
    ],
    [
      'browser_press_key',
      { ref, key: 'a' },
      'modifiers',
      [['META'], ['shift'], ['ALT', 'ALT']],
      [null, 'null', [], ['CONTROL', 'ALT', 'SHIFT'], '["SHIFT"]'],
    ],
    ['browser_scroll', {}, 'direction', ['sideways'], ['up', 'down', 'left', 'right', 'top', 'bottom']],
    ['browser_scroll', { direction: 'top' }, 'pixels', [0, 10_001], [1, 10_000]],
    ['browser_history', {}, 'direction', [undefined, 'reload'], ['back', 'forward']],
    ['browser_resize', { height: 600 }, 'width', [319, 3841], [320, 3840]],
    ['browser_resize', { width: 800 }, 'height', [199, 2161], [200, 2160]],
    ['browser_alert', {}, 'action', ['close'], ['read', 'accept', 'dismiss']],
  ];

  // With no session, arguments that are accepted get as far as the missing session.
  test.each(RULES)('%s %j checks %s', async (tool, others, name, refused, accepted) => {
    for (const value of refused) {
      const reason = await refusal(tool, { ...others, [name]: value });
      expect.soft(reason, JSON.stringify(value)).toContain(name);
      expect.soft(reason, JSON.stringify(value)).not.toContain('browser_start');
    }
    for (const value of accepted) {
      expect.soft(await refusal(tool, { ...others, [name]: value }), JSON.stringify(value)).toContain('browser_start');
    }
  });

  test('null is refused where the argument is not nullable', async () => {
    expect(await refusal('browser_snapshot', { offset: null })).toContain('offset');
  });

  test.each(['browser_start', 'browser_navigate', 'browser_open_page'])('%s applies the URL rule', async (tool) => {
    const host = classic.site.origin.replace('http://', '');
    const withUser = [`http://user@${host}/`, `http://user:secret@${host}/`];
    for (const url of ['', host, 'about:blank', 'javascript:void 0', `ftp://${host}/`, 'http://', ...withUser]) {
      const reason = await refusal(tool, { url });
      expect.soft(reason, url).toMatch(/url/i);
      expect.soft(reason).not.toContain('secret');
    }
    expect(classic.site.requests).toEqual([]);
  });
});

describe('with no session', () => {
  test.each(['browser_screenshot', 'browser_frame', 'browser_windows', 'browser_close_window'])(
    '%s names browser_start',
    async (tool) => expect(await refusal(tool)).toContain('browser_start'),
  );

  test('the status is not_started', async () => {
    expect(await call('browser_status')).toEqual({
      session_exists: false,
      state: 'not_started',
      managed_session_id: null,
    });
  });

  test.each(['nonsense', '0F8FAD5B-D9CB-469F-A165-70867728950E', '0f8fad5b-d9cb-469f-a165-70867728950e'])(
    'cleaning up %s is refused',
    async (session_id) => expect(await refusal('browser_cleanup_session', { session_id })).toMatch(/\w/),
  );
});

describe.skipIf(process.platform === 'win32')('off Windows', () => {
  test('there is no session registry', async () => {
    expect(await call('browser_sessions')).toEqual({ sessions: [], supported: false });
  });

  test('environment_check has its six keys', async () => {
    expect(await call('environment_check')).toEqual({
      platform: process.platform === 'darwin' ? 'Darwin' : 'Linux',
      edge_path: null,
      driver_path: null,
      driver_resolution: text,
      desktop: { state: 'unknown', reason: text },
      requirements: [text, text, text, text],
    });
  });

  test.each([
    ['a file', process.execPath, process.execPath],
    ['a folder', scratch(), null],
  ])('the driver path is reported unchecked, beside an Edge path that is %s', async (_, given, edge_path) => {
    const driver_path = '/no such folder/IEDriverServer.exe';
    const env = { IE_MODE_ENGINE: 'ie', IE_MODE_DRIVER_PATH: driver_path, IE_MODE_EDGE_PATH: given };
    const caller = await serverForTest(['--compat'], { env });
    expect(await json(caller, 'environment_check')).toMatchObject({ driver_path, edge_path });
  });

  test('a relative driver path is reported as given', async () => {
    const env = { IE_MODE_ENGINE: 'ie', IE_MODE_DRIVER_PATH: 'IEDriverServer.exe' };
    const caller = await serverForTest(['--compat'], { env });
    expect(await json(caller, 'environment_check')).toMatchObject({ driver_path: 'IEDriverServer.exe' });
  });

  test('the IE engine does not start', async () => {
    const caller = await serverForTest(['--compat', '--engine', 'ie']);
    const { text } = await caller.attempt('browser_start', { url: classic.site.page('') });
    expect(text).toMatch(/^Error executing tool browser_start: .*Windows/);
  });
});
