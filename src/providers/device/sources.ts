import { type Address, type DeviceEngine, partsOf, type WeightsSource } from '../../domain/weights';
import { verified } from './checksum';
import { CONFIG, INDEX, LIBRARY } from './weights-cache';

/** Somewhere that a model's files can be read from, be it a disk or a server. */
export interface Source {
  engine: DeviceEngine;
  name: string;
  /** The parts of a GGUF model, in order. */
  parts: string[];
  /** A size that is not known is zero. */
  open(file: string): Promise<{ body: ReadableStream<Uint8Array>; bytes: number }>;
}

/** A failure that another try may get past, so the files that have arrived are worth keeping. */
export class Interrupted extends Error {}

function ggufSource(file: string, open: Source['open']): Source {
  return {
    engine: 'wllama',
    name: file.replace(/(-\d{5}-of-\d{5})?\.gguf$/i, ''),
    parts: partsOf(file),
    open,
  };
}

function fromFiles(given: File[]): Source {
  // A Mac leaves `._` twins on a USB stick, and an `mmproj` file serves images alone.
  const files = given.filter(({ name }) => !/^\.|mmproj/i.test(name));
  const named = (pattern: RegExp): File[] => files.filter(({ name }) => pattern.test(name));
  const open: Source['open'] = async (name) => {
    const matches = name === LIBRARY ? named(/\.wasm$/i) : files.filter((file) => file.name === name);
    const what = name === LIBRARY ? 'the model’s compiled library (a .wasm file)' : name;
    if (matches.length > 1)
      throw new Error(`There is more than one of ${what}. Choose the folder of one model.`);
    if (name === INDEX && named(/^ndarray-cache\.json$/).length > matches.length)
      throw new Error(`This folder was made for an older version of WebLLM: it has no ${INDEX}.`);
    if (!matches[0]) throw new Error(`A file is missing: ${what}. Choose all of the model’s files together.`);
    return { body: matches[0].stream(), bytes: matches[0].size };
  };

  const config = files.find(({ name }) => name === CONFIG);
  if (config) {
    const name = config.webkitRelativePath.split('/').at(-2) ?? 'WebLLM model';
    return { engine: 'webllm', name, parts: [], open };
  }
  const ggufs = (files.length === 1 ? files : named(/\.gguf$/i)).map(({ name }) => ggufSource(name, open));
  const names = [...new Set(ggufs.map(({ name }) => name))];
  if (names.length > 1) throw new Error(`These are different models: ${names.join(', ')}. Choose one.`);
  if (!ggufs[0]) throw new Error(`There is no model here. Locum looks for a .gguf file, or for ${CONFIG}.`);
  return ggufs[0];
}

async function download(url: URL, signal: AbortSignal): ReturnType<Source['open']> {
  const options = { signal, credentials: 'omit', referrerPolicy: 'no-referrer', cache: 'no-store' } as const;
  const response = await fetch(url, options).catch(() => {
    throw new Interrupted(
      `Could not download from ${url.origin}. Check the network. The server must allow this site (CORS), and must not redirect to another host.`,
    );
  });
  if (!response.ok || !response.body) {
    const Failure = response.status >= 500 || response.status === 429 ? Interrupted : Error;
    throw new Failure(`The server answered ${response.status} for ${url.origin}${url.pathname}.`);
  }
  return { body: response.body, bytes: Number(response.headers.get('content-length')) };
}

function fromAddress({ url, library, sha256 }: Address, signal: AbortSignal): Source {
  const { pathname, search } = new URL(url);
  const path = pathname.replace(CONFIG, '').replace(/\/$/, '');
  const last = decodeURIComponent(
    path
      .replace(/\/resolve\/[^/]+$/, '')
      .split('/')
      .at(-1)!,
  );
  const isGguf = /\.gguf$/i.test(last);
  const base = isGguf ? new URL(url) : Object.assign(new URL(url), { pathname: `${path}/` });
  const open: Source['open'] = async (file) => {
    const at = new URL((file === LIBRARY && library) || encodeURIComponent(file) + search, base);
    const { body, bytes } = await download(at, signal);
    return { body: sha256 ? body.pipeThrough(verified(file, sha256)) : body, bytes };
  };
  return isGguf
    ? ggufSource(last, open)
    : { engine: 'webllm', name: last || 'WebLLM model', parts: [], open };
}

export const sourceOf = (given: WeightsSource, signal: AbortSignal): Source =>
  'files' in given ? fromFiles(given.files) : fromAddress(given, signal);
