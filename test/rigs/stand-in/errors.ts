const STATUS: Record<string, number> = {
  'element click intercepted': 400,
  'element not interactable': 400,
  'invalid argument': 400,
  'invalid element state': 400,
  'invalid selector': 400,
  'invalid session id': 404,
  'no such alert': 404,
  'no such cookie': 404,
  'no such element': 404,
  'no such frame': 404,
  'no such window': 404,
  'stale element reference': 404,
  'unknown command': 404,
  'unknown method': 405,
};

/** A W3C WebDriver error, as the stand-in sends it or as chromedriver did. */
export class DriverError extends Error {
  constructor(
    readonly error: string,
    message: string,
    readonly data?: unknown,
  ) {
    super(message);
  }

  get status(): number {
    return STATUS[this.error] ?? 500;
  }
}

export const isError = (thrown: unknown, error: string) => thrown instanceof DriverError && thrown.error === error;
export const noBrowser = () => new DriverError('no such window', 'Unable to get browser');
export const staleElement = () => new DriverError('stale element reference', 'Element is no longer valid');
export const scriptFailed = () => new DriverError('javascript error', 'Error executing JavaScript');

export const LAUNCH_ERRORS = {
  protectedMode:
    'Protected Mode settings are not the same for all zones. ' +
    'Enable Protected Mode must be set to the same value (enabled or disabled) for all zones.',
  zoom: 'Browser zoom level was set to 125%. It should be set to 100%',
  attach: 'Could not find an Internet Explorer window belonging to the process with ID 4242 within 30000 milliseconds.',
  createProcess: 'CreateProcess() failed for edge with the following command: msedge.exe --ie-mode-force',
  document: 'Could not get document from window handle',
};

export const launchFailed = (text: string) =>
  new DriverError('session not created', `Unexpected error launching Internet Explorer. ${text}`);
