import type { Problem, Source } from '../../domain/format';
import { Invalid } from '../values';

export const SAMPLE_SIZE = 20;

const MB = 2 ** 20;
/** JSON Lines is streamed. Anything else is held whole, and a browser's strings end at 512 MB. */
export const LIMITS = { streamed: 1024 * MB, whole: 500 * MB };

export function refusePast(limit: number, bytes: number, what: string): void {
  if (bytes <= limit) return;
  const size = `${Math.ceil(bytes / MB).toLocaleString('en')} MB`;
  throw new Invalid(
    `${what} ${size}. The limit is 1 GB for JSON Lines and 500 MB for other files: split it.`,
  );
}

/** A source, with the faults that came to light in decoding it. They are complete once it has been read. */
export interface Opened extends Source {
  problems: Problem[];
  /** Set if the text is not Unicode, so that its encoding is a guess or the user's choice. */
  encoding?: string;
}

export async function take<T>(items: AsyncIterable<T>, count: number): Promise<T[]> {
  const taken: T[] = [];
  for await (const item of items) if (taken.push(item) === count) break;
  return taken;
}
