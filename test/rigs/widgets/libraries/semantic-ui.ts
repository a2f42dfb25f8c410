import { exportAsText, load, MARKS, openReturns, tickUrgent } from '../stock.ts';
import type { Library } from '../task.ts';

// Its whole style sheet asks another host for a font, so only its parts are loaded.
const STYLES = 'reset icon button form input label checkbox dropdown menu tab transition dimmer modal accordion'
  .split(' ')
  .map((name) => `/semantic-ui-css/components/${name}.css`);
const page = (markup: string, script: string) =>
  `${load(...STYLES, '/jquery/dist/jquery.js', '/semantic-ui-css/semantic.js')}<div class="ui form" style="width:500px">${markup}</div><script>var chosen=[];${script}</script>`;
const list = (attributes: string) =>
  page(
    `<div class=field><label>Depot</label><select id=g ${attributes}><option value="">Choose<option value=c>Central<option value=n>North<option value=s>South</select></div>`,
    `$('#g').dropdown()`,
  );
const boxes = (look: string, type: string) =>
  page(
    MARKS.map(
      (name, at) =>
        `<div class=field><div class="ui ${look} checkbox"><input type=${type} name=mark value=${name} ${at ? '' : 'checked'}><label>${name}</label></div></div>`,
    ).join(''),
    `$('.checkbox').checkbox()`,
  );
const TICKED = `$('input:checked').get().map(function(box){return box.value})`;

export default {
  name: 'Semantic UI',
  packages: { jquery: '1.12.4', 'semantic-ui-css': '2.2.12' },
  tasks: [
    {
      name: 'choose in a drawn list',
      page: list(''),
      act: (agent) => agent.select('Depot', 'South'),
      state: `$('#g').val()`,
      expected: 's',
    },
    {
      name: 'choose in a list that searches',
      page: list('class=search'),
      act: (agent) => agent.select('Depot', 'North'),
      state: `$('#g').val()`,
      expected: 'n',
    },
    {
      name: 'choose two in one box',
      page: list('multiple'),
      async act(agent) {
        await agent.select('Depot', 'North');
        await agent.select('Depot', 'South');
      },
      state: `$('#g').val()`,
      expected: ['n', 's'],
    },
    { name: 'tick a drawn box, and say which are ticked', page: boxes('', 'checkbox'), act: tickUrgent, state: TICKED },
    {
      name: 'choose a drawn radio button, and say which is chosen',
      page: boxes('radio', 'radio'),
      act: tickUrgent,
      state: TICKED,
    },
    {
      name: 'open a tab, and say which is open',
      page: page(
        '<div class="ui tabular menu"><a class="item active" data-tab=a>Orders</a><a class=item data-tab=b>Returns</a><a class=item data-tab=c>Notes</a></div><div class="ui tab active" data-tab=a>One</div><div class="ui tab" data-tab=b>Two</div><div class="ui tab" data-tab=c>Three</div>',
        `$('.item').tab()`,
      ),
      act: openReturns,
      state: `[$('.item.active').text()]`,
    },
    {
      name: 'choose an item of a submenu',
      page: page(
        '<div class="ui menu"><div id=g class="ui dropdown item">File <i class="dropdown icon"></i><div class=menu><div class=item>Print</div><div class=item><i class="dropdown icon"></i>Export<div class=menu><div class=item>As text</div></div></div></div></div></div>',
        `$('#g').dropdown({on:'hover',action:function(text){chosen.push(text)}})`,
      ),
      act: exportAsText,
      state: 'chosen',
      expected: ['As text'],
    },
    {
      name: 'answer a dialog',
      page: page(
        '<button>Remove</button><div id=g class="ui small modal"><div class=content>Remove the order?</div><div class=actions><div class="ui cancel button">No</div><div class="ui approve button">Yes</div></div></div>',
        `$('button').on('click',function(){$('#g').modal({onApprove:function(){chosen.push('Yes')}}).modal('show')})`,
      ),
      async act(agent) {
        await agent.click('Remove');
        await agent.click('Yes');
      },
      state: 'chosen',
      expected: ['Yes'],
    },
  ],
} satisfies Library;
