import { cases } from './cases/dialogs.ts';
import { testOnWindowsNode, useLab } from './support/suite.ts';

testOnWindowsNode(useLab(), new URL('cases/dialogs.ts', import.meta.url), cases);
