import { dirname } from 'node:path';
import type { FileFault, ValueFault } from '../policy/secrets/sources.ts';
import type { Sentences } from './voice.ts';

type Texts<Name extends string> = Record<Name, string>;

const MAX_LISTED_SECRETS = 30;

const PATH_FAULTS = {
  lineBreak: 'holds a line break',
  relative: 'is relative',
  missing: 'does not exist',
  lineBreakInTarget: 'leads to a name with a line break',
  notFile: 'is not a file',
};

const URL_FAULTS = {
  credentials: 'must not hold a user name or password',
  scheme: 'must start with http:// or https://',
  control: 'holds a control character',
  host: 'has no valid host',
};

function quoted(text: string, length: number): string {
  return JSON.stringify(text.slice(0, length));
}

function secretsFileFault(fault: FileFault): string {
  if (fault.kind === 'line') return `There is no NAME=value on line ${fault.line} of ${fault.path}.`;
  if (fault.kind === 'size') return `${fault.path} is not a file of at most 1 MB.`;
  return `${fault.path} could not be read (${fault.code}).`;
}

export const policy = {
  // Files
  mayUpload: ({ file, site }: Texts<'file' | 'site'>) => `Upload ${file} to ${site}?`,
  mayLoadCookies: ({ file }: Texts<'file'>) => `Load the cookies in ${file} into the browser?`,
  mayRunFlowWith: ({ file }: Texts<'file'>) => `Use ${file} to run a flow?`,
  fileOnShare: ({ path }: Texts<'path'>) =>
    `${quoted(path, 300)} is on a network share. Copy it here, or name its folder with --files-from.`,
  pathUnusable: ({ path, fault }: { path: string; fault: keyof typeof PATH_FAULTS }) =>
    `path ${quoted(path, 300)} ${PATH_FAULTS[fault]}. Give the absolute path of an existing file.`,
  fileHidden: ({ file, use }: Texts<'file' | 'use'>) =>
    `${file} is hidden, or in a hidden folder, and is never ${use}. Copy it to a folder that --files-from allows.`,
  fileOutsideFolders({ file, folders, declined }: { file: string; folders: string[]; declined: boolean }) {
    const why = declined ? 'The person did not allow it.' : `Files may come from: ${folders.join(', ')}.`;
    return `${file} is outside the allowed folders. ${why} Move it, or start the server with --files-from ${dirname(file)}.`;
  },
  fileIsSavedState: ({ file }: Texts<'file'>) =>
    `${file} is saved state, which may hold logins, and is never uploaded.`,
  fileHoldsSecrets: ({ file }: Texts<'file'>) => `${file} holds secrets, and is never uploaded.`,
  outputOutsideFolder: ({ name, folder }: Texts<'name' | 'folder'>) =>
    `${JSON.stringify(name)} is outside the output folder, ${folder}. Give a plain file name, or change --output-dir.`,
  outputExists: ({ path }: Texts<'path'>) => `${path} could not be written: it exists already. Give another name.`,
  outputNotWritten: ({ path, cause }: Texts<'path' | 'cause'>) =>
    `${path} could not be written: ${cause}. Give another name.`,

  // Addresses
  originNotAllowed: ({ origin, allowed }: { origin: string; allowed: string[] }) =>
    `${origin} is outside --allow-origin. Go to a page of: ${allowed.join(', ')}.`,
  urlUnusable: ({ url, fault }: { url: string | null; fault: keyof typeof URL_FAULTS }) =>
    `url ${url === null ? '' : `${quoted(url, 200)} `}${URL_FAULTS[fault]}. Give one such as http://host/path.`,

  // Secrets
  secretSiteUnknown: ({ variable }: Texts<'variable'>) =>
    `It is not known which site would get $${variable} here. Ask the person to type it, or to allow it everywhere with ${variable}_ORIGIN=*.`,
  secretForOtherSite({
    variable,
    origin,
    home,
  }: Texts<'variable' | 'origin'> & { home: string[] | Texts<'first' | 'file'> }) {
    const sites = 'first' in home ? `${home.first}, where it is used first` : home.join(', ');
    const otherWay = 'first' in home ? `, or by deleting its line in ${home.file}` : '';
    return `$${variable} is only for ${sites}, and this would give it to ${origin}. Only the person can change that, with ${variable}_ORIGIN${otherWay}.`;
  },
  secretOriginsUnusable({
    variable,
    file,
    fault,
  }: Texts<'variable' | 'file'> & { fault: { line: number } | { said: string } }) {
    const why = 'line' in fault ? `line ${fault.line} is damaged, or of a later version` : fault.said;
    return `The site of $${variable} is kept in ${file}, which cannot be used: ${why}. The person can mend that, or set ${variable}_ORIGIN.`;
  },
  secretUnusable({ variable, fault }: { variable: string; fault: ValueFault }) {
    if (fault === 'empty') return `$${variable} is empty.`;
    if (fault === 'origin')
      return `$${variable} has an invalid ${variable}_ORIGIN. Give one such as http://erp.example:8080.`;
    const place = `line ${fault.line} of ${fault.path}`;
    return fault.kind === 'encoding'
      ? `$${variable} is not UTF-8 on ${place}. Save the file as UTF-8.`
      : `$${variable} has an open quotation mark or a # after a space on ${place}. Put the value in quotes.`;
  },
  secretsFileFault: ({ fault }: { fault: FileFault }) => secretsFileFault(fault),
  secretNotSet: (facts: { variable: string; names: string[]; faults: FileFault[]; file: string }) =>
    [
      `$${facts.variable.slice(0, 100)} is not set.`,
      ...(facts.names.length > 0 ? [`The secrets are: ${facts.names.slice(0, MAX_LISTED_SECRETS).join(', ')}.`] : []),
      ...facts.faults.map(secretsFileFault),
      `The person can add it to ${facts.file}. If no secret is meant, double the $ to type it as it is.`,
    ].join(' '),
} satisfies Sentences;
