import type { Weights, WholeWeights } from '../../domain/weights';

export const CONFIG = 'mlc-chat-config.json';
export const INDEX = 'tensor-cache.json';
export const LIBRARY = 'model.wasm';

const RECORDS = 'locum-weights';

/** The key of a stored file, shaped as WebLLM expects. The host is reserved, and never contacted. */
export const keyOf = (folder: string, file = ''): string =>
  `https://weights.invalid/${folder}/resolve/main/${file}`;

/** WebLLM looks for each kind of file in a cache of its own. */
const cacheOf = (file: string): Promise<Cache> =>
  caches.open(file === CONFIG ? 'webllm/config' : file === LIBRARY ? 'webllm/wasm' : 'webllm/model');

/** GGUF files run to gigabytes and are read piece by piece, so they are kept as files. */
const ggufFolder = async (): Promise<FileSystemDirectoryHandle> =>
  (await navigator.storage.getDirectory()).getDirectoryHandle('weights', { create: true });

const ggufName = ({ folder, files }: Weights, file: string): string => `${folder}-${files.indexOf(file)}`;

function unlessMissing(error: Error): undefined {
  if (error.name !== 'NotFoundError') throw error;
}

/** A file is stored whole or not at all. */
export async function putFile(
  weights: Weights,
  file: string,
  body: ReadableStream<Uint8Array>,
): Promise<void> {
  if (weights.engine === 'webllm') {
    return (await cacheOf(file)).put(
      keyOf(weights.folder, file),
      new Response(await new Response(body).blob()),
    );
  }
  const handle = await (await ggufFolder()).getFileHandle(ggufName(weights, file), { create: true });
  await body.pipeTo(await handle.createWritable());
}

export async function findFile(weights: Weights, file: string): Promise<Blob | undefined> {
  if (weights.engine === 'webllm')
    return (await (await cacheOf(file)).match(keyOf(weights.folder, file)))?.blob();
  const handle = await (await ggufFolder()).getFileHandle(ggufName(weights, file)).catch(unlessMissing);
  return handle?.getFile();
}

export const filesOf = (weights: Weights): Promise<File[]> =>
  Promise.all(
    weights.files.map(async (file) => {
      const blob = await findFile(weights, file);
      if (!blob) throw new Error(`The browser has lost ${file}. Delete the stored model, and add it again.`);
      return new File([blob], file);
    }),
  );

export async function record(weights: Weights): Promise<void> {
  await (await caches.open(RECORDS)).put(keyOf(weights.folder), Response.json(weights));
}

export async function list(): Promise<Weights[]> {
  const records = await (await caches.open(RECORDS)).matchAll();
  const all: Weights[] = await Promise.all(records.map((each) => each.json()));
  return all.sort((a, b) => a.name.localeCompare(b.name));
}

export const find = async (id: string | undefined): Promise<WholeWeights | undefined> =>
  (await list()).find((weights): weights is WholeWeights => id !== undefined && weights.id === id);

export async function remove(weights: Weights): Promise<void> {
  // If this is interrupted, what is left shows as unfinished. On a full disk the record cannot change.
  await record({ ...weights, id: undefined }).catch(() => {});
  for (const file of weights.files) {
    if (weights.engine === 'webllm') await (await cacheOf(file)).delete(keyOf(weights.folder, file));
    else await (await ggufFolder()).removeEntry(ggufName(weights, file)).catch(unlessMissing);
  }
  await (await caches.open(RECORDS)).delete(keyOf(weights.folder));
}
