// Uses the desktop and never closes it. Node must wait for the answer, and then exit by itself.
import { openDesktop } from '../../../../src/desktop/desktop.ts';

const [helperPath = '', home = ''] = process.argv.slice(2);
void openDesktop({ home, helperPath }).exclusively(async () => console.log('held'));
