const encoder = new TextEncoder();
const scratch = new Uint8Array(4_000_000);

/**
 * Bytes that last only until the next call, which is enough for WebCrypto. A browser frees a buffer of its own
 * making only in a full collection, so one for each row would double the memory of a large import.
 */
export function borrowedUtf8(text: string): Uint8Array<ArrayBuffer> {
  const { read, written } = encoder.encodeInto(text, scratch);
  return read === text.length ? scratch.subarray(0, written) : encoder.encode(text);
}
