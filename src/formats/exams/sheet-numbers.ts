/** A sheet's numeric keys. One cell is often ambiguous, so the rest of its column, or the user, decides. */
import type { Entry, Question } from '../../domain/format';
import { type DateOrder, quantitiesIn } from '../../domain/quantity';
import { quantityText } from '../../domain/task';
import { Invalid, quoted } from '../values';
import { formOf, type Range, rangeOf } from './quantity';
import type { Columns } from './sheet-columns';

type Row = Entry['value'];

const ASK_ORDER: Question = {
  id: 'date-order',
  text: 'A date such as 03/04/2026 can be read in two ways. Which comes first in this file?',
  options: [
    { value: 'day-first', label: 'The day' },
    { value: 'month-first', label: 'The month' },
  ],
};
const ASK_TOLERANCE: Question = {
  id: 'tolerance',
  text: 'Excel stores 5% as 0.05. What does a tolerance below 1 mean in this workbook?',
  options: [
    { value: 'share', label: 'A share of the right answer: 0.05 is 5%' },
    { value: 'typed', label: 'Just that number' },
  ],
};

/** Excel's number for 1 January 1970. */
const EXCEL_EPOCH = 25_569;

/** The order that the unmistakable dates use. */
function orderOf(dates: string[]): DateOrder | undefined {
  const dayFirst = dates.some((key) => /^(1[3-9]|[23]\d)[-/.]\d/.test(key));
  const monthFirst = dates.some((key) => /^\d\d?[-/.](1[3-9]|[23]\d)[-/.]/.test(key));
  if (dayFirst !== monthFirst) return dayFirst ? 'day-first' : 'month-first';
}

export interface NumberColumns {
  questions: Question[];
  rangeOf(row: Row): Range;
}

export function numberColumns(
  columns: Columns,
  rows: Row[],
  replies: Record<string, string>,
  isWorkbook: boolean,
): NumberColumns {
  const cell = (row: Row, role: 'key' | 'low' | 'high' | 'tolerance') =>
    String(row[columns[role] ?? ''] ?? '');
  const keys = rows.map((row) => cell(row, 'key'));
  const dates = keys.filter((key) => key.length <= 10 && formOf(key) === 'date');
  const order = orderOf(dates) ?? (replies[ASK_ORDER.id] as DateOrder | undefined);
  const isFraction = (row: Row) => isWorkbook && /^0\.\d+$/.test(cell(row, 'tolerance'));
  const hasCommas = rows.some(
    (row) => /^-?\d+,\d\d?$/.test(cell(row, 'key')) || /^\d+,\d\d?$/.test(cell(row, 'tolerance')),
  );

  function quantity(row: Row, role: 'key' | 'low' | 'high'): string {
    const typed = cell(row, role);
    if (hasCommas && /^-?[1-9]\d{0,2}\.\d{3}$/.test(typed))
      throw new Invalid(
        `Other rows have decimal commas, so the point in ${quoted(typed)} could mark thousands. Retype it.`,
      );
    const isSerial = /\bdate\b/i.test(columns.key!) && /^\d{5}$/.test(typed);
    return isSerial ? quantityText('date', Number(typed) - EXCEL_EPOCH) : typed;
  }

  function tolerance(row: Row): string {
    const typed = cell(row, 'tolerance');
    if (isFraction(row) && replies[ASK_TOLERANCE.id] === 'share') return `${Number(typed) * 100}%`;
    return /\d$/.test(typed) && columns.tolerance!.includes('%') ? `${typed}%` : typed;
  }

  const needsOrder = !order && dates.some((key) => quantitiesIn(key, 'date')[0]?.values.length === 2);
  const needsTolerance = !replies[ASK_TOLERANCE.id] && rows.some(isFraction);
  return {
    questions: [...(needsOrder ? [ASK_ORDER] : []), ...(needsTolerance ? [ASK_TOLERANCE] : [])],
    rangeOf: (row) =>
      rangeOf(
        {
          key: quantity(row, 'key'),
          low: quantity(row, 'low'),
          high: quantity(row, 'high'),
          tolerance: tolerance(row),
        },
        order,
      ),
  };
}
