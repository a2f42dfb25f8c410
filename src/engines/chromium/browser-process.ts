// Starts Chromium on a debugging pipe. Left to chromedriver, it would listen on a port that every user of the PC can reach.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { Deadline } from '../../common/deadline.ts';
import { causeOf, Failure } from '../../common/errors.ts';
import { writeAtomically } from '../../common/files.ts';
import { isLoopback, type Settings } from '../../common/settings.ts';
import { Program } from '../program.ts';
import { DevTools } from './devtools.ts';

const QUIET = [
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  // A page restored from the back-forward cache would bring back refs that have ended.
  // The address bar's lists are pages that load at each start, even with no window, and double its cost.
  '--disable-features=BackForwardCache,Translate,OptimizationHints,AutofillServerCommunication,WebUIOmniboxPopup,WebUIOmniboxAimPopup',
];

// A headless browser still animates its own tabs and buttons, which nobody sees. A page's animations are not touched.
const HEADLESS = ['--headless', '--disable-gpu', '--animation-duration-scale=0'];

/** What chromedriver 156 gives a browser that it starts itself, and counts on. */
const DRIVEN = [
  '--allow-pre-commit-input',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-client-side-phishing-detection',
  '--disable-default-apps',
  '--disable-features=IgnoreDuplicateNavs,Prewarm',
  '--disable-hang-monitor',
  '--disable-popup-blocking',
  '--disable-prompt-on-repost',
  '--enable-automation',
  '--no-default-browser-check',
  '--no-service-autorun',
  '--password-store=basic',
  '--test-type=webdriver',
  '--use-mock-keychain',
];

/** On Windows a browser may start itself anew, under a compatibility layer or when elevated, and would lose the pipe. */
const SAME_PROCESS = ['--edge-skip-compat-layer-relaunch', '--disable-features=AutoDeElevate'];

export const PREFERENCES = {
  // The offer to save a password swallows input while every click still succeeds.
  credentials_enable_service: false,
  'profile.password_manager_leak_detection': false,
  'autofill.profile_enabled': false,
  // Each of these sends addresses or typed text to the browser's maker.
  'alternate_error_pages.enabled': false,
  'safebrowsing.enabled': false,
  'search.suggest_enabled': false,
};

export function browserArguments(settings: Settings): string[] {
  const onThisMachine = !settings.webdriverUrl || isLoopback(settings.webdriverUrl);
  const hasDisplay = process.platform !== 'linux' || process.env['DISPLAY'] || process.env['WAYLAND_DISPLAY'];
  return [
    ...QUIET,
    '--window-size=1280,900',
    ...(settings.headless || (onThisMachine && !hasDisplay) ? HEADLESS : []),
    // Chromium refuses to run as root with its sandbox on.
    ...(onThisMachine && process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ...(settings.profile ? [`--user-data-dir=${settings.profile}`] : []),
    // As chromedriver reads them. The browser would take a word without dashes for an address.
    ...settings.browserArgs.map((argument) => argument.replace(/^-*/, '--')),
  ];
}

function valuesOf(args: string[], name: string): string[] {
  return args.filter((argument) => argument.startsWith(`${name}=`)).map((argument) => argument.slice(name.length + 1));
}

/** Keeps the rest of a lasting profile's preferences. A file that cannot be read is left as it is. */
async function setPreferences(profile: string, wanted: Record<string, unknown>): Promise<void> {
  type Tree = Record<string, unknown>;
  const path = join(profile, 'Default', 'Preferences');
  const all = await readFile(path, 'utf8')
    .then((text) => JSON.parse(text) as Tree)
    .catch((error: NodeJS.ErrnoException): Tree => {
      if (error.code === 'ENOENT') return {};
      throw new Failure('PROCESS_NOT_READY', { is: 'unreadablePreferences', path, cause: causeOf(error) });
    });
  for (const [name, value] of Object.entries(wanted)) {
    const parts = name.split('.');
    const last = parts.pop()!;
    parts.reduce((tree, part) => (tree[part] ??= {}) as Tree, all)[last] = value;
  }
  await writeAtomically(path, JSON.stringify(all));
}

export async function startBrowser(
  executable: string,
  settings: Settings,
  tempDir: string,
  deadline: Deadline,
): Promise<{ devtools: DevTools; stop(): Promise<void> }> {
  const ownProfile = join(tempDir, 'profile');
  const args = [`--user-data-dir=${ownProfile}`, ...DRIVEN, ...SAME_PROCESS, ...browserArguments(settings)];
  const profile = valuesOf(args, '--user-data-dir').at(-1)!;
  await setPreferences(profile, { ...PREFERENCES, 'download.default_directory': settings.outputDir });
  // Of a repeated argument, the browser reads only the last.
  args.push(`--disable-features=${valuesOf(args, '--disable-features').join()}`, '--remote-debugging-pipe', 'data:,');

  const program = new Program(executable, args, { environment: process.env, tempDir, hasPipes: true });
  const devtools = new DevTools(program.child.stdio[3] as Writable, program.child.stdio[4] as Readable);
  const started = await deadline.race(Promise.race([devtools.connect().then(() => true), program.exit]));
  if (started !== 'late' && started.value === true)
    return { devtools, stop: () => program.stop(() => devtools.post('Browser.close', {})) };

  const facts = { path: executable, exit: program.ending, hasProfile: profile !== ownProfile };
  await program.stop();
  deadline.throwIfCancelled();
  throw new Failure('PROCESS_NOT_READY', { is: 'browserEndedAtStart', ...facts, output: program.output.trim() });
}
