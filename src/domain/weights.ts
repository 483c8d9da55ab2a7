import { originRefusal } from './address';
import type { Connection, Model } from './model';

export type DeviceEngine = 'webllm' | 'wllama';

/** The files of a model that is stored in this browser. */
export interface Weights {
  /** A digest of the files, the same on every computer. It is missing until all of them are stored. */
  id?: string;
  /** Where the files are kept. */
  folder: string;
  engine: DeviceEngine;
  name: string;
  files: string[];
  bytes: number;
  speed?: Model['speed'];
}

export type WholeWeights = Weights & { id: string };

export interface Address {
  /** A .gguf file, or the folder of a WebLLM model. */
  url: string;
  /** A WebLLM model's compiled library, where it is not in that folder. */
  library?: string;
  /** What a .gguf file must hash to, where that is known. */
  sha256?: string;
}

export type WeightsSource = Address | { files: File[] };

export interface Transfer {
  bytes: number;
  /** Zero if it is not known. */
  total: number;
}

export const connectionTo = ({ engine, name, id }: WholeWeights): Connection => ({
  provider: engine,
  url: '',
  name,
  options: { weights: id },
});

export const size = (bytes: number): string =>
  bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.max(1, Math.round(bytes / 1e6))} MB`;

const SPLIT = /-\d{5}(?=-of-(\d{5})\.gguf$)/i;

/** All the parts of a GGUF model, in order, from the name or path of one. */
export function partsOf(file: string): string[] {
  const total = Number(SPLIT.exec(file)?.[1]) || 0;
  const part = (_: unknown, index: number): string =>
    file.replace(SPLIT, `-${String(index + 1).padStart(5, '0')}`);
  return total ? Array.from({ length: total }, part) : [file];
}

const HUGGING_FACE = 'https://huggingface.co';

/** The address of the files themselves, from one that was typed or copied out of a browser. */
export function addressIn(text: string): Address {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error('Enter a whole address, such as https://intranet.example/models/model.gguf.');
  }
  const refusal = originRefusal(url.origin);
  if (refusal) throw new Error(refusal);
  if (url.username || url.password) throw new Error('The address must work without a name and password.');
  if (url.origin === HUGGING_FACE) url.pathname = url.pathname.replace('/blob/', '/resolve/');
  return { url: url.href };
}

/** Every origin that a download may reach. Hugging Face redirects large files to hosts under hf.co. */
export function originsOf({ url, library = url }: Address): string[] {
  const origins = new Set([new URL(url).origin, new URL(library).origin]);
  return [...origins, ...(origins.has(HUGGING_FACE) ? ['https://*.hf.co'] : [])];
}
