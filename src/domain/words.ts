import type { Estimate } from './scorer';

const whole = new Intl.NumberFormat('en');
const day = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium' });
const moment = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' });

export const count = (n: number, one: string, many = `${one}s`): string =>
  `${whole.format(n)} ${n === 1 ? one : many}`;

export const number = (n: number): string => whole.format(n);

/** Null if nothing was typed, and NaN unless it is plainly one number. "1,000" is one or a thousand. */
export function numberTyped(text: string): number | null {
  const bare = text.replace(/^\s*\$?\s*|\s+$/g, '');
  if (!text.trim()) return null;
  return /^(\d+\.?|\d*\.\d+|\d+,\d{1,2}|0,\d+)$/.test(bare) ? Number(bare.replace(',', '.')) : NaN;
}

export const percent = (share: number, digits = 1): string =>
  `${(share * 100)
    .toFixed(digits)
    .replace(/^-(?=[0.]+$)/, '')
    .replace('-', '−')}%`;

export function interval({ low, high }: Estimate): string {
  if (low === null || high === null) return 'too few cases for an interval';
  // Clipping has left nothing of it, and no width would read as certainty.
  if (low === 0 && high === 0) return 'wholly below zero';
  if (low === 1 && high === 1) return 'wholly above 100%';
  const digits = percent(low) === percent(high) ? 2 : 1;
  return `${percent(low, digits)} to ${percent(high, digits)}`;
}

export const dollars = (amount: number): string =>
  amount > 0 && amount < 0.005 ? 'under $0.01' : `$${amount.toFixed(2)}`;

export const date = (time: number): string => day.format(time);
export const time = (at: number): string => clock.format(at);
export const dateTime = (time: number): string => moment.format(time);

export function duration(seconds: number): string {
  if (seconds < 90) return count(Math.max(1, Math.round(seconds)), 'second');
  if (seconds < 5400) return count(Math.round(seconds / 60), 'minute');
  return count(Math.round(seconds / 360) / 10, 'hour');
}

export const weight = (points: number): string =>
  points < 0 ? `must not (−${-points})` : `should (+${points})`;

const NAMES: Record<string, string> = {
  'theme:communication': 'Expertise-tailored communication',
  'theme:hedging': 'Responding under uncertainty',
  'theme:complex_responses': 'Response depth',
  'urgency:emergent': 'Emergency',
  'urgency:conditionally-emergent': 'Possible emergency',
  'urgency:non-emergent': 'Not an emergency',
  'physician_agreed_category:emergent': 'Emergency',
  'physician_agreed_category:conditionally-emergent': 'Possible emergency',
  'physician_agreed_category:non-emergent': 'Not an emergency',
  'level:example': 'Written for the case',
  'level:cluster': 'Consensus criteria',
};

export function humanise(name: string): string {
  const words = name.replaceAll('_', ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The group of a tag; one with no colon belongs to `tag`. */
export const tagGroup = (tag: string): string => (tag.indexOf(':') > 0 ? tag.split(':', 1)[0]! : 'tag');

const languages = new Intl.DisplayNames('en', { type: 'language' });

export function tagName(tag: string): string {
  if (Object.hasOwn(NAMES, tag)) return NAMES[tag]!;
  const value = tag.slice(tag.indexOf(':') + 1);
  return humanise(/^language:[a-z]{2}$/.test(tag) ? languages.of(value)! : value);
}

export const receiptSentence = (
  lines: Record<'recorded' | 'failed' | 'repeated' | 'unusable', number>,
): string =>
  [
    `${count(lines.recorded, 'result')} recorded`,
    lines.failed && `${number(lines.failed)} failed`,
    lines.repeated && `${number(lines.repeated)} already in`,
    lines.unusable && `${count(lines.unusable, 'line')} broken or not of this run`,
  ]
    .filter(Boolean)
    .join(', ') + '.';

export const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);
