import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { asPng } from '../../src/engines/attach/png.ts';

test("the helper's pixels become a PNG of the same colours", async () => {
  const rgb = [255, 0, 0, 0, 255, 0, 0, 0, 255, 1, 2, 3, 4, 5, 6, 7, 8, 9];
  const png = await asPng({ width: 3, height: 2, pixels: Buffer.from(rgb).toString('base64') });
  const { width, height, channels, data } = decode(Buffer.from(png, 'base64'));
  expect([width, height, channels, [...data]]).toEqual([3, 2, 3, rgb]);
});
