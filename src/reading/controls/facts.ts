// What the text of a snapshot says around a control's name, as keys for JSON. A key that does not apply is left out.
import { fieldServedBy, groupOf, rowTextOf } from './distinctions.ts';
import { gesturesOf } from './handlers.ts';
import { levelOf } from './items.ts';
import { sliderValue } from './sliders.ts';
import { nameOf } from './names.ts';
import { stateWords } from '../render.ts';
import { isField } from './fields.ts';
import { roleOf } from './roles.ts';
import type { PageElement } from '../tree.ts';
import { chosenIn } from './stand-ins.ts';

export function factsOf(control: PageElement): object {
  const role = roleOf(control);
  if (!role) return {};
  const facts = {
    guessed: nameOf(control).guessed,
    state: stateWords(control),
    gestures: isField(control) ? [] : gesturesOf(control),
    level: levelOf(control),
    slider_value: role === 'slider' && sliderValue(control),
    row_key: rowTextOf(control),
    group: groupOf(control),
    field: fieldServedBy(control),
    selected_option: role === 'select' && !isField(control) && chosenIn(control),
  };
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => (Array.isArray(value) ? value.length : value)));
}
