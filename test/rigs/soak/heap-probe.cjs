// Preloaded into a server. On SIGUSR2 it prints the size of the heap after a full collection, without compiled code.
process.on('SIGUSR2', () => {
  globalThis.gc();
  const code = process.getBuiltinModule('node:v8').getHeapCodeStatistics();
  const data = process.memoryUsage().heapUsed - code.code_and_metadata_size - code.bytecode_and_metadata_size;
  process.stderr.write(`heap ${data}\n`);
});
