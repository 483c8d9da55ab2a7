import { DAY_MS, type NumberCase } from './task';

/** A number, date or span in a text. It has two values if it can be read in two ways. */
export interface Quantity {
  values: number[];
  start: number;
  end: number;
}

export type DateOrder = 'day-first' | 'month-first';

const WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const DIGITS = String.raw`[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?(?!\d)|\d+(?:[.,]\d+)?|\.\d+`;
/** Digits within a name or unit, as in CURB-65, m2 or mL/min/1.73, are no quantity. */
const NUMBER = new RegExp(
  String.raw`(?<![\p{sc=Latin}\d.^/]|\p{sc=Latin}-|\d,|(?:per|out of) )(?:((?<![\d)] ?)[-–])?(${DIGITS})(?:(?:e| ?(?:[x×]|\\times) ?10\^\{?)([-+]?\d+)(?!\d|\}? ?\/))?|(${WORDS.join('|')})(?= points?\b|\W*$))`,
  'giu',
);

function numbersIn(text: string): Quantity[] {
  return [...text.matchAll(NUMBER)].map(({ 0: whole, 1: minus, 2: digits, 3: power, 4: word, index }) => {
    const grouped = /^[1-9]\d{0,2}(,\d{3})+(\.|$)/.test(digits ?? '');
    const size = word
      ? WORDS.indexOf(word.toLowerCase())
      : Number(`${digits!.replaceAll(' ', '').replaceAll(',', grouped ? '' : '.')}e${power ?? 0}`);
    return { values: [minus ? 0 - size : size], start: index, end: index + whole.length };
  });
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = String.raw`(?:${MONTHS.join('|')})[a-z]{0,6}\.?`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?`;
const DATE = new RegExp(
  String.raw`(?<!\d)(?:\d{4}[-/.年]\d{1,2}[-/.月]\d{1,2}|\d{1,2}[-/.]\d{1,2}[-/.](?:\d{4}|\d\d)|${DAY}\.?[ -](?:of )?${MONTH},?[ -]\d{4}|${MONTH} ${DAY},? \d{4})(?!\d)`,
  'gi',
);

function dayNumber(year: number, month: number, day: number): number[] {
  const date = new Date(Date.UTC(year < 69 ? year + 2000 : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? [date.getTime() / DAY_MS] : [];
}

function readDate(typed: string, order?: DateOrder): number[] {
  const [a, b, c] = typed.match(/\d+/g)!.map(Number) as [number, number, number];
  const named = MONTHS.findIndex((month) => typed.toLowerCase().includes(month));
  if (named >= 0) return dayNumber(b, named + 1, a);
  if (/^\d{4}/.test(typed)) return dayNumber(a, b, c);
  const [dayFirst, monthFirst] = [dayNumber(c, b, a), dayNumber(c, a, b)];
  const both = [...new Set([...dayFirst, ...monthFirst])];
  if (both.length < 2) return both;
  if (order === 'month-first') return monthFirst;
  return order || typed.includes('.') ? dayFirst : both;
}

const SPAN =
  /(?<!\d)(\d+)['" ]{0,2}(?:weeks?|wks?|w)(?![a-z])(?:[\s,'"+&]{0,5}(?:and )?(\d+)['" ]{0,2}(?:days?|d)\b)?|(?<!\d)(\d+) ?\+ ?([0-6])\b|\( ?['"]?(\d+)['"]?, ?['"]?([0-6])['"]? ?\)/gi;

/** Every quantity of one form in a text, in order. */
export function quantitiesIn(text: string, form: NumberCase['form'], order?: DateOrder): Quantity[] {
  if (form === 'decimal') return numbersIn(text);
  const spanOf = (match: string[]): number[] => {
    const [weeks, days = 0] = match.slice(1).filter(Boolean).map(Number);
    return [weeks! * 7 + days];
  };
  return [...text.matchAll(form === 'date' ? DATE : SPAN)]
    .map((match) => ({
      values: form === 'date' ? readDate(match[0], order) : spanOf(match),
      start: match.index,
      end: match.index + match[0].length,
    }))
    .filter(({ values }) => values.length > 0);
}

/** The order of day and month that a question asks for, as in “M/D/Y”. */
export function orderAskedIn(question: string): DateOrder | undefined {
  if (/\bm+[-/.]d+[-/.]y+\b/i.test(question)) return 'month-first';
  return /\bd+[-/.]m+[-/.]y+\b/i.test(question) ? 'day-first' : undefined;
}
