import { DriverError } from './errors.ts';

/** Every command that IEDriver has; `~` stands for `/session/<id>`. */
const ROUTES = {
  newSession: 'POST /session',
  quit: 'DELETE ~',
  getTimeouts: 'GET ~/timeouts',
  setTimeouts: 'POST ~/timeouts',
  navigate: 'POST ~/url',
  getUrl: 'GET ~/url',
  getTitle: 'GET ~/title',
  getSource: 'GET ~/source',
  back: 'POST ~/back',
  forward: 'POST ~/forward',
  refresh: 'POST ~/refresh',
  getWindow: 'GET ~/window',
  getWindows: 'GET ~/window/handles',
  switchWindow: 'POST ~/window',
  closeWindow: 'DELETE ~/window',
  newWindow: 'POST ~/window/new',
  getRect: 'GET ~/window/rect',
  setRect: 'POST ~/window/rect',
  resize: 'POST ~/window/(?:maximize|minimize|fullscreen)',
  switchFrame: 'POST ~/frame',
  parentFrame: 'POST ~/frame/parent',
  execute: 'POST ~/execute/sync',
  executeAsync: 'POST ~/execute/async',
  activeElement: 'GET ~/element/active',
  find: 'POST ~(?:/element/@)?/elements?',
  readElement: 'GET ~/element/@/(?:selected|enabled|displayed|text|name|rect|(?:attribute|property|css)/[^/]+)',
  click: 'POST ~/element/@/click',
  clear: 'POST ~/element/@/clear',
  keys: 'POST ~/element/@/value',
  elementScreenshot: 'GET ~/element/@/screenshot',
  actions: 'POST ~/actions',
  releaseActions: 'DELETE ~/actions',
  getAlertText: 'GET ~/alert/text',
  setAlertText: 'POST ~/alert/text',
  acceptAlert: 'POST ~/alert/accept',
  dismissAlert: 'POST ~/alert/dismiss',
  screenshot: 'GET ~/screenshot',
  cookies: '(?:GET|POST|DELETE) ~/cookie(?:/[^/]+)?',
};

export type CommandName = keyof typeof ROUTES;

export interface Command {
  name: CommandName | 'unknown';
  method: string;
  path: string;
  body: any;
}

const TABLE = Object.entries(ROUTES).map(([name, route]) => {
  const [method, path] = route.replace('~', '/session/[^/]+').replace('@', '[^/]+').split(' ');
  return { name: name as CommandName, method: new RegExp(`^${method}$`), path: new RegExp(`^${path}/?$`) };
});

export const nameOf = (method: string, path: string): Command['name'] =>
  TABLE.find((route) => route.method.test(method) && route.path.test(path))?.name ?? 'unknown';

export function unknownCommand({ method, path }: Command): DriverError {
  const error = TABLE.some((route) => route.path.test(path)) ? 'unknown method' : 'unknown command';
  return new DriverError(error, `Command not found: ${method} ${path}`);
}

export function partsOf({ path }: Command) {
  const [, sessionId = '', rest = ''] = /^\/session\/([^/]+)(.*)/.exec(path) ?? [];
  const [, element, tail = ''] = /^\/element\/([^/]+)(\/.+)/.exec(rest) ?? [];
  return { sessionId, rest, element, tail };
}
