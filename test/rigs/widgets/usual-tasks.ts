// The tasks that nearly every library has a widget for. Each takes its page, and an expression for the library's state.
import {
  cellsOf,
  choosePainting,
  columns,
  exportAsText,
  fillAndLeave,
  openReturns,
  quantityOf,
  selectedParts,
  setQuantity,
  shelves,
  tickRow,
  tickUrgent,
} from './stock.ts';
import type { Task } from './task.ts';

/** Without `expected`, the state is what must have been read. */
const usual =
  (name: string, act: Task['act'], ...expected: [] | [unknown]) =>
  (page: string, state = cellsOf('all'), more = ''): Task => ({
    name: name + more,
    page,
    act,
    state,
    ...(expected.length > 0 && { expected: expected[0] }),
  });

/** For a library that fetches its parts by script, so that the page is at first blank. */
export const onceLoaded = (task: Task): Task => ({
  ...task,
  async act(agent) {
    await agent.call('browser_wait_ready', { stable_seconds: 0.5 });
    return task.act(agent);
  },
});

export const DEPOTS = ['Central', 'North', 'South'];
export const BAYS = Array.from({ length: 60 }, (_, at) => `Bay ${at + 1}`);
export const TABS = ['Orders', 'Returns', 'Notes'];

export const exportGrid = usual('export a grid', (agent) => columns(agent));
export const exportPages = usual('export all pages of a grid', (agent) => columns(agent, undefined, { pages: 9 }));
export const readGroups = usual('say on which shelf each part of a grouped grid is', shelves);
export const findQuantity = usual('find a quantity', (agent) => quantityOf(agent, 'P-103'));
export const tickARow = usual('tick a row', (agent) => tickRow(agent, 'P-102', true), ['P-102']);
export const selectARow = usual('select a row, and say which is selected', async (agent) => {
  await agent.click('P-102');
  return selectedParts(agent);
});
export const editACell = usual('edit a cell', (agent) => setQuantity(agent, 'P-102', '33'), 33);
export const chooseInList = usual('choose in a drawn list', (agent) => agent.select('Depot', 'South'), 'South');
export const searchInList = usual('choose in a list that searches', (agent) => agent.select('Depot', 'North'), 'North');
export const pickDate = usual(
  'set a date that only its calendar can set',
  (agent) => agent.fill('Due', '2031-05-02'),
  'Fri May 02 2031',
);
export const fillNumber = usual('fill a number box', (agent) => fillAndLeave(agent, 'Price', '12.5'), 12.5);
export const tickABox = usual('tick a drawn box, and say which are ticked', tickUrgent);
export const chooseARadio = usual('choose a drawn radio button, and say which is chosen', tickUrgent);
export const turnOn = usual('turn a switch on', (agent) => agent.setChecked('Urgent', true), true);
export const moveSlider = usual('move a slider', (agent) => agent.fill(/slider/, '65'), 65);
export const chooseInTree = usual('open a node, and choose its child', choosePainting, ['Painting']);
export const openATab = usual('open a tab, and say which is open', openReturns);
export const chooseInSubmenu = usual('choose an item of a submenu', exportAsText, 'text');
export const chooseTwo = usual(
  'choose two in a drawn list',
  async (agent) => {
    await agent.select('Depot', 'South');
    await agent.select(/(select|textbox|button) Depot/, 'North');
  },
  ['North', 'South'],
);
export const chooseFarDown = usual('choose far down a long list', (agent) => agent.select('Depot', 'Bay 47'), 'Bay 47');
export const turnOff = usual('turn a switch off', (agent) => agent.setChecked('Urgent', false), false);
export const keepOn = usual('leave a switch on', (agent) => agent.setChecked('Urgent', true), true);
export const writeInEditor = usual('write in an editor', (agent) => agent.fill(/textbox/, 'Two crates'), 'Two crates');
