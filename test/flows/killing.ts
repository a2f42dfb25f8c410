// A job each of whose steps tells the server, so that a test can kill the run at any of them.
import { flowText } from '../../src/flows/flow-file.ts';
import { markedRow } from '../../src/flows/marks.ts';
import { scratch } from '../support/server.ts';
import { appForTest } from './app.ts';
import { writeFile } from './support.ts';

const PAGE = `<button onclick="send('open','');$('f').style.display=''">New</button>
<div id=f style="display:none"><p>Name: <input id=n onchange="send('type','')"></p>
<button onclick="send('ask','');if(confirm('Sure?'))$('m').innerText=send('save',$('n').value)">Save</button></div><p id=m></p>`;

export async function jobForTest(names: string[], onRequest?: (path: string) => unknown) {
  const app = await appForTest({ '/': PAGE, '/save': 'Saved' }, onRequest);
  const folder = scratch();
  const flow = flowText({
    name: 'job',
    parameters: { name: 'Ann' },
    expect_text: 'Saved',
    once: [{ do: 'start', url: app.origin }],
    row_page: app.origin,
    each_row: markedRow(
      [
        { do: 'click', target: { role: 'button', name: 'New' }, may_save: false },
        { do: 'fill_many', fields: [{ target: { role: 'textbox', name: 'Name' }, value: '{{name}}' }] },
        { do: 'click', target: { role: 'button', name: 'Save' } },
        { do: 'alert', dialog: 'Sure?', action: 'accept' },
      ],
      -1,
    ),
  });
  const args = [writeFile(folder, 'job.flow.json', flow), '--data', writeFile(folder, 'rows.csv', 'name', ...names)];
  return { app, args, env: { IE_MODE_HOME: scratch() } };
}
