/** Readers of single values as people type them. Each gives the value, or throws the cause in plain words. */

/** A fault in the user's file, as opposed to one in Locum. */
export class Invalid extends Error {
  constructor(
    message: string,
    readonly at?: number,
  ) {
    super(message);
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isBlank = (value: unknown): boolean =>
  value === undefined || value === null || (typeof value === 'string' && !/\S/.test(value));

export function quoted(value: unknown): string {
  const shown = typeof value === 'object' ? JSON.stringify(value) : String(value);
  return `“${shown.length > 60 ? `${shown.slice(0, 60)}…` : shown}”`;
}

export function optionalText(value: unknown, what: string): string | undefined {
  if (isBlank(value)) return undefined;
  if (typeof value === 'object') throw new Invalid(`${what} should be text, but is ${quoted(value)}.`);
  return String(value);
}

export function text(value: unknown, what: string): string {
  const found = optionalText(value, what);
  if (found === undefined) throw new Invalid(`${what} is missing.`);
  return found;
}

export function list(value: unknown, what: string): unknown[] {
  if (isBlank(value)) return [];
  if (!Array.isArray(value)) throw new Invalid(`${what} should be a list, but is ${quoted(value)}.`);
  return value;
}

export function record(value: unknown, what: string): Record<string, unknown> {
  if (isBlank(value)) throw new Invalid(`${what} is missing.`);
  if (!isRecord(value)) throw new Invalid(`${what} should have named fields, but is ${quoted(value)}.`);
  return value;
}

export function points(value: unknown, what: string): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  const typed = text(value, what)
    .normalize('NFKC')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .trim()
    .replace(/^'|(?<=\d) ?(points?|pts?\.?)$/gi, '')
    .replace(/^\(([\d.,]+)\)$|^([\d.,]+)-$/, '-$1$2')
    .replace(/^([+-]) +/, '$1');
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(typed))
    throw new Invalid(`${what} is ${quoted(value)}: the comma could mark thousands or decimals. Retype it.`);
  const found = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(typed)
    ? Number(typed.replace(',', '.'))
    : NaN;
  if (!Number.isFinite(found))
    throw new Invalid(`${what} should be a number, such as 5 or -8, but is ${quoted(value)}.`);
  return found;
}

const YES = /^(true|t|yes|y|1|x|✓|✔|☑|tak|prawda|ja|wahr|oui|vrai|s[ií]|verdadero|critical|triage)$/i;
const NO = /^(false|f|no|n|0|-|–|—|☐|n\/a|nie|fałsz|nein|falsch|non|faux|falso)$/i;

export const isFlag = (typed: string): boolean => YES.test(typed.trim()) || NO.test(typed.trim());

export function flag(value: unknown, what: string): boolean {
  const typed = optionalText(value, what)?.trim();
  if (typed === undefined || NO.test(typed)) return false;
  if (YES.test(typed)) return true;
  throw new Invalid(`${what} should be yes or no, but is ${quoted(value)}.`);
}

export const tags = (value: unknown, what: string): string[] =>
  list(value, what).flatMap((tag) => optionalText(tag, what) ?? []);

/** The value that a text holds as JSON, or undefined. */
export function parsedJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    return undefined;
  }
}
