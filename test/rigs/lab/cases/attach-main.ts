import { runCase } from '../support/case.ts';
import { attachedCases, driverCases } from './attach.ts';

void runCase({ ...attachedCases, ...driverCases });
