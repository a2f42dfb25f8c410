import type { Sentences } from './voice.ts';

export const policy = {
  mayUpload: ({ file, site }: { file: string; site: string }) => `Upload ${file} to ${site}?`,
  mayLoadCookies: ({ file }: { file: string }) => `Load the cookies in ${file} into the browser?`,
  mayRunFlowWith: ({ file }: { file: string }) => `Use ${file} to run a flow?`,
} satisfies Sentences;
