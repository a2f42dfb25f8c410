import { JQUERY, widgetPage as page } from '../stock.ts';
import type { Library } from '../task.ts';
import * as usual from '../usual-tasks.ts';

const DEPOT = `<label for=g>Depot</label><select id=g>${usual.DEPOTS.map((one) => `<option value=${one}>${one}`).join('')}</select>`;

export default {
  name: 'Small fields and trees',
  packages: {
    'choices.js': '9.1.0',
    'ion-rangeslider': '2.3.1',
    jqtree: '1.4.12',
    jquery: '1.12.4',
    pikaday: '1.8.2',
    selectize: '0.12.6',
    'switchery-latest': '0.8.2',
  },
  tasks: [
    usual.searchInList(
      page(
        [JQUERY, '/selectize/dist/css/selectize.default.css', '/selectize/dist/js/standalone/selectize.js'],
        DEPOT,
        '$(el).selectize()',
      ),
      'el.value',
      ', in Selectize',
    ),
    usual.chooseInList(
      page(
        ['/choices.js/public/assets/styles/choices.css', '/choices.js/public/assets/scripts/choices.js'],
        DEPOT,
        'new Choices(el)',
      ),
      'el.value',
      ', in Choices',
    ),
    usual.moveSlider(
      page(
        [JQUERY, '/ion-rangeslider/css/ion.rangeSlider.css', '/ion-rangeslider/js/ion.rangeSlider.js'],
        'Level <input id=g>',
        '$(el).ionRangeSlider({min:0,max:100,from:20})',
      ),
      '+el.value',
      ', in Ion.RangeSlider',
    ),
    usual.turnOn(
      page(
        ['/switchery-latest/dist/switchery.css', '/switchery-latest/dist/switchery.js'],
        'Urgent <input id=g type=checkbox>',
        'new Switchery(el)',
      ),
      'el.checked',
      ', in Switchery',
    ),
    usual.pickDate(
      page(
        ['/pikaday/css/pikaday.css', '/pikaday/pikaday.js'],
        '<label for=g>Due</label> <input id=g readonly>',
        'var picker=new Pikaday({field:el,defaultDate:new Date(2031,0,10),setDefaultDate:true})',
      ),
      'picker.getDate().toDateString()',
      ', in Pikaday',
    ),
    usual.chooseInTree(
      page(
        [JQUERY, '/jqtree/jqtree.css', '/jqtree/tree.jquery.js'],
        '<div id=g></div>',
        `$(el).tree({data:[{name:'Fit-out',children:[{name:'Wiring'},{name:'Painting'}]},{name:'Handover'}]})`,
      ),
      `[$(el).tree('getSelectedNode').name]`,
      ', in jqTree',
    ),
  ],
} satisfies Library;
