/** What the exam layouts share. */
import type { CaseBase } from '../../domain/case';
import type { Source } from '../../domain/format';
import { type ChoiceCase, letterOf, UNKNOWN } from '../../domain/task';
import { idOf } from '../rubric';
import { wordsOf } from '../sheets/headers';
import { Invalid, isBlank, isRecord, parsedJson, quoted, text } from '../values';

const MOST_OPTIONS = 26;

/** Whether the first records have all these fields. */
export const hasFields = ({ sample }: Source, ...names: string[]): boolean =>
  sample.some(({ value }) => names.every((name) => name in value));

/** A nested value, which a table can hold only as JSON. */
export const unpacked = (value: unknown): unknown =>
  typeof value === 'string' && /^[[{]/.test(value) ? (parsedJson(value) ?? value) : value;

export function baseOf(
  id: unknown,
  position: number,
  question: unknown,
  tags: Record<string, unknown> = {},
): CaseBase {
  return {
    id: idOf(id, position),
    conversation: [{ role: 'user', content: text(question, 'The question').trim() }],
    tags: Object.entries(tags).flatMap(([group, value]) =>
      isBlank(value) || typeof value === 'object' ? [] : `${group}:${String(value).trim()}`,
    ),
  };
}

export const paragraphs = (...pieces: unknown[]): string =>
  pieces.filter((piece) => !isBlank(piece)).join('\n\n');

/** Options from a list, a list of lettered records, or a record by letter. Unused ones at the end are dropped. */
export function optionsOf(value: unknown): string[] {
  const given = unpacked(value);
  const byLetter =
    isRecord(given) &&
    Object.keys(given)
      .sort()
      .map((letter) => given[letter]);
  const items = byLetter || given;
  if (!Array.isArray(items)) throw new Invalid(`The options should be a list, but are ${quoted(value)}.`);
  const texts = items.map((item) => (isRecord(item) ? (item.content ?? item.value ?? item.text) : item));
  const used = texts.slice(0, texts.findLastIndex((item) => !isBlank(item)) + 1);
  if (used.length < 2 || used.length > MOST_OPTIONS)
    throw new Invalid(`A question needs 2 to ${MOST_OPTIONS} options, but this has ${used.length}.`);
  return used.map((item, index) => text(item, `Option ${letterOf(index)}`).trim());
}

/** Options that a text lists as “A: …”, “A. …” or “(A) …”, and what stands before them. */
export function splitOptions(typed: string): { stem: string; options: string[] } | undefined {
  const starts = [...typed.matchAll(/(?<=^|[\s:：])(\(?)A([:.)]) ?/g)].reverse();
  for (const { 0: marker, 1: open, 2: close, index } of starts.slice(0, 20)) {
    const options: string[] = [];
    let rest = typed.slice(index + marker.length);
    while (options.length < MOST_OPTIONS - 1) {
      const next = `${open}${letterOf(options.length + 1)}${close}`;
      const at = ['\t', '\n', ' '].map((gap) => rest.indexOf(gap + next)).find((found) => found >= 0);
      if (at === undefined) break;
      options.push(rest.slice(0, at).trim());
      rest = rest.slice(at + 1 + next.length);
    }
    if (options.length > 0) return { stem: typed.slice(0, index).trim(), options: [...options, rest.trim()] };
  }
}

/** The right letters, from letters or from an option's own text. */
export function keyOf(value: unknown, options: string[]): string[] {
  const given = unpacked(value);
  const typed = text(Array.isArray(given) ? given.join(',') : given, 'The right answer').trim();
  const named = (wording: string) =>
    options.findIndex((option) => option.toLowerCase() === wording.toLowerCase());
  const listed = typed
    .toUpperCase()
    .replace(/^OPTIONS? |[().]/g, '')
    .split(/\s*(?:[,;/&+]|\bAND\b)\s*|\s+/);
  const isLetter = (key: string) => /^[A-Z]$/.test(key) && key <= letterOf(options.length - 1);
  if (listed.every(isLetter)) return [...new Set(listed)].sort();
  if (named(typed) >= 0) return [letterOf(named(typed))];
  const [, letter, wording] = /^\(?([A-Z])[.):] ?(.+)$/s.exec(typed) ?? [];
  if (wording && letterOf(named(wording)) === letter) return [letter];
  if (typed.toLowerCase() === UNKNOWN) return [UNKNOWN];
  throw new Invalid(
    `The right answer is ${quoted(value)}. Give a letter from A to ${letterOf(options.length - 1)}, or an option’s own text.`,
  );
}

/** The letter of a key that a publisher gives as a number counted from `base`. */
export function indexKey(value: unknown, options: string[], base = 0): string[] {
  if (!/^\d+$/.test(String(value).trim())) return keyOf(value, options);
  if (options[Number(value) - base] === undefined)
    throw new Invalid(
      `The right answer is ${quoted(value)}, but the options are numbered from ${base} to ${options.length - 1 + base}.`,
    );
  return [letterOf(Number(value) - base)];
}

export const choiceOf = (base: CaseBase, options: string[], expected: string[]): ChoiceCase => ({
  kind: 'choice',
  ...base,
  options,
  expected,
});

/** If any question allows several answers or “unknown”, all do: otherwise the prompt would hint at the key. */
export function evenOut(cases: { kind: string }[]): void {
  const choices = cases.filter((item): item is ChoiceCase => item.kind === 'choice');
  const several = choices.some(({ expected }) => expected.length > 1);
  const unknown = choices.some(({ expected }) => expected.includes(UNKNOWN));
  for (const item of choices) Object.assign(item, several && { several }, unknown && { unknown });
}

/** What two spellings of one label have in common. */
export const labelKey = (label: string): string =>
  label.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');

/** Labels by their key, each as it was first spelled. */
export function spellings(labels: string[]): Map<string, string> {
  const first = new Map<string, string>();
  for (const label of labels) if (!first.has(labelKey(label))) first.set(labelKey(label), label);
  return first;
}

/** A row by the words of its headers, however they are typed. */
export const byWords = (row: Record<string, unknown>): Record<string, unknown> =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [wordsOf(name), value]));

export const hasColumns = ({ sample }: Source, ...words: string[]): boolean =>
  sample.some(({ value }) => words.every((name) => name in byWords(value)));
