// Answers the file picker that a click opens, in the picker's place.
import { type Engine, EngineFailure, type FileRequest } from '../engine.ts';
import type { DevTools } from './devtools.ts';

const INTERCEPT = 'Page.setInterceptFileChooserDialog';

/** A picker is held back only while files are on offer, so that a person at the browser still gets theirs. */
export function fileChoosers(devtools: DevTools): Engine['holdFileChooser'] {
  let request: FileRequest | undefined;
  devtools.on<{ mode: string; backendNodeId?: number }>(
    'Page.fileChooserOpened',
    ({ mode, backendNodeId }, session) => {
      request ??= {
        takesSeveral: mode === 'selectMultiple',
        async give(files, deadline) {
          const { error } = await devtools.ask('DOM.setFileInputFiles', { files, backendNodeId }, deadline, session);
          if (error) throw new EngineFailure('other', { is: 'driverFailed', said: error.message }, true);
        },
      };
    },
  );
  return async (window, deadline) => {
    request = undefined;
    // Only in the window of the click, so that no other page can take the files.
    const session = devtools.sessionOf(window);
    if (session) await devtools.ask(INTERCEPT, { enabled: true }, deadline, session);
    return {
      asked: () => request,
      release: () => void (session && devtools.post(INTERCEPT, { enabled: false }, session)),
    };
  };
}
