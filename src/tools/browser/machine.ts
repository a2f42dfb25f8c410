import { z } from 'zod';
import { checkEnvironment } from '../../setup/environment.ts';
import { word } from '../../wording/index.ts';
import { defineTool } from '../tool.ts';

export const environmentCheck = defineTool({
  name: 'environment_check',
  description: 'Check what this machine needs in order to start a browser. Changes nothing.',
  effect: 'read',
  offDesktop: true,
  input: {},
  async run(_, { settings, session }) {
    const data = await checkEnvironment(settings, session.desktop);
    const [secrets, faults] = [session.secrets.secretNames(), session.secrets.faults().map((fault) => word(fault))];
    const isListed = !settings.classicTools || secrets.length > 0;
    return { data: { ...data, ...(isListed && { secrets }), ...(faults.length > 0 && { secret_faults: faults }) } };
  },
});

export const sessions = defineTool({
  name: 'browser_sessions',
  description: 'List the IE-mode sessions of this Windows user, with any driver that a dead server left behind.',
  effect: 'read',
  offDesktop: true,
  input: {},
  async run(_, { session }) {
    const list = await session.desktop.listSessions();
    return { data: list.supported ? { ...list, note: 'Only a session whose owner is gone can be cleaned up.' } : list };
  },
});

export const cleanupSession = defineTool({
  name: 'browser_cleanup_session',
  description: 'End the driver of a session whose server has died, and delete its record.',
  effect: 'act',
  input: {
    session_id: z.string().max(100),
    dry_run: z.boolean().default(true).describe('Only say what would be done'),
  },
  async run(args, { session }) {
    const result = await session.desktop.cleanupSession(args.session_id, args.dry_run);
    if ('dry_run' in result) return { data: result };
    const note = result.cleaned
      ? 'The driver is gone and the record is deleted.'
      : 'The driver is gone, but its Edge is still open. Ask the user to close it, then clean up again.';
    return { data: { ...result, note } };
  },
});
