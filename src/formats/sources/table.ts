import type { Entry, Problem } from '../../domain/format';
import { headerScore } from '../sheets/headers';
import { inMemory, type Opened } from './source';

/** How far down a header may lie, under titles and notes. */
export const HEADER_REACH = 50;

/** Locum's own workbooks put this invisible character around a text whose outer spaces are part of it. */
export const FENCE = '\u2060';

export const tidyCell = (cell: string): string =>
  cell.length > 1 && cell.startsWith(FENCE) && cell.endsWith(FENCE)
    ? cell.slice(1, -1)
    : cell
        .replace(/\r\n?/g, '\n')
        .replace(/^[\u200b\ufeff]+|[\u200b\ufeff]$/g, '')
        .trim();

export const isUnnamed = (header: string): boolean => /^Column \d+$/.test(header);

const filled = (row: string[]) => row.filter(Boolean).length;

/** The row that names the most known columns or, failing that, the first that is about as full as any. */
function headerIndex(grid: string[][]): number {
  const top = grid.slice(0, HEADER_REACH);
  const scores = top.map(headerScore);
  const best = Math.max(...scores);
  if (best >= 2) return scores.indexOf(best);
  const widest = Math.max(...top.map(filled));
  return widest > 0 ? top.findIndex((row) => filled(row) > widest / 2) : grid.findIndex(filled);
}

function namesOf(header: string[]): string[] {
  const seen = new Map<string, number>();
  return header.map((cell, index) => {
    const name = cell || `Column ${index + 1}`;
    const times = (seen.get(name.toLowerCase()) ?? 0) + 1;
    seen.set(name.toLowerCase(), times);
    return times > 1 ? `${name} (${times})` : name;
  });
}

/** Keys each row by the header. Empty rows and repeats of the header are no entries. */
export function openTable(name: string, cells: string[][], problems: Problem[] = []): Opened {
  const grid = cells.map((row) => row.map(tidyCell));
  const top = headerIndex(grid);
  const header = grid[top] ?? [];
  const names = namesOf(header);
  const used = [...names.keys()].filter(
    (column) => header[column] || grid.some((row, at) => at > top && row[column]),
  );
  const entries: Entry[] = [];
  grid.forEach((row, index) => {
    if (index <= top || !row.some(Boolean) || header.every((cell, column) => cell === row[column])) return;
    if (row.slice(header.length).some(Boolean)) {
      const message =
        'This row has more cells than the header. A text that holds the separator needs quotes around it.';
      problems.push({ level: 'error', at: index + 1, message });
    }
    entries.push({
      at: index + 1,
      value: Object.fromEntries(used.map((column) => [names[column], row[column] ?? ''])),
    });
  });
  return { ...inMemory(name, 'row', entries), grid, problems };
}
