import { cases } from './cases/clients.ts';
import { testOnWindowsNode, useLab } from './support/suite.ts';

testOnWindowsNode(useLab(), new URL('cases/clients.ts', import.meta.url), cases);
