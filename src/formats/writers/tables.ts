import Papa from 'papaparse';
import writeXlsx, { type Cell as XlsxCell } from 'write-excel-file/universal';
import { FENCE, tidyCell } from '../sources/table';

export type Cell = string | number | null | undefined;

export interface Table {
  name: string;
  columns: { header: string; width?: number }[];
  rows: Cell[][];
}

/** Excel refuses a workbook that goes past these. */
export const LONGEST_CELL = 32_767;
const MOST_ROWS = 1_048_575;

/** With a byte-order mark for Excel. A text that could pass for a formula gets an apostrophe before it. */
export function writeCsv({ columns, rows }: Table): Blob {
  const lines = [columns.map(({ header }) => header), ...rows].map(
    // The library's own pattern misses a formula that runs over several lines.
    (row) => `${Papa.unparse([row], { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ })}\r\n`,
  );
  return new Blob(['\ufeff', ...lines], { type: 'text/csv' });
}

/** What XML cannot hold, the library would drop. Excel's `_xHHHH_` notation keeps it. */
const NOT_FOR_XML = /(?![\t\n])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\ufffd]|_(?=x[\da-f]{4})/giu;
const escaped = (found: string) =>
  found.replace(/[^]/g, (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`);

const CUT = '… [cut: Excel holds no more in a cell]';

function xlsxCell(value: Cell): XlsxCell {
  if (typeof value === 'number') return { value, alignVertical: 'top' };
  const style = { type: String, wrap: true, alignVertical: 'top' } as const;
  if (!value) return { ...style, format: '@' };
  // The library keeps its texts in a plain object, and spoils the workbook over one such as “constructor”.
  const exact = tidyCell(value) === value && !(value in {}) ? value : FENCE + value + FENCE;
  const fitting = exact.length > LONGEST_CELL ? value.slice(0, LONGEST_CELL - CUT.length) + CUT : exact;
  // The text format keeps 007 and =… as typed, also after an edit. Old Excel shows a long text in it as ####.
  return {
    ...style,
    value: fitting.replace(NOT_FOR_XML, escaped),
    ...(value.length < 256 && { format: '@' }),
  };
}

/** Every text is written as text, never as a formula. */
export function writeWorkbook(tables: Table[]): Promise<Blob> {
  if (tables.some(({ rows }) => rows.length > MOST_ROWS))
    throw new Error('This has more rows than an Excel sheet can hold. Choose another format.');
  return writeXlsx(
    tables.map(({ name, columns, rows }) => ({
      sheet: name,
      stickyRowsCount: 1,
      columns: columns.map(({ width = 14 }) => ({ width })),
      data: [
        columns.map(({ header }) => ({
          value: header,
          fontWeight: 'bold' as const,
          backgroundColor: '#E8EEF2',
        })),
        ...rows.map((row) => row.map(xlsxCell)),
      ],
    })),
  ).toBlob();
}
