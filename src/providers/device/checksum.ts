import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** Passes a file on, and fails in place of ending if its SHA-256 is not the expected one. */
export function verified(file: string, expected: string): TransformStream<Uint8Array, Uint8Array> {
  const hash = sha256.create();
  return new TransformStream({
    transform(chunk, onward) {
      hash.update(chunk);
      onward.enqueue(chunk);
    },
    flush() {
      if (bytesToHex(hash.digest()) === expected) return;
      throw new Error(
        `What arrived is not the published ${file}: its checksum differs, so nothing was kept. Try again. If it happens twice, ask your IT department whether a web filter changes downloads.`,
      );
    },
  });
}
