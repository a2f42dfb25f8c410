import { DriverError } from './errors.ts';

const IE_OPTIONS = {
  'ie.edgechromium': false,
  'ie.edgepath': '',
  'ie.ignoreprocessmatch': false,
  initialBrowserUrl: '',
  browserAttachTimeout: 0,
  ignoreProtectedModeSettings: false,
  ignoreZoomSetting: false,
  nativeEvents: true,
  requireWindowFocus: false,
  enablePersistentHover: true,
  elementScrollBehavior: 0,
  'ie.fileUploadDialogTimeout': 3000,
  'ie.ensureCleanSession': false,
  'ie.browserCommandLineSwitches': '',
  'ie.forceCreateProcessApi': false,
  'ie.forceShellWindowsApi': false,
  'ie.usePerProcessProxy': false,
};

const PROMPT_BEHAVIOURS = ['accept', 'dismiss', 'accept and notify', 'dismiss and notify', 'ignore'];
const ofType = (type: string) => (value: unknown) => typeof value === type;
const STANDARD: Record<string, (value: any) => boolean> = {
  acceptInsecureCerts: ofType('boolean'),
  browserName: ofType('string'),
  browserVersion: ofType('string'),
  platformName: ofType('string'),
  pageLoadStrategy: (value) => ['none', 'eager', 'normal'].includes(value),
  proxy: ofType('object'),
  setWindowRect: ofType('boolean'),
  strictFileInteractability: ofType('boolean'),
  timeouts: ofType('object'),
  unhandledPromptBehavior: (value) => PROMPT_BEHAVIOURS.includes(value),
};

export interface Capabilities {
  pageLoadStrategy: string;
  unhandledPromptBehavior: string;
  timeouts: Record<string, number>;
  'se:ieOptions': typeof IE_OPTIONS;
}

/** The sets of capabilities that a New Session body offers, in order of preference. */
export function offered(body: any): Record<string, any>[] {
  if (!body?.capabilities || typeof body.capabilities !== 'object') {
    throw new DriverError('invalid argument', 'No property named capabilities found in new session request body.');
  }
  const { alwaysMatch, firstMatch } = body.capabilities;
  return (firstMatch?.length ? firstMatch : [{}]).map((first: object) => ({ ...alwaysMatch, ...first }));
}

function validate(offer: Record<string, any>): void {
  for (const [key, value] of Object.entries(offer)) {
    if (value === null || key.includes(':')) continue;
    const valid = STANDARD[key];
    if (!valid) throw new DriverError('invalid argument', `Invalid capabilities: unknown capability named ${key}`);
    if (!valid(value)) throw new DriverError('invalid argument', `Invalid capabilities: ${key} has an invalid value`);
  }
}

function mismatch(offer: Record<string, any>): string | undefined {
  const foreign = Object.keys(offer).find((key) => key.includes(':') && key !== 'se:ieOptions');
  if (foreign) return `${foreign} is an unknown extension capability for IE`;
  if ((offer.browserName ?? 'internet explorer') !== 'internet explorer') {
    return `browserName must be 'internet explorer', but was '${offer.browserName}'`;
  }
  if ((offer.platformName ?? 'windows') !== 'windows') {
    return `platformName must be 'windows', but was '${offer.platformName}'`;
  }
  if (offer.acceptInsecureCerts) return 'acceptInsecureCerts was true, but IE cannot bypass certificate errors';
}

/** The driver passes over a misspelt or wrong-typed option in silence, so each is noted as a violation. */
function ieOptions(given: object, violate: (text: string) => void): typeof IE_OPTIONS {
  const options: Record<string, unknown> = { ...IE_OPTIONS };
  for (const [key, value] of Object.entries(given)) {
    if (typeof value === typeof options[key]) options[key] = value;
    else violate(`se:ieOptions ignored: ${key} is ${key in options ? 'of the wrong type' : 'unknown'}`);
  }
  return options as typeof IE_OPTIONS;
}

export function negotiate(offers: Record<string, any>[], violate: (text: string) => void): Capabilities {
  offers.forEach(validate);
  const offer = offers.find((each) => !mismatch(each));
  if (!offer) {
    throw new DriverError(
      'session not created',
      `No matching capability sets found. ${offers.map(mismatch).join('; ')}`,
    );
  }
  const fixed = {
    browserName: 'internet explorer',
    browserVersion: '11',
    platformName: 'windows',
    setWindowRect: true,
  };
  return {
    ...fixed,
    pageLoadStrategy: offer.pageLoadStrategy ?? 'normal',
    unhandledPromptBehavior: offer.unhandledPromptBehavior ?? 'dismiss and notify',
    timeouts: { implicit: 0, pageLoad: 300_000, script: 30_000, ...offer.timeouts },
    'se:ieOptions': ieOptions(offer['se:ieOptions'] ?? {}, violate),
  };
}
