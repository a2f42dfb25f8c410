import { scenarioSuite } from './suite.ts';

scenarioSuite('ie', 11);
