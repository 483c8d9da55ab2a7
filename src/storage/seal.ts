import type { Address, Row } from './database';
import { borrowedUtf8 } from './utf8';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

// Binding a row to its address stops it from being read as another.
const cipher = (iv: Uint8Array<ArrayBuffer>, { parent, collection, id }: Address): AesGcmParams => ({
  name: 'AES-GCM',
  iv,
  additionalData: encoder.encode(`${parent}/${collection}/${id}`),
});

export async function seal(address: Address, json: string, key: CryptoKey | undefined): Promise<Row> {
  if (!key) return { ...address, body: encoder.encode(json).buffer };
  const iv = crypto.getRandomValues(new Uint8Array(12));
  return { ...address, iv, body: await crypto.subtle.encrypt(cipher(iv, address), key, borrowedUtf8(json)) };
}

export async function unseal(row: Row, key: CryptoKey | undefined): Promise<string> {
  if (!row.iv) return decoder.decode(row.body);
  if (!key) throw new Error('This row is sealed.');
  return decoder.decode(await crypto.subtle.decrypt(cipher(row.iv, row), key, row.body));
}
