import type { Case } from '../domain/case';
import type { Entry, Imported, Problem, Source } from '../domain/format';
import { Invalid } from './values';

export interface Collected extends Imported {
  /** Where each case starts in the file. */
  places: number[];
}

/** Runs one step of reading, and lists a fault in the file instead of stopping at it. */
export function noting<T>(problems: Problem[], at: number | undefined, step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof Invalid)) throw error;
    problems.push({ level: 'error', at: error.at ?? at, message: error.message });
  }
}

/** Reads a layout that has one case in each entry. `read` is given the case's 0-based position. */
export async function collect(
  source: Source,
  read: (value: Entry['value'], position: number) => Case,
): Promise<Collected> {
  const cases: Case[] = [];
  const places: number[] = [];
  const problems: Problem[] = [];
  for await (const { at, value } of source.entries()) {
    noting(problems, at, () => {
      cases.push(read(value, cases.length));
      places.push(at);
    });
  }
  return { cases, problems, places };
}
