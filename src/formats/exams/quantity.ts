import { type DateOrder, quantitiesIn } from '../../domain/quantity';
import type { NumberCase } from '../../domain/task';
import { Invalid, isBlank, points, quoted, text } from '../values';

export type Range = Pick<NumberCase, 'form' | 'expected' | 'low' | 'high'>;

export function formOf(value: unknown): NumberCase['form'] {
  const typed = String(value);
  if (/\d[-/.]\d+[-/.]\d/.test(typed) || quantitiesIn(typed, 'date').length > 0) return 'date';
  return quantitiesIn(typed, 'weeks').length > 0 ? 'weeks' : 'decimal';
}

function quantityOf(value: unknown, form: NumberCase['form'], what: string, order?: DateOrder): number {
  if (form === 'decimal')
    return points(typeof value === 'string' ? value.replace(/(?<=\d)\s(?=\d{3}\b)/g, '') : value, what);
  const values = quantitiesIn(text(value, what), form, order).flatMap((found) => found.values);
  if (values.length === 1) return values[0]!;
  const example = form === 'date' ? 'a date, such as 2026-03-31' : 'a span, such as 12 weeks 3 days';
  throw new Invalid(`${what} should be ${example}, but is ${quoted(value)}.`);
}

/** A key with its limits or its tolerance, which is a percentage or in the key's own unit (days, for a date). */
export function rangeOf(
  cells: Record<'key' | 'low' | 'high' | 'tolerance', unknown>,
  order?: DateOrder,
): Range {
  const form = formOf(cells.key);
  const expected = quantityOf(cells.key, form, 'The right answer', order);
  const typed = String(cells.tolerance ?? '')
    .replace(/^\s*(?:±|\+\/?-)| ?days?$/gi, '')
    .trim();
  const size = typed ? Math.abs(points(typed.replace(/ ?%$/, ''), 'The tolerance')) : 0;
  if (typed.endsWith('%') && form === 'date') throw new Invalid('Give a date’s tolerance in days.');
  const margin = typed.endsWith('%') ? (Math.abs(expected) * size) / 100 : size;
  const limit = (value: unknown, what: string, side: number) =>
    isBlank(value)
      ? expected + side * (form === 'decimal' ? margin : Math.floor(margin))
      : quantityOf(value, form, what, order);
  const limits = [limit(cells.low, 'The lower limit', -1), limit(cells.high, 'The upper limit', 1)];
  const [low, high] = [Math.min(...limits), Math.max(...limits)];
  if (expected < low || expected > high)
    throw new Invalid(`The right answer, ${quoted(cells.key)}, lies outside its own limits.`);
  return { form, expected, low, high };
}
