import { runCase } from '../support/case.ts';
import { cases } from './executable.ts';

void runCase(cases);
