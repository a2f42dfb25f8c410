import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { causeOf, Failure } from '../common/errors.ts';

const BLOCK_BYTES = 64 * 1024;
const abandoned = new FinalizationRegistry<number>((descriptor) => closeSync(descriptor));

function inTemporaryFolder<T>(write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new Failure('INVALID_ARGUMENT', { is: 'folderNotWritable', folder: tmpdir(), cause: causeOf(error) });
  }
}

/** A list of texts on disk. Its file has no name, so nothing can change it and a crash leaves nothing behind. */
export class Spool {
  length = 0;
  private readonly descriptor: number;
  private offsets = new Float64Array(1024);
  private readonly block = Buffer.alloc(BLOCK_BYTES);
  private waitingBytes = 0;

  constructor() {
    const path = join(tmpdir(), `ie-mode-rows-${randomUUID()}`);
    this.descriptor = inTemporaryFolder(() => openSync(path, 'ax+', 0o600));
    unlinkSync(path);
    abandoned.register(this, this.descriptor, this);
  }

  push(text: string): void {
    if (this.length + 1 === this.offsets.length) {
      const larger = new Float64Array(this.offsets.length * 2);
      larger.set(this.offsets);
      this.offsets = larger;
    }
    const size = Buffer.byteLength(text);
    this.offsets[this.length + 1] = this.offsets[this.length]! + size;
    this.length++;
    if (this.waitingBytes + size > BLOCK_BYTES) this.flush();
    if (size > BLOCK_BYTES) inTemporaryFolder(() => writeFileSync(this.descriptor, text));
    else this.waitingBytes += this.block.write(text, this.waitingBytes);
  }

  at(index: number): string | undefined {
    if (!Number.isInteger(index) || index < 0 || index >= this.length) return undefined;
    this.flush();
    const start = this.offsets[index]!;
    const size = this.offsets[index + 1]! - start;
    const bytes = size > BLOCK_BYTES ? Buffer.alloc(size) : this.block;
    return bytes.toString('utf8', 0, readSync(this.descriptor, bytes, 0, size, start));
  }

  close(): void {
    if (abandoned.unregister(this)) closeSync(this.descriptor);
  }

  private flush(): void {
    if (this.waitingBytes > 0)
      inTemporaryFolder(() => writeFileSync(this.descriptor, this.block.subarray(0, this.waitingBytes)));
    this.waitingBytes = 0;
  }
}
