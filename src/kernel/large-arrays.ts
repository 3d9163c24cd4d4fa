/** Smaller arrays are left alone, since once any has been moved or freed V8 checks every access a little more. */
const LARGE_BYTES = 1 << 24;

/** The memory of those arrays that are large enough to be worth moving or freeing by hand, and share it with none. */
export function largeBuffers(arrays: readonly ArrayBufferView[]): ArrayBuffer[] {
  return arrays
    .filter(({ byteLength, buffer }) => byteLength >= LARGE_BYTES && byteLength === buffer.byteLength)
    .map(({ buffer }) => buffer as ArrayBuffer);
}

/**
 * Gives back the memory of large arrays, which must never be read again. The collector would let several pile up
 * first. They are sent from a closed port, since Node 20 has no `ArrayBuffer.transfer`.
 */
export function free(arrays: readonly ArrayBufferView[]): void {
  const buffers = largeBuffers(arrays);
  if (buffers.length === 0) return;
  const { port1: port } = new MessageChannel();
  port.close();
  port.postMessage(null, buffers);
}
