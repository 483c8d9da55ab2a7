import {
  size,
  type Transfer,
  type Weights,
  type WeightsSource,
  type WholeWeights,
} from '../../domain/weights';
import { type Contents, contentsOf } from './contents';
import * as weightsCache from './weights-cache';
import { Interrupted, type Source, sourceOf } from './sources';

/** wllama has 4 GiB of memory, for the weights and the context together. */
const LARGEST_GGUF = 3.6e9;
const DIGEST_PIECE = 2 ** 25;
const REPORT_EVERY_MS = 100;

/** WebCrypto cannot hash a stream, so this is the SHA-256 of the SHA-256s of pieces. */
async function digestOf(blobs: Blob[], signal: AbortSignal): Promise<string> {
  const hash = async (blob: Blob): Promise<ArrayBuffer> =>
    crypto.subtle.digest('SHA-256', await blob.arrayBuffer());
  const pieces: ArrayBuffer[] = [];
  for (const blob of blobs) {
    for (let at = 0; at < blob.size; at += DIGEST_PIECE) {
      signal.throwIfAborted();
      pieces.push(await hash(blob.slice(at, at + DIGEST_PIECE)));
    }
  }
  const digest = new Uint8Array(await hash(new Blob(pieces)), 0, 16);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Servers send error pages as files, and Git sends pointers in place of large ones. */
async function checkFile({ engine }: Weights, file: string, blob: Blob, stated = blob.size): Promise<void> {
  const start = await blob.slice(0, 4).text();
  if (engine === 'wllama' && start !== 'GGUF') throw new Error(`${file} is not a GGUF model.`);
  if (file === weightsCache.LIBRARY && start !== '\0asm')
    throw new Error('The model’s .wasm file is not WebAssembly.');
  if (blob.size !== stated) throw new Error(`${file} is damaged: it has ${blob.size} bytes, not ${stated}.`);
}

function checkSize({ engine, name }: Weights, bytes: number): void {
  if (engine === 'wllama' && bytes > LARGEST_GGUF) {
    throw new Error(
      `${name} is too large: a browser can run a GGUF model of up to ${size(LARGEST_GGUF)}. Choose a smaller one, or serve it with Ollama or llama.cpp.`,
    );
  }
}

async function copy(
  source: Source,
  weights: Weights,
  { sizes }: Contents,
  report: (transfer: Transfer) => void,
  signal: AbortSignal,
): Promise<void> {
  let total = [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);
  let reportedAt = -Infinity;
  const count = (bytes: number): void => {
    weights.bytes += bytes;
    checkSize(weights, weights.bytes);
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = performance.now();
    report({ bytes: weights.bytes, total });
  };

  for (const [index, file] of weights.files.entries()) {
    const kept = sizes.has(file) ? await weightsCache.findFile(weights, file) : undefined;
    if (kept) count(kept.size);
    else {
      const { body, bytes } = await source.open(file);
      // The parts of a GGUF model are about the same size.
      if (weights.engine === 'wllama') total = weights.bytes + bytes * (weights.files.length - index);
      else if (!sizes.has(file)) total += bytes;
      checkSize(weights, weights.bytes + bytes);
      const meter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, onward) {
          count(chunk.length);
          onward.enqueue(chunk);
        },
      });
      await weightsCache.putFile(weights, file, body.pipeThrough(meter, { signal })).catch((error) => {
        throw error instanceof TypeError
          ? new Interrupted(`The transfer of ${file} broke off. Try again.`)
          : error;
      });
    }
    await checkFile(weights, file, (await weightsCache.findFile(weights, file))!, sizes.get(file));
    await weightsCache.record(weights);
  }
  report({ bytes: weights.bytes, total: weights.bytes });
}

async function store(
  source: Source,
  contents: Contents,
  resumable: string,
  report: (transfer: Transfer) => void,
  signal: AbortSignal,
): Promise<WholeWeights> {
  const isTaken = (await weightsCache.list()).some(({ folder, id }) => id && folder === resumable);
  const folder = isTaken ? crypto.randomUUID() : resumable;
  const weights: Weights = {
    folder,
    engine: source.engine,
    name: source.name,
    files: contents.files,
    bytes: 0,
  };
  try {
    await weightsCache.record(weights);
    await copy(source, weights, contents, report, signal);
    const whole = { ...weights, id: await digestOf(await weightsCache.filesOf(weights), signal) };
    const twin = await weightsCache.find(whole.id);
    await (twin ? weightsCache.remove(weights) : weightsCache.record(whole));
    return twin ?? whole;
  } catch (error) {
    const canResume = error instanceof Interrupted && !signal.aborted && weights.engine === 'webllm';
    if (!canResume) await weightsCache.remove(weights);
    if ((error as Error).name !== 'QuotaExceededError') throw error;
    throw new Error(
      `This browser has no room for ${source.name}. Delete a stored model, or free some disk space.`,
      {
        cause: error,
      },
    );
  }
}

/** Copies a model into this browser's storage. Files that are there already are not stored twice. */
export async function addWeights(
  given: WeightsSource,
  report: (transfer: Transfer) => void = () => {},
  signal: AbortSignal = new AbortController().signal,
): Promise<WholeWeights> {
  const source = sourceOf(given, signal);
  const contents = await contentsOf(source);
  const resumable = await digestOf([new Blob([contents.signature])], signal);
  // Another tab may be filling the same folder.
  return navigator.locks.request(`weights ${resumable}`, { signal }, () =>
    store(source, contents, resumable, report, signal),
  );
}

/** What the download worker offers. Each worker serves one transfer. */
export interface DownloadWorker {
  add(source: WeightsSource, report: (transfer: Transfer) => void): Promise<WholeWeights>;
  cancel(): void;
}

export function serveDownload(): DownloadWorker {
  const controller = new AbortController();
  return {
    add: (source, report) => addWeights(source, report, controller.signal),
    cancel: () => controller.abort(),
  };
}
