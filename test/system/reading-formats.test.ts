// Real pages that we did not write, read as Markdown and by selectors.
import { expect, test } from 'vitest';
import { installDebianPackages } from '../../build/debian.ts';
import { refIn } from '../../src/selftest/caller.ts';
import { npmPackage } from '../rigs/lab/support/cache.ts';
import { ieForTest, serverForTest } from '../support/server.ts';
import { serveFolder } from './support/folder.ts';

const manual = serveFolder(() => (installDebianPackages('junit-doc'), '/usr/share/doc/junit-doc/doc/api'));
const demos = serveFolder(() => npmPackage('@ztree/ztree_v3', '3.5.48'));

test("JUnit's frameset in mode 5", async () => {
  const { caller, standIn } = await ieForTest(5);
  await caller.call('browser_start', { url: manual.url('index.html') });
  expect(await caller.call('browser_read', { selector: 'table' })).toMatch(
    /frame classFrame\n[^]*\| Package \| Description \|\n[^]*\| junit\.extensions \|/,
  );
  const schema = {
    packages: [{ selector: 'ul[title=Packages] a', limit: 2, fields: { name: '', url: { attr: 'href' } } }],
  };
  expect(JSON.parse(await caller.call('browser_extract', { schema })).packages).toEqual([
    { name: 'junit.awtui', url: manual.url('junit/awtui/package-frame.html') },
    { name: 'junit.extensions', url: manual.url('junit/extensions/package-frame.html') },
  ]);
  const found = await caller.call('browser_find', { by: 'xpath', query: '//a[starts-with(., "Repeated")]' });
  await caller.showing(
    await caller.call('browser_click', { ref: refIn(found, 'link RepeatedTest') }),
    'Class RepeatedTest',
  );
  expect(await caller.call('browser_read')).toMatch(/## Class RepeatedTest\n[^]*\| int \| countTestCases\(\)/);
  expect(standIn.violations).toEqual([]);
});

test("zTree's check boxes, which are spans", async () => {
  const caller = await serverForTest();
  await caller.call('browser_start', { url: demos.url('demo/cn/excheck/checkbox.html') });
  const found = await caller.call('browser_find', { by: 'role', query: 'checkbox', contains: '勾选１－２－１' });
  await caller.call('browser_click', { ref: refIn(found, 'checkbox 随意勾选 1-2-1') });
  expect(await caller.call('browser_read', { selector: '#treeDemo' })).toContain('    - ☑ 随意勾选 1-2-1\n');
});
