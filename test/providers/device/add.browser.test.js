import { hasModelInCache, MLCEngine, modelVersion, prebuiltAppConfig } from '@mlc-ai/web-llm';
import { afterEach, expect, test, vi } from 'vitest';
import { offersFor } from '../../../src/domain/weights-catalogue';
import { addWeights } from '../../../src/providers/device/add';
import { explain } from '../../../src/providers/device/explain';
import * as weightsCache from '../../../src/providers/device/weights-cache';
import { WebLlm } from '../../../src/providers/device/webllm';
import { webLlmFiles } from './webllm-files';

const add = (contents) =>
  addWeights({
    files: Object.entries(contents)
      .filter(([, content]) => content !== undefined)
      .map(([name, content]) => new File([content], name)),
  });

// Other test files store models at the same time.
const mine = async () => (await weightsCache.list()).filter(({ name }) => !name.startsWith('tiny'));

afterEach(async () => {
  vi.restoreAllMocks();
  for (const weights of await mine()) await weightsCache.remove(weights);
});

test('WebLLM finds a model that was added from a folder, until it is deleted', async () => {
  const { 'model.wasm': library, ...rest } = webLlmFiles();
  const weights = await add({ ...rest, 'any-name-webgpu.wasm': library, '._any-name-webgpu.wasm': 'x' });
  const appConfig = { model_list: [{ model_id: 'it', model: weightsCache.keyOf(weights.folder) }] };
  expect(await hasModelInCache('it', appConfig)).toBe(true);
  await weightsCache.remove(weights);
  expect(await hasModelInCache('it', appConfig)).toBe(false);
  for (const name of await caches.keys()) {
    const keys = await (await caches.open(name)).keys();
    expect(keys.filter(({ url }) => url.includes(weights.folder))).toEqual([]);
  }
});

test('WebLLM reads the stored config, and starts the stored library, without the network', async () => {
  const weights = await add(webLlmFiles());
  const offline = () => Promise.reject(new Error('There is no network.'));
  const requests = [vi.spyOn(globalThis, 'fetch'), vi.spyOn(Cache.prototype, 'add')];
  for (const spy of requests) spy.mockImplementation(offline);
  const instantiate = vi.spyOn(WebAssembly, 'instantiate');
  const webLlm = new WebLlm((config) => new MLCEngine(config), weightsCache.filesOf);
  await expect(webLlm.load(weights, 4096, () => {})).rejects.toThrow();
  expect(new TextDecoder().decode(instantiate.mock.calls[0][0])).toBe(webLlmFiles()['model.wasm']);
  for (const spy of requests) expect(spy).not.toHaveBeenCalled();
});

/** A module that imports one function, `env.old`. The libraries of v0_2_30 to v0_2_80 fail in the same way. */
const OLDER_LIBRARY = '\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x02\x0b\x01\x03env\x03old\0\0';

test.each([
  [
    OLDER_LIBRARY,
    new RegExp(`another version of WebLLM.* ${/\d+_\d+_\d+/.exec(modelVersion)[0].replaceAll('_', '.')}`),
  ],
  [OLDER_LIBRARY.slice(0, -3), /damaged or incomplete/],
])('a library for another WebLLM is told from a damaged one: %#', async (library, cause) => {
  const weights = await add({ ...webLlmFiles(), 'model.wasm': library });
  const webLlm = new WebLlm((config) => new MLCEngine(config), weightsCache.filesOf);
  expect(await webLlm.load(weights, 4096, () => {}).catch(explain)).toMatch(cause);
});

test.each([true, false])('each offer is as WebLLM itself lists it (f16: %s)', (f16) => {
  const offers = offersFor('webllm', { gpu: 'usable', f16, memoryBytes: 32e9 });
  expect(offers).toHaveLength(5);
  for (const { name, address, memoryBytes } of offers) {
    const listed = prebuiltAppConfig.model_list.find(({ model_id }) => model_id === name);
    expect(address).toEqual({ url: `${listed.model}/resolve/main/`, library: listed.model_lib });
    expect(memoryBytes / 2 ** 20).toBe(Math.round(listed.vram_required_MB));
    expect(name.includes('f16')).toBe(f16);
  }
});

test('the same bytes are stored once under any name, and other bytes are another model', async () => {
  const [first, same, other] = [
    await add({ 'a.gguf': 'GGUF one' }),
    await add({ 'b.GGUF': 'GGUF one' }),
    await add({ 'a.gguf': 'GGUF two' }),
  ];
  expect(same).toEqual(first);
  expect(other.id).not.toBe(first.id);
  expect(await mine()).toHaveLength(2);
  expect(await add(webLlmFiles())).toEqual(await add(webLlmFiles()));
  expect(await mine()).toHaveLength(3);
});

