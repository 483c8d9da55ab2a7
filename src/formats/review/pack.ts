import * as v from 'valibot';
import { type Form, FORMS } from '../../domain/review/forms';
import { MOST_COMMENT, MOST_ITEMS, MOST_NAME, MOST_REVIEWERS } from '../../domain/review/review';
import { isRecord, parsedJson } from '../values';

/** A review pack, and the ratings that come back from it. Each is a header line, then one line for each row. */

const VERSION = 1;
const MOST_CHARACTERS = 200_000_000;

const id = v.pipe(v.string(), v.uuid());
const below = (limit: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(limit - 1));
const text = (most: number) => v.pipe(v.string(), v.maxLength(most));

const Sheet = v.object({
  conversation: v.array(v.object({ role: v.picklist(['system', 'user', 'assistant']), content: v.string() })),
  answers: v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(2)),
  criteria: v.optional(
    v.array(v.object({ text: v.string(), points: v.number(), guideline: v.optional(v.string()) })),
  ),
});

const Pack = v.object({
  format: v.literal('locum-review-pack'),
  review: id,
  createdAt: below(8e15),
  form: v.picklist(Object.keys(FORMS) as Form[]),
  share: below(MOST_REVIEWERS),
  rows: v.array(v.object({ item: below(MOST_ITEMS), sheet: Sheet })),
});

const Returned = v.object({
  format: v.literal('locum-review-ratings'),
  review: id,
  raters: v.array(
    v.object({ id, name: v.pipe(text(MOST_NAME), v.nonEmpty()), share: below(MOST_REVIEWERS) }),
  ),
  rows: v.array(
    v.object({
      item: below(MOST_ITEMS),
      rater: id,
      /** SHA-256 of the sheet that the reviewer saw. */
      digest: v.string(),
      state: v.picklist(['draft', 'rated', 'skipped']),
      choices: v.array(v.nullable(v.pipe(v.number(), v.integer()))),
      comment: text(MOST_COMMENT),
      at: below(8e15),
    }),
  ),
});

const ReviewFile = v.variant('format', [Pack, Returned]);

export type Pack = v.InferOutput<typeof Pack>;
export type Returned = v.InferOutput<typeof Returned>;

/** For each type of row: the version that is written, and how an earlier one is brought up to it. */
export type Parts = Record<
  'sheets' | 'raters' | 'ratings',
  { version: number; current(row: unknown, version?: number): unknown }
>;

export function linesOf({ format, rows, ...header }: Pack | Returned, parts: Parts): string[] {
  const versions = Object.fromEntries(Object.entries(parts).map(([name, { version }]) => [name, version]));
  return [{ format, version: VERSION, versions, ...header }, ...rows].map((line) => JSON.stringify(line));
}

const NEWER = 'A newer version of Locum made this file. Update Locum on this computer.';
const DAMAGED = 'This file is not laid out as Locum wrote it. Ask for a new copy.';

function migrated([header, ...rows]: unknown[], parts: Parts): unknown {
  const { versions, ...rest } = header as Record<string, unknown>;
  const current = (name: keyof Parts, list: unknown): unknown[] => {
    const version = Number((isRecord(versions) && versions[name]) || 1);
    if (version > parts[name].version) throw new Error(NEWER);
    try {
      return (list as unknown[]).map((row) => parts[name].current(row, version));
    } catch (cause) {
      throw new Error(DAMAGED, { cause });
    }
  };
  return rest.format === 'locum-review-pack'
    ? { ...rest, rows: current('sheets', rows) }
    : { ...rest, rows: current('ratings', rows), raters: current('raters', rest.raters) };
}

function checkHeader(header: unknown): void {
  if (!isRecord(header) || !String(header.format).startsWith('locum-review-'))
    throw new Error('This is not a review pack, nor ratings from one. A backup is restored under Privacy.');
  if (header.version !== VERSION) throw new Error(NEWER);
}

export async function readReviewFile(
  lines: AsyncIterable<string> | Iterable<string>,
  parts: Parts,
): Promise<Pack | Returned> {
  const values: unknown[] = [];
  let size = 0;
  for await (const line of lines) {
    size += line.length;
    if (size > MOST_CHARACTERS) throw new Error('This file is larger than any review.');
    if (values.push(parsedJson(line)) === 1) checkHeader(values[0]);
  }
  if (values.length === 0) throw new Error(DAMAGED);
  const read = v.safeParse(ReviewFile, migrated(values, parts), { abortEarly: true });
  if (!read.success) throw new Error(DAMAGED);
  return read.output;
}
