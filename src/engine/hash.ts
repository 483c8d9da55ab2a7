import { borrowedUtf8 } from '../storage/utf8';

export async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', borrowedUtf8(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