test('the parts of a split model are put in order, and its image part is left out', async () => {
  const parts = {
    'm-00002-of-00002.gguf': 'GGUF2',
    'mmproj-m.gguf': 'GGUF',
    'm-00001-of-00002.gguf': 'GGUF1',
  };
  const weights = await add(parts);
  expect(weights).toMatchObject({ name: 'm', bytes: 10 });
  expect(await Promise.all((await weightsCache.filesOf(weights)).map((file) => file.text()))).toEqual([
    'GGUF1',
    'GGUF2',
  ]);
});

test.each([
  [{ 'cases.xlsx': 'PK' }, 'cases.xlsx is not a GGUF model'],
  [{ 'empty.gguf': '' }, 'empty.gguf is not a GGUF model'],
  [{ 'a.txt': '', 'b.txt': '' }, 'There is no model here'],
  [{ 'a.gguf': 'GGUF', 'b.gguf': 'GGUF' }, 'different models: a, b'],
  [{ 'm-00001-of-00002.gguf': 'GGUF' }, 'missing: m-00002-of-00002.gguf'],
  [{ ...webLlmFiles(), 'model.wasm': undefined }, 'missing: the model’s compiled library'],
  [{ ...webLlmFiles(), 'model.wasm': '<html>' }, 'is not WebAssembly'],
  [
    { ...webLlmFiles(), 'params_shard_1.bin': 'bb' },
    'params_shard_1.bin is damaged: it has 2 bytes, not 2000',
  ],
  [
    { ...webLlmFiles(), 'tensor-cache.json': undefined, 'ndarray-cache.json': '{}' },
    'older version of WebLLM',
  ],
  [{ ...webLlmFiles(), 'tensor-cache.json': '{' }, 'tensor-cache.json is not that of a WebLLM model'],
])('bad files get their cause, and leave nothing: %#', async (contents, message) => {
  await expect(add(contents)).rejects.toThrow(message);
  expect(await mine()).toEqual([]);
});

/** Downloads `chunks` from a stand-in for the network, with the checksum of `published`. */
async function download(chunks, published = chunks) {
  const digest = await crypto.subtle.digest('SHA-256', await new Blob(published).arrayBuffer());
  const body = new ReadableStream({
    start(stream) {
      for (const chunk of chunks) stream.enqueue(new TextEncoder().encode(chunk));
      stream.close();
    },
  });
  vi.spyOn(globalThis, 'fetch').mockResolvedValueOnce(new Response(body));
  return addWeights({ url: 'https://models.invalid/m.gguf', sha256: new Uint8Array(digest).toHex() });
}

const CHUNKS = ['GGUF', 'a'.repeat(100), 'b'.repeat(70_000)];

test('a download with the published checksum is the same model as its file', async () => {
  expect(await download(CHUNKS)).toEqual(await add({ 'carried.gguf': CHUNKS.join('') }));
});

test.each([
  ['one byte changed', CHUNKS.with(1, `${'a'.repeat(99)}c`)],
  ['its end missing', CHUNKS.slice(0, 2)],
  ['a page in its place', ['<html>Blocked</html>']],
])('a download with %s is refused, and nothing is kept', async (_, chunks) => {
  const opened = vi.spyOn(FileSystemFileHandle.prototype, 'createWritable');
  await expect(download(chunks, CHUNKS)).rejects.toThrow('its checksum differs');
  expect(await mine()).toEqual([]);
  await expect(opened.mock.contexts[0].getFile()).rejects.toMatchObject({ name: 'NotFoundError' });
});

test('a second try takes the place of one that a closed tab left unfinished', async () => {
  const first = await download(CHUNKS);
  await weightsCache.record({ ...first, id: undefined });
  await download(CHUNKS);
  expect(await mine()).toEqual([first]);
});

test('two models of one name can be added at once', async () => {
  const both = await Promise.all([add({ 'a.gguf': 'GGUF one' }), add({ 'a.gguf': 'GGUF two' })]);
  const texts = both.map(async (weights) => (await weightsCache.filesOf(weights))[0].text());
  expect(await Promise.all(texts)).toEqual(['GGUF one', 'GGUF two']);
});

test('a model that no browser can run is refused before it is copied', async () => {
  const file = Object.defineProperty(new File(['GGUF'], 'huge.gguf'), 'size', { value: 5e9 });
  await expect(addWeights({ files: [file] })).rejects.toThrow('up to 3.6 GB');
});

test('a full disk gets a plain message, and leaves nothing', async () => {
  const full = new DOMException('Quota exceeded.', 'QuotaExceededError');
  vi.spyOn(FileSystemFileHandle.prototype, 'createWritable').mockRejectedValue(full);
  await expect(add({ 'a.gguf': 'GGUF' })).rejects.toThrow('This browser has no room for a.');
  expect(await mine()).toEqual([]);
});
