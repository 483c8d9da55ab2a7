import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addressIn, originsOf, partsOf } from '../../src/domain/weights';
import { offersFor } from '../../src/domain/weights-catalogue';

test('a page on Hugging Face becomes its file, which may come from its storage hosts', () => {
  const address = addressIn(' https://huggingface.co/maker/model/blob/main/m.gguf ');
  expect(address.url).toBe('https://huggingface.co/maker/model/resolve/main/m.gguf');
  expect(originsOf(address)).toEqual(['https://huggingface.co', 'https://*.hf.co']);
  expect(originsOf(addressIn('https://files.example:8443/m.gguf'))).toEqual(['https://files.example:8443']);
});

test.each([
  'model.gguf',
  'file:///m.gguf',
  'https://*/m.gguf',
  'https://a;b/m.gguf',
  'http://[::1]/m.gguf',
  'https://file_server/m.gguf',
  'https://me:secret@a.example/',
])('%s is not an address to download from', (text) => expect(() => addressIn(text)).toThrow(/address/));

test('any part of a split model names them all', () => {
  expect(partsOf('dir/m-00002-of-00002.gguf')).toEqual([
    'dir/m-00001-of-00002.gguf',
    'dir/m-00002-of-00002.gguf',
  ]);
  expect(partsOf('m-00002.gguf')).toEqual(['m-00002.gguf']);
});

test('only models that fit are offered', () => {
  const labels = (hardware) =>
    offersFor('webllm', { gpu: 'usable', f16: true, ...hardware }).map(({ label }) => label);
  expect(labels({ memoryBytes: 4 * 2 ** 30 })).toEqual([
    'Qwen3.5 0.8B',
    'Qwen3.5 2B',
    'Llama 3.2 3B Instruct',
  ]);
  expect(labels({ memoryBytes: 4 * 2 ** 30, f16: false })).toEqual(['Qwen3.5 0.8B']);
  expect(labels({ gpu: 'software' })).toEqual([]);
});

test('a computer with no graphics card is offered the GGUF models that fit', () => {
  const labels = (gib) =>
    offersFor('wllama', { gpu: 'none', memoryBytes: gib * 2 ** 30 }).map(({ label }) => label);
  expect(labels(4)).toEqual(['Qwen3.5 0.8B', 'Qwen3.5 2B']);
  expect(labels(8)).toHaveLength(4);
  expect(labels(1)).toEqual([]);
});

test.each(offersFor('wllama', { gpu: 'none', memoryBytes: 64e9 }))(
  '$label is pinned, has a checksum that the manual gives too, and fits in wllama’s 4 GiB',
  ({ name, address, memoryBytes }) => {
    expect(address.url).toMatch(/^https:\/\/huggingface\.co\/[\w.-]+\/[\w.-]+\/resolve\/[\da-f]{40}\//);
    expect(address.sha256).toMatch(/^[\da-f]{64}$/);
    const manual = readFileSync('docs/on-device.md', 'utf8');
    expect(manual).toContain(`${address.sha256}  ${name}.gguf`);
    expect(manual).toContain(address.url);
    expect(memoryBytes).toBeLessThan(2 ** 32);
  },
);
