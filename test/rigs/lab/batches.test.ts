import { cases } from './cases/batches.ts';
import { testOnWindowsNode, useLab } from './support/suite.ts';

testOnWindowsNode(useLab(), new URL('cases/batches.ts', import.meta.url), cases);
