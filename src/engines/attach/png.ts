import type { Picture } from '../../desktop/html-protocol.ts';

/** In base64. */
export async function asPng({ width, height, pixels }: Picture): Promise<string> {
  const { encode } = await import('fast-png');
  return Buffer.from(encode({ width, height, channels: 3, data: Buffer.from(pixels, 'base64') })).toString('base64');
}
