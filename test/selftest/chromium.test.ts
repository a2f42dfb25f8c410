import { scenarioSuite } from './suite.ts';

scenarioSuite('chromium', 11);
