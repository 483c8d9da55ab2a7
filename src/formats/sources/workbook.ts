import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import readXlsx from 'read-excel-file/universal';
import { messageOf } from '../../domain/errors';
import type { Problem } from '../../domain/format';
import { Invalid } from '../values';
import { LIMITS, refusePast, type Opened } from './source';
import { openTable } from './table';

/** The library fills the rectangle up to the last cell, so one stray cell far out could exhaust memory. */
const MOST_CELLS = 50_000_000;
const EXCEL_ERROR =
  "A cell holds an Excel error, such as #NAME?. To keep a text that starts with = or -, type ' before it.";

const attribute = (tag: string, name: string) => new RegExp(`[\\s:]${name}="([^"]*)"`).exec(tag)?.[1];
const tagsIn = (xml: string, name: string) =>
  xml.match(new RegExp(`<(?:\\w+:)?${name}[\\s/][^<>]*>`, 'g')) ?? [];

/** The 0-based row and column of an address such as `B7`. */
function cellAt(address: string): [number, number] {
  const letters = address.replace(/\d+/, '');
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return [Number(address.slice(letters.length)) - 1, column - 1];
}

function unpack(bytes: Uint8Array): Unzipped {
  let size = 0;
  unzipSync(bytes, { filter: ({ originalSize }) => ((size += originalSize), false) });
  refusePast(LIMITS.whole, size, 'This workbook unpacks to');
  return unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
}

/** By style, how many digits a format such as `000` pads a number to. */
function paddings(styles: string): (number | undefined)[] {
  const codes = new Map(
    tagsIn(styles, 'numFmt').map((tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')]),
  );
  return tagsIn(styles.slice(styles.indexOf('cellXfs')), 'xf').map(
    (tag) => /^0+$/.exec(codes.get(attribute(tag, 'numFmtId')) ?? '')?.[0].length,
  );
}

/** The library reads `007` as 7, so it is made text; and an error as an empty cell, so that is listed. */
function asShown(xml: string, widths: (number | undefined)[], problems: Problem[]): string {
  let [rows, columns] = [0, 0];
  return xml.replace(/<c( [^<>]*[^/])>(?:<v>(\d+)<\/v>)?/g, (cell, attributes: string, whole?: string) => {
    const address = attribute(attributes, 'r') ?? 'A1';
    const [row, column] = cellAt(address);
    [rows, columns] = [Math.max(rows, row + 1), Math.max(columns, column + 1)];
    if (rows * columns > MOST_CELLS)
      throw new Invalid(`A sheet spans over 50 million cells, out to ${address}. Delete any stray cells.`);
    const type = attribute(attributes, 't') ?? 'n';
    if (type === 'e') problems.push({ level: 'error', at: row + 1, message: EXCEL_ERROR });
    const width = type === 'n' && widths[Number(attribute(attributes, 's'))];
    return whole && width ? `<c r="${address}" t="str"><v>${whole.padStart(width, '0')}</v>` : cell;
  });
}

/** A cell that is merged downward belongs to each row that it spans. */
function fillMerged(grid: string[][], ranges: string[]) {
  const inUse = grid.map((row) => row.some(Boolean));
  for (const range of ranges) {
    const [[top, column], [bottom] = [0]] = range.split(':').map(cellAt) as [[number, number], [number]?];
    for (let row = top + 1; row <= Math.min(bottom, grid.length - 1); row++)
      if (inUse[row] && grid[top]![column]) grid[row]![column] ||= grid[top]![column];
  }
}

function textOf(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/T00:00:00.000Z$|\.000Z$/, '');
  // Excel shows 15 digits, which hides the noise of binary fractions.
  return String(typeof cell === 'number' && cell % 1 ? Number(cell.toPrecision(15)) : (cell ?? ''));
}

async function sheetsOf(file: File): Promise<Opened[]> {
  const parts = unpack(new Uint8Array(await file.arrayBuffer()));
  const xmlOf = (path: string) => strFromU8(parts[path] ?? new Uint8Array());
  if (!parts['xl/workbook.xml'])
    throw new Invalid('This is not an Excel workbook. Unpack it if it is a zip file, or save it as .xlsx.');
  const links = tagsIn(xmlOf('xl/_rels/workbook.xml.rels'), 'Relationship');
  const widths = paddings(xmlOf('xl/styles.xml'));
  const found = tagsIn(xmlOf('xl/workbook.xml'), 'sheet').map((sheet) => {
    const link = links.find((tag) => attribute(tag, 'Id') === attribute(sheet, 'id')) ?? '';
    const path = `xl/${attribute(link, 'Target')?.replace(/^\/xl\//, '')}`;
    const xml = xmlOf(path);
    const problems: Problem[] = [];
    parts[path] = strToU8(asShown(xml, widths, problems));
    return { problems, merges: tagsIn(xml, 'mergeCell').map((tag) => attribute(tag, 'ref') ?? 'A1') };
  });
  const sheets = await readXlsx(zipSync(parts, { level: 0 }).buffer as ArrayBuffer, { trim: false });
  return sheets.map(({ sheet, data = [] }, index) => {
    const grid = data.map((row) => row.map(textOf));
    const { merges, problems } = found[index]!;
    fillMerged(grid, merges);
    return { ...openTable(file.name, grid, problems), sheet };
  });
}

export async function openWorkbook(file: File): Promise<Opened[]> {
  try {
    return await sheetsOf(file);
  } catch (error) {
    if (error instanceof Invalid) throw error;
    throw new Invalid(`This workbook is damaged (${messageOf(error)}). Open it in Excel and save it again.`);
  }
}
