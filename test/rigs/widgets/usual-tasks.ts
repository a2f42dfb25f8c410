// The tasks that nearly every library has a widget for. Each takes its page, and an expression for the library's state.
import {
  cellsOf,
  choosePainting,
  columns,
  exportAsText,
  fillAndLeave,
  openReturns,
  pluginPage,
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
  (name: string, ask: string, act: Task['act'], ...expected: [] | [unknown]) =>
  (page: string, state = cellsOf('all'), more = ''): Task => ({
    name: name + more,
    page,
    ask,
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

const ALL_ROWS = 'Give every record of the grid as an array of [No, Item, Qty], all as strings.';
const MARK_URGENT = 'Turn Urgent on. Give the names of all that are then on, as an array.';

export const exportGrid = usual('export a grid', ALL_ROWS, (agent) => columns(agent));
export const exportPages = usual('export all pages of a grid', ALL_ROWS, (agent) =>
  columns(agent, undefined, { pages: 9 }),
);
export const readGroups = usual(
  'say on which shelf each part of a grouped grid is',
  'Give every part as an array of [No, shelf]. A shelf is one word.',
  shelves,
);
export const findQuantity = usual('find a quantity', 'Give the Qty of P-103 as a number.', (agent) =>
  quantityOf(agent, 'P-103'),
);
export const tickARow = usual('tick a row', 'Tick the row of P-102.', (agent) => tickRow(agent, 'P-102', true), [
  'P-102',
]);
export const selectARow = usual(
  'select a row, and say which is selected',
  'Select the row of P-102. Give the No of each row that is then selected, as an array.',
  async (agent) => {
    await agent.click('P-102');
    return selectedParts(agent);
  },
);
export const editACell = usual(
  'edit a cell',
  'Set the Qty of P-102 to 33.',
  (agent) => setQuantity(agent, 'P-102', '33'),
  33,
);
export const chooseInList = usual(
  'choose in a drawn list',
  'Choose South as the Depot.',
  (agent) => agent.select('Depot', 'South'),
  'South',
);
export const searchInList = usual(
  'choose in a list that searches',
  'Choose North as the Depot.',
  (agent) => agent.select('Depot', 'North'),
  'North',
);
export const pickDate = usual(
  'set a date that only its calendar can set',
  'Set Due to 2 May 2031.',
  (agent) => agent.fill('Due', '2031-05-02'),
  'Fri May 02 2031',
);
export const fillNumber = usual(
  'fill a number box',
  'Set Price to 12.5, and leave the box.',
  (agent) => fillAndLeave(agent, 'Price', '12.5'),
  12.5,
);
export const tickABox = usual('tick a drawn box, and say which are ticked', MARK_URGENT, tickUrgent);
export const chooseARadio = usual('choose a drawn radio button, and say which is chosen', MARK_URGENT, tickUrgent);
export const turnOn = usual('turn a switch on', 'Have Urgent on.', (agent) => agent.setChecked('Urgent', true), true);
export const moveSlider = usual(
  'move a slider',
  'Set the slider, which runs from 0 to 100, to 65.',
  (agent) => agent.fill(/slider/, '65'),
  65,
);
export const chooseInTree = usual(
  'open a node, and choose its child',
  'Choose Painting, which is under Fit-out.',
  choosePainting,
  ['Painting'],
);
export const openATab = usual(
  'open a tab, and say which is open',
  'Open the tab Returns. Give the name of the tab that is then open, in an array.',
  openReturns,
);
export const chooseInSubmenu = usual(
  'choose an item of a submenu',
  'Choose File, Export, As text.',
  exportAsText,
  'text',
);
export const chooseTwo = usual(
  'choose two in a drawn list',
  'Choose both South and North as the Depot.',
  async (agent) => {
    await agent.select('Depot', 'South');
    await agent.select(/(select|textbox|button) Depot/, 'North');
  },
  ['North', 'South'],
);
export const clickTwo = usual(
  'choose two in a list that is always open',
  'Choose both South and North as the Depot.',
  async (agent) => {
    await agent.click('South');
    await agent.click('North', { modifiers: ['CONTROL'] });
  },
  ['North', 'South'],
);
export const chooseFarDown = usual(
  'choose far down a long list',
  'Choose Bay 47 as the Depot.',
  (agent) => agent.select('Depot', 'Bay 47'),
  'Bay 47',
);
export const turnOff = usual(
  'turn a switch off',
  'Have Urgent off.',
  (agent) => agent.setChecked('Urgent', false),
  false,
);
export const keepOn = usual('leave a switch on', 'Have Urgent on.', (agent) => agent.setChecked('Urgent', true), true);
export const writeInEditor = usual(
  'write in an editor',
  'Make "Two crates" the whole text of the editor.',
  (agent) => agent.fill(/textbox/, 'Two crates'),
  'Two crates',
);
export const chooseInClickedMenu = usual(
  'choose an item of a submenu, in a menu that a click opens',
  'Choose File, Export, As text.',
  async (agent) => {
    await agent.click('File');
    await agent.on('Export', 'browser_hover');
    await agent.click('As text');
  },
  'text',
);
export const answerDialog = usual(
  'answer a dialog',
  'Press Archive, and answer Yes to its question.',
  async (agent) => {
    await agent.click('Archive');
    await agent.click('Yes');
  },
  'Yes',
);

/** For a jQuery plug-in, which the script puts on a read-only box. */
export const pickDateIn = (
  name: string,
  files: string[],
  script: string,
  state = `new Date(el.value.replace(/-/g,'/'))`,
) =>
  pickDate(
    pluginPage(files, '<div>Due <input id=g readonly value=2031-01-10></div>', script),
    `${state}.toDateString()`,
    `, in ${name}`,
  );
