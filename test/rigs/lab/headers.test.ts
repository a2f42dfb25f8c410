// The helper's constants, interface ids and vtable slots, against MinGW-w64's Windows headers.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { installDebianPackages } from '../../../build/debian.ts';
import { NAMED_KEYS } from '../../../src/engines/attach/keys.ts';

const HEADERS = 'winuser wingdi winerror winnt oleauto unknwnbase dispex servprov exdisp mshtml oleacc'.split(' ');

/** WM_KEYDOWN and WmKeyDown are one name. */
const plain = (name: string) => name.replaceAll('_', '').toLowerCase();
const sourceOf = (file: string) =>
  readFileSync(new URL(`../../../helper-cs/src/Native/${file}.cs`, import.meta.url), 'utf8');

function constantsIn(source: string): [string, number][] {
  const found = [...source.matchAll(/public const \w+ (\w+) = (.+);/g)];
  return found.map(([, name, value]) => [name!, Number(value!.replaceAll('_', ''))]);
}

describe.runIf(process.platform === 'linux')('against the headers', () => {
  let headers: string;
  const defined = new Map<string, number>();
  const guids = new Map<string, string>();
  const interfaces = [...sourceOf('MshtmlInterfaces').matchAll(/class (I\w+)\n\{([^}]*)\}/g)];

  beforeAll(() => {
    installDebianPackages('mingw-w64-common');
    headers = HEADERS.map((name) => readFileSync(`/usr/share/mingw-w64/include/${name}.h`, 'latin1')).join('\n');
    for (const [, name, value] of headers.matchAll(
      /^#define (\w+)[ \t]+(?:\((?:DWORD|LONG)\)|\w*\()*(-?(?:0x[\da-f]+|\d+))/gim,
    ))
      defined.set(plain(name!), Number(value));
    for (const [, name, parts] of headers.matchAll(/DEFINE_GUID\((\w+),([^)]+)\)/g))
      guids.set(plain(name!), parts!.replace(/0x|[, ]/g, '').toLowerCase());
  });

  test('each constant has its value', () => {
    const ole = sourceOf('MshtmlInterfaces').split('class Ole')[1]!;
    const keys = Object.entries(NAMED_KEYS).map(([name, [, code]]): [string, number] => [name, code]);
    const ours = [...[sourceOf('User32'), sourceOf('Gdi32'), ole].flatMap(constantsIn), ...keys];
    expect(ours.length).toBeGreaterThan(60);
    expect(ours).toEqual(ours.map(([name]) => [name, defined.get(plain(name))]));
  });

  test('each GUID has its value', () => {
    const ours = [
      ...interfaces.flatMap(([, name, body]) =>
        [...body!.matchAll(/Iid = new\("(.*)"/g)].map(([, id]) => [`IID_${name}`, id!]),
      ),
      ...[...sourceOf('MshtmlInterfaces').matchAll(/(LibId\w+) = new\("(.*)"/g)].map(([, name, id]) => [name!, id!]),
    ].map(([name, id]) => [name!, id!.replaceAll('-', '')]);
    expect(ours).toHaveLength(sourceOf('MshtmlInterfaces').split(' Guid ').length - 1);
    expect(ours).toEqual(ours.map(([name]) => [name, guids.get(plain(name!))]));
  });

  test('each method has its slot', () => {
    const ours = interfaces.flatMap(([, name, body]) =>
      constantsIn(body!).map(([method, slot]) => ({ name, method, slot })),
    );
    const slotOf = (name: string, method: string) => {
      const table = new RegExp(`typedef struct ${name}Vtbl \\{[^}]*`, 'i').exec(headers)![0];
      return [...table.matchAll(/STDMETHODCALLTYPE \*(\w+)/g)].findIndex(([, each]) => plain(each!) === plain(method));
    };
    expect(ours.length).toBeGreaterThan(10);
    expect(ours).toEqual(ours.map(({ name, method }) => ({ name, method, slot: slotOf(name!, method) })));
  });
});
