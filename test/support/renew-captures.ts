// `npm run captures`: captures every stored page again, after a change to what the page agent records.
import { store, storedPages } from './captures.ts';
import { captureAfresh } from './capturing.ts';

(await captureAfresh(storedPages())).forEach(store);
