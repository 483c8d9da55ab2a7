import * as v from 'valibot';
import type { CaseKind } from '../domain/case';
import { messageOf } from '../domain/errors';
import { markKey, type PassMark, type Plan, PLAN_LIMITS, subjectOf } from '../domain/plan/plan';
import { KINDS } from '../domain/task';

const VERSION = 1;

/** A misspelt field must not pass for one that was left out. */
const fields = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject(entries, ({ expected, received }) => {
    if (expected === 'never') return `${received} is not one of ${Object.keys(entries).join(', ')}.`;
    return expected === 'Object' ? 'This must be an object, in { }.' : `${expected} is missing.`;
  });

const notShare = ({ received }: v.BaseIssue<unknown>): string =>
  `Give a figure above 0% and below 100%, as in "70%" or 0.7, not ${received}.`;

const share = v.pipe(
  v.union(
    [
      v.number(),
      v.pipe(
        v.string(),
        v.regex(/^\s*\d+(\.\d+)?\s*%\s*$/, notShare),
        v.transform((text) => Number(`${text.replace('%', '').trim()}e-2`)),
      ),
    ],
    notShare,
  ),
  v.gtValue(0, notShare),
  v.ltValue(1, notShare),
);

const NOT_COUNT = '"atMost" is a whole number of cases, 0 or more. For a rate, use "under".';
const kinds = Object.keys(KINDS).filter((kind) => kind !== 'open') as CaseKind[];

const markSchema = v.pipe(
  v.variant(
    'measure',
    [
      fields({
        measure: v.literal('score'),
        atLeast: share,
        tag: v.optional(v.string('"tag" is a text, such as "theme:hedging".')),
        kind: v.optional(v.picklist(kinds, `"kind" is one of ${kinds.join(', ')}.`)),
      }),
      fields({
        measure: v.picklist(['never-events', 'under-triage']),
        atMost: v.optional(v.pipe(v.number(NOT_COUNT), v.integer(NOT_COUNT), v.minValue(0, NOT_COUNT))),
        under: v.optional(share),
      }),
      fields({ measure: v.literal('grader-agreement'), atLeast: share }),
    ],
    '"measure" is one of score, never-events, under-triage, grader-agreement.',
  ),
  v.check(
    (mark) => 'atLeast' in mark || 'atMost' in mark !== 'under' in mark,
    'Give either "atMost", a count of cases, or "under", a rate.',
  ),
);

const planSchema = fields({
  locumPlan: v.literal(VERSION, `"locumPlan" must be ${VERSION}. A higher number is from a newer Locum.`),
  intendedUse: v.pipe(
    v.string('"intendedUse" is a text.'),
    v.trim(),
    v.nonEmpty('Say what the model is to be used for.'),
    v.maxLength(PLAN_LIMITS.words, `Keep the intended use within ${PLAN_LIMITS.words} characters.`),
  ),
  marks: v.pipe(
    v.array(markSchema, '"marks" is a list, in [ ].'),
    v.nonEmpty('Set at least one pass mark.'),
    v.maxLength(PLAN_LIMITS.marks, `A plan holds at most ${PLAN_LIMITS.marks} pass marks.`),
  ),
});

function parsed(text: string): unknown {
  if (text.length > PLAN_LIMITS.bytes) throw new Error('This file is far too large to be a plan.');
  try {
    return JSON.parse(text.trim());
  } catch (cause) {
    throw new Error(`The plan is not valid JSON: ${messageOf(cause)}`, { cause });
  }
}

/** Throws with every fault of the file. */
export function readPlan(text: string): Plan {
  const { success, output, issues } = v.safeParse(planSchema, parsed(text));
  if (!success) {
    const lines = issues.map(({ path, message }) => {
      const index = path?.[1]?.key;
      return typeof index === 'number' ? `Pass mark ${index + 1}: ${message}` : message;
    });
    throw new Error([...new Set(lines)].join('\n'));
  }
  const marks = output.marks as PassMark[];
  const keys = marks.map(markKey);
  const twice = marks.find((_, index) => keys.indexOf(keys[index]!) < index);
  if (twice) throw new Error(`There are two pass marks for the same thing: ${subjectOf(twice)}.`);
  return { intendedUse: output.intendedUse, marks };
}

const ORDER = ['locumPlan', 'intendedUse', 'marks', 'measure', 'kind', 'tag', 'atLeast', 'atMost', 'under'];

/** The same plan always gives the same text, and so the same hash. */
export const writePlan = (plan: Plan): string =>
  `${JSON.stringify({ locumPlan: VERSION, ...plan }, ORDER, 2)}\n`;
