import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const sources = readdirSync('src', { recursive: true })
  .map((name) => name.replaceAll('\\', '/'))
  .filter((name) => /\.(ts|svelte)$/.test(name) && !name.startsWith('cli/'))
  .sort();
const filesWith = (pattern) => sources.filter((name) => pattern.test(readFileSync(`src/${name}`, 'utf8')));

test('only the gate calls a model’s worker', () => {
  expect(filesWith(/\bcallWorker\b/)).toEqual(['engine/privacy/gate.ts', 'engine/privacy/workers.ts']);
});

test('only saveFile starts a download', () => {
  expect(filesWith(/\bdownload(: name|=)|\.download =|showSaveFilePicker/)).toEqual([
    'ui/privacy/save-file.ts',
  ]);
});

test('nothing uses a way out that the browser’s policy would not stop', () => {
  expect(filesWith(/window\.open|RTCPeerConnection|navigator\.share|console\./)).toEqual([]);
});
