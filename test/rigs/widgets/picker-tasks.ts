// The tasks for fields that drop down more than a list. Each takes its library's name, its page, its state and what that must be.
import type { Agent, Words } from './agent.ts';
import type { Task } from './task.ts';

const kind =
  (name: string, act: Task['act']) =>
  (library: string, page: string, state: string, expected: unknown): Task => ({
    name: `${name}, in ${library}`,
    page,
    act,
    state,
    expected,
  });
export const chooseRoot = kind('choose a top node of a tree that drops down', (agent) =>
  agent.select('Job', 'Handover'),
);
export const chooseChild = kind('choose in a closed branch of a tree that drops down', (agent) =>
  agent.select('Job', 'Fit-out > Painting'),
);
export const chooseInColumns = kind('choose through columns', (agent) => agent.select('Job', 'Fit-out > Painting'));
export const chooseRow = kind('choose a row of a grid that drops down', (agent) => agent.select('Job', 'Clamp'));
export const setMoment = kind('set a date and a time that cannot be typed', (agent) =>
  agent.fill('Due', '2031-05-02 14:30:00'),
);
export const setTime = kind('set a time', (agent) =>
  agent.fill('Start', '14:30').then(() => agent.on('Start', 'browser_press_key', { key: 'ENTER' })),
);
export const chooseTime = kind('choose a time', (agent) => agent.select('Start', '14:30'));
export const chooseTwo = kind('choose two tags', async (agent) => {
  const ref = await agent.ref('Job');
  for (const label of ['Wiring', 'Handover']) await agent.call('browser_select', { ref, label });
});
export const pass = (button: Words) =>
  kind('pass a ticked entry to another list', async (agent: Agent) => {
    await agent.setChecked(/checkbox Handover/, true);
    await agent.click(button);
  });
// As a number, since text that a hidden field holds comes back masked.
export const MOMENT = +new Date(2031, 4, 2, 14, 30);
export const momentOf = (date: string) => `+new Date(${date})`;
