import { z } from 'zod';
import * as actions from '../../actions/windows.ts';
import { arrivalAnswer } from '../reading/snapshot-answer.ts';
import { defineTool, integer, url } from '../tool.ts';
import { tabToLoad } from './navigation.ts';

export const CURRENT_CLOSED = 'The current window has closed. Switch to another.';

export function placeData({ url, title }: actions.Place): object {
  return { url, title: title ?? '(outside --allow-origin)' };
}

export const windows = defineTool({
  name: 'browser_windows',
  description: 'List the window handles, in no particular order.',
  effect: 'read',
  input: { include_details: z.boolean().default(false).describe('Add each URL and title') },
  async run(args, { session, settings, call }) {
    const { current, handles, places } = await actions.listWindows(session.tab(call), args.include_details);
    const data = { current, handles, ...(!settings.classicTools && { count: handles.length }) };
    if (current === null) return { data: { ...data, note: CURRENT_CLOSED } };
    if (!places) return { data };
    const details = [...places].map(([handle, place]) => ({
      handle,
      ...(place ? placeData(place) : { closed: true }),
    }));
    return { data: { ...data, windows: details, note: 'The current window is selected at its top document.' } };
  },
});

export const switchWindow = defineTool({
  name: 'browser_switch_window',
  description: 'Make a window the current one and return its snapshot.',
  effect: 'browse',
  core: true,
  input: { handle: z.string() },
  async run({ handle }, context) {
    const { session, settings, call } = context;
    return arrivalAnswer(
      context,
      await actions.switchWindow(session.tab(call), handle, { exact: settings.classicTools }),
    );
  },
});

export const openPage = defineTool({
  name: 'browser_open_page',
  description: 'Open a URL in a new window that shares the login, make it current and return its snapshot.',
  effect: 'browse',
  input: { url },
  run: async ({ url }, context) => arrivalAnswer(context, await actions.openPage(tabToLoad(context, url), url)),
});

export const closeWindow = defineTool({
  name: 'browser_close_window',
  description: 'Close the current window. Closing the last one ends the session.',
  effect: 'browse',
  input: { handle: z.string().optional().describe('Close this one instead') },
  added: ['handle'],
  async run({ handle }, context) {
    const { dialog, closedBrowser } = await actions.closeWindow(context.session, context.call, handle);
    if (dialog) return arrivalAnswer(context, { dialog });
    if (closedBrowser) return { data: { closed: true } };
    const { current, handles } = context.session.requireBrowser().windows;
    return { data: { current, handles } };
  },
});

export const resize = defineTool({
  name: 'browser_resize',
  description: 'Set the size of the window in pixels.',
  effect: 'browse',
  input: { width: integer(320, 3840), height: integer(200, 2160) },
  async run({ width, height }, { session, call }) {
    const window = await actions.resize(session.tab(call), width, height);
    return { data: { window, note: 'This is the size that the window really has.' } };
  },
});
