import { expect, test } from 'vitest';
import { decryptLines, encryptLines } from '../../src/storage/age-file';

async function read(file, passphrase) {
  const lines = [];
  for await (const line of decryptLines(file, passphrase)) lines.push(line);
  return lines;
}

test('lines of any length and script come back, however the passphrase’s accents were typed', async () => {
  const lines = ['first', '', '胸痛 😷'.repeat(60_000), 'a\u2028b\r', 'last'];
  const file = await encryptLines(lines, 'caf\u00e9 au lait');
  expect(await read(file, 'cafe\u0301 au lait')).toEqual(lines);
});

test('a source that fails gives its own error, and no file', async () => {
  async function* lines() {
    yield 'first';
    throw new Error('The workspace is locked.');
  }
  await expect(encryptLines(lines(), 'long enough')).rejects.toThrow('The workspace is locked.');
  await expect(encryptLines([], 'short')).rejects.toThrow('at least 8 characters');
});
