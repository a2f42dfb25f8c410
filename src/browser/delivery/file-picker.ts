// Chooses a file as a person does: a click on Browse, the path into the system's picker, and Open.
// IEDriver's own way hangs below mode 11, and old modes refuse to submit an input that a script has clicked.
import type { Deadline } from '../../common/deadline.ts';
import { Failure, messageOf, ToolError } from '../../common/errors.ts';
import { TIMES } from '../../common/times.ts';
import type { BrowserRef, Desktop, DialogSource, NativeDialog } from '../../desktop/desktop.ts';
import { type ElementHandle, EngineFailure, failedAs } from '../../engines/engine.ts';
import type { Point } from '../../page/protocol.ts';
import { quoted } from '../../reading/render.ts';
import type { PageElement } from '../../reading/tree.ts';
import { addressOf, agentExpression, toAscii } from '../page-agent-client.ts';
import type { Browser } from '../browser.ts';
import { word } from '../../wording/index.ts';

/** Takes the place of the driver's input. The page agent reads the name back, as it does after that. */
export type Sender = (handle: ElementHandle, offset: Point | null, deadline: Deadline) => Promise<void>;

// A picker reads these as several files, a filter, a variable or a shortcut, and would take a file that was not checked.
export const NOT_LITERAL = /["*?<>|\p{Cc}]|%.*%|\.(lnk|url)[. ]*$/iu;

/** IE's input is a text box, on which one click does nothing, and then the button. So the click goes as far right as it can. */
async function offsetOfButton(
  { engine }: Browser,
  input: PageElement,
  aimed: Point,
  deadline: Deadline,
): Promise<Point> {
  const { agent, id, frames, depth } = addressOf(input);
  const source = `var a=${agentExpression(frames.length, depth)},e=a&&a.element(${toAscii(agent)},${id},-1);if(!e)return "{}";
var d=window.document,v=d.compatMode!="CSS1Compat"&&d.body||d.documentElement,r=e.getClientRects()[0],
  right=r.right<v.clientWidth?r.right:v.clientWidth,left=r.left>0?r.left:0,
  y=((r.top>0?r.top:0)+(r.bottom<v.clientHeight?r.bottom:v.clientHeight))/2+${aimed.y}|0;
for(var x=right-10|0;x>left;x-=10)if(d.elementFromPoint(x,y)===e)return '{"x":'+(x-((left+right)/2|0))+'}';
return "{}";`;
  const text = await engine.script(source, '', deadline).catch((error: unknown) => {
    if (error instanceof EngineFailure) error.mayHaveRun = false;
    throw error;
  });
  const x = /"x":(-?\d+)/.exec(text ?? '')?.[1];
  return x ? { x: Number(x), y: aimed.y } : aimed;
}

/** The topmost dialog, as soon as it is one that `isNews` accepts, or else when the time is up. */
export async function watchDialogs(
  desktop: Desktop,
  source: DialogSource,
  isNews: (top: NativeDialog | undefined) => boolean,
  deadline: Deadline,
): Promise<NativeDialog | undefined> {
  for (;;) {
    const [top] = await desktop.dialogs(source);
    if (isNews(top) || deadline.passed) return top;
    await deadline.pause(TIMES.windowPoll);
  }
}

function inTheWay(what: string, { text, title, kind, forPerson }: NativeDialog): Failure {
  const dialog = word({ is: 'dialogOpen', dialog: { text: text || title, kind: forPerson ? 'credential' : kind } });
  return new ToolError('DIALOG_OPEN', `${what}, so no file was chosen. ${dialog}`, 'yes');
}

async function answerPicker(desktop: Desktop, browser: BrowserRef, file: string, deadline: Deadline): Promise<void> {
  // A picker is on the screen before its name box is.
  const isWhole = (top?: NativeDialog): boolean => !!top?.ready && top.kind !== 'other';
  const picker = await watchDialogs(desktop, browser, isWhole, deadline.within(TIMES.pickerOpening));
  if (!picker) throw new EngineFailure('other', 'The click on the input opened no file picker.', true);
  const [field] = picker.fields;
  const open = picker.buttons.find(({ role }) => role === 'accept');
  if (picker.kind !== 'file-picker' || !field || !open)
    throw inTheWay('The click on the input opened something else', picker);
  try {
    await desktop.setDialogField(browser, picker.id, field.id, file);
    deadline.throwIfCancelled();
    await desktop.pressDialogButton(browser, picker.id, open.id);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const message = `The file picker may still be open: see browser_dialog. ${messageOf(error)}`;
    throw new ToolError(error.code, message, error.sent === 'no' ? 'yes' : error.sent);
  }
  await watchDialogs(desktop, browser, (top) => top?.id !== picker.id, deadline.within(TIMES.pickerClosing));
  // Any other dialog is the page's answer to the file, and is reported as that.
  const left = await desktop.dialogs(browser);
  if (left[0] && left.some(({ id }) => id === picker.id))
    throw inTheWay('The file picker did not take the file', left[0]);
}

/** Null where the driver can choose the file by itself, or the helper cannot reach the browser. */
export function pickerFor(desktop: Desktop, browser: Browser, input: PageElement, file: string): Sender | null {
  const { engine, settings } = browser;
  const { reach } = engine;
  if (!reach || !settings.worksDesktopDialogs || (input.document.mode === 11 && !reach.isDriverless())) return null;
  if (NOT_LITERAL.test(file)) {
    const cause = `A file picker would not take ${quoted(file, 300)} for one plain file`;
    throw new ToolError('POLICY', `${cause}. Give the file itself, under a name with no pair of % signs.`);
  }
  return async (handle, aimed, deadline) => {
    const offset = await offsetOfButton(browser, input, aimed ?? { x: 0, y: 0 }, deadline);
    await engine.point(handle, 'click', offset, deadline).catch((error: unknown) => {
      if (!failedAs(error, 'dialog') || !error.mayHaveRun) throw error;
    });
    await answerPicker(desktop, reach.browser(), file, deadline);
  };
}
