import Papa from 'papaparse';
import type { Problem } from '../../domain/format';
import { headerScore } from '../sheets/headers';
import type { Opened } from './source';
import { HEADER_REACH, openTable } from './table';

const SEPARATORS = ['\t', ';', ',', '|'];

/** Papa Parse's own guess is misled by title rows and by prose, so the known headers get the first say. */
function separatorOf(text: string): string {
  const fits = SEPARATORS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(text.slice(0, 2 ** 20), {
      delimiter,
      preview: HEADER_REACH,
    });
    const widths = data.map((row) => row.length).filter((width) => width > 1);
    const alike = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
    const named = Math.max(0, ...data.map(headerScore));
    return (named > 1 ? named * 1000 : 0) + alike - errors.length;
  });
  return SEPARATORS[fits.indexOf(Math.max(...fits))]!;
}

/** People type spaces around quoted cells, and Excel copies a cell that opens with a quotation mark unquoted. */
function withStrictQuotes(text: string, separator: string): string {
  const edge = `[${separator}\\n]`;
  const proper = `"[^"]*(?:""[^"]*)*"`;
  const cell = new RegExp(`(?<=^|${edge})(?: *(${proper}) *(?=${edge}|$)|"[^\\t\\n]*)`, 'g');
  const pieces: string[] = [];
  let from = 0;
  // Only what changes is cut out: a plain replace would copy each quoted cell of a large file.
  for (const { 0: typed, 1: bare, index } of text.matchAll(cell)) {
    if (bare ? bare.length === typed.length : separator !== '\t') continue;
    pieces.push(text.slice(from, index), bare ?? `"${typed.replaceAll('"', '""')}"`);
    from = index + typed.length;
  }
  return pieces.join('') + text.slice(from);
}

/** CSV, TSV and cells pasted from a spreadsheet. Rows are counted as a spreadsheet shows them. */
export function openDelimited(name: string, source: string): Opened {
  const hint = /^"?sep=([\t;,|])"?\r?\n/i.exec(source);
  const text = source.slice(hint?.[0].length).replace(/\r\n?/g, '\n');
  const delimiter = hint?.[1] ?? separatorOf(text);
  const { data, errors } = Papa.parse<string[]>(withStrictQuotes(text, delimiter), {
    delimiter,
    newline: '\n',
  });
  const problems = [...new Set(errors.map(({ row }) => (row ?? 0) + 1))].map((at): Problem => ({
    level: 'error',
    at,
    message: 'A quotation mark opens a cell here and does not close it. Inside a cell, write it twice ("").',
  }));
  return openTable(name, data, problems);
}
