import { JQUERY, widgetPage } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const item = (text: string, inner = '') => `<li><a href="#">${text}</a>${inner && `<ul>${inner}</ul>`}</li>`;
const ITEMS = item('File', item('Open') + item('Export', item('As table') + item('As text'))) + item('Help');
const menu = (files: string[], classes: string, script: string) =>
  widgetPage(
    [JQUERY, ...files],
    `<ul id=g class="${classes}">${ITEMS}</ul>`,
    `${script};$('a').click(function(){picked=$(this).text().split(' ')[1]})`,
  );

export default {
  name: 'Menu plug-ins',
  packages: { jquery: '1.12.4', 'jquery-contextmenu': '2.9.2', smartmenus: '1.1.1', superfish: '1.7.10' },
  tasks: [
    usual.chooseInSubmenu(
      menu(
        ['/superfish/dist/css/superfish.css', '/superfish/dist/js/hoverIntent.js', '/superfish/dist/js/superfish.js'],
        'sf-menu',
        '$(el).superfish()',
      ),
      'picked',
      ', in Superfish',
    ),
    usual.chooseInSubmenu(
      menu(
        [
          '/smartmenus/dist/css/sm-core-css.css',
          '/smartmenus/dist/css/sm-blue/sm-blue.css',
          '/smartmenus/dist/jquery.smartmenus.js',
        ],
        'sm sm-blue',
        '$(el).smartmenus()',
      ),
      'picked',
      ', in SmartMenus',
    ),
    {
      name: 'choose in the submenu of a context menu',
      page: widgetPage(
        [JQUERY, '/jquery-contextmenu/dist/jquery.contextMenu.css', '/jquery-contextmenu/dist/jquery.contextMenu.js'],
        '<p id=g>Order 7002</p>',
        `$.contextMenu({selector:'#g',callback:function(key){picked=key},items:{open:{name:'Open'},more:{name:'Export',items:{table:{name:'As table'},text:{name:'As text'}}}}})`,
      ),
      async act(agent) {
        await agent.click('Order 7002', { action: 'right' });
        await agent.on('Export', 'browser_hover');
        await agent.click('As text');
      },
      state: 'picked',
      expected: 'text',
    },
  ],
} satisfies Library;
