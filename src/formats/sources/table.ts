import type { Entry, Problem } from '../../domain/format';
import { headerScore } from '../sheets/headers';
import { SAMPLE_SIZE, type Opened } from './source';

/** How far down a header may lie, under titles and notes. */
export const HEADER_REACH = 50;

/** Locum's own workbooks put this invisible character around a text whose outer spaces are part of it. */
export const FENCE = '\u2060';

export function tidyCell(cell: string): string {
  if (cell.length > 1 && cell.startsWith(FENCE) && cell.endsWith(FENCE)) return cell.slice(1, -1);
  return (
    /[\r\u200b]/.test(cell) ? cell.replace(/\r\n?/g, '\n').replace(/^\u200b+|\u200b$/g, '') : cell
  ).trim();
}

const TOO_WIDE =
  'This row has more cells than the header. A text that holds the separator needs quotes around it.';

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
export function openTable(name: string, grid: string[][], problems: Problem[] = []): Opened {
  for (const row of grid) row.forEach((cell, column) => (row[column] = tidyCell(cell)));
  const top = headerIndex(grid);
  const header = grid[top] ?? [];
  const names = namesOf(header);
  const used = [...names.keys()].filter(
    (column) => header[column] || grid.some((row, at) => at > top && row[column]),
  );
  const body = [...grid.keys()].filter(
    (at) => at > top && grid[at]!.some(Boolean) && header.some((cell, column) => cell !== grid[at]![column]),
  );
  for (const at of body)
    if (grid[at]!.slice(header.length).some(Boolean))
      problems.push({ level: 'error', at: at + 1, message: TOO_WIDE });
  const entryAt = (at: number): Entry => ({
    at: at + 1,
    value: Object.fromEntries(used.map((column) => [names[column], grid[at]![column] ?? ''])),
  });
  async function* entries() {
    for (const at of body) yield entryAt(at);
  }
  return { name, unit: 'row', grid, problems, entries, sample: body.slice(0, SAMPLE_SIZE).map(entryAt) };
}
