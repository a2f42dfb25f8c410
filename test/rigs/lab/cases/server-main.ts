import { runCase } from '../support/case.ts';
import { cases } from './server.ts';

void runCase(cases);
