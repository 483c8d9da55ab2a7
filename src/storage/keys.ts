/** The workspace key, encrypted under a passphrase. */
export interface WrappedKey {
  salt: Uint8Array<ArrayBuffer>;
  iterations: number;
  wrapped: ArrayBuffer;
}

const ITERATIONS = 600_000;
const USES: KeyUsage[] = ['encrypt', 'decrypt'];

export const newKey = (): Promise<CryptoKey> =>
  crypto.subtle.generateKey({ name: 'AES-GCM', length: 256 }, true, USES);

async function derive(passphrase: string, salt: BufferSource, iterations: number): Promise<CryptoKey> {
  const secret = new TextEncoder().encode(passphrase.normalize('NFKC'));
  const material = await crypto.subtle.importKey('raw', secret, 'PBKDF2', false, ['deriveKey']);
  const stretch = { name: 'PBKDF2', hash: 'SHA-256', salt, iterations };
  return crypto.subtle.deriveKey(stretch, material, { name: 'AES-KW', length: 256 }, false, [
    'wrapKey',
    'unwrapKey',
  ]);
}

export async function wrapKey(key: CryptoKey, passphrase: string): Promise<WrappedKey> {
  const salt = crypto.getRandomValues(new Uint8Array(16));
  const wrapper = await derive(passphrase, salt, ITERATIONS);
  return {
    salt,
    iterations: ITERATIONS,
    wrapped: await crypto.subtle.wrapKey('raw', key, wrapper, 'AES-KW'),
  };
}

/** Undefined if the passphrase is wrong. */
export async function unwrapKey(stored: WrappedKey, passphrase: string): Promise<CryptoKey | undefined> {
  const wrapper = await derive(passphrase, stored.salt, stored.iterations);
  return crypto.subtle
    .unwrapKey('raw', stored.wrapped, wrapper, 'AES-KW', 'AES-GCM', true, USES)
    .catch(() => undefined);
}

/** Crockford's base 32, which has no letter that is easily taken for another. */
const DIGITS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** 140 random bits, to be copied by hand. */
export function newRecoveryKey(): string {
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(28)), (byte) => DIGITS[byte % 32]);
  return digits.join('').match(/.{4}/g)!.join('-');
}

/** A recovery key as it was meant, however it was typed. */
export const tidyRecoveryKey = (typed: string): string =>
  typed
    .toUpperCase()
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1')
    .replace(/[^\dA-Z]/g, '');
