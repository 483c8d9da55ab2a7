import type { Verdict } from '../../domain/run';
import { ownObjects } from '../grader-text';

const TRUTH = new Map<unknown, boolean>([
  [true, true],
  [false, false],
  ['true', true],
  ['false', false],
]);

const text = (value: unknown): string => (typeof value === 'string' ? value.trim() : '');

function verdictOf({ criteria_met: said, explanation, quote }: Record<string, unknown>): Verdict | undefined {
  const met = TRUTH.get(typeof said === 'string' ? said.trim().toLowerCase() : said);
  return met === undefined ? undefined : { met, reason: text(explanation), quote: text(quote) || undefined };
}

/** The grader's own verdict. A reply with none, or with two that disagree, is unreadable. */
export function readVerdict(reply: string, shown: string): Verdict | undefined {
  const verdicts = ownObjects(reply, shown)
    .filter((object) => 'criteria_met' in object)
    .map(verdictOf);
  const last = verdicts.at(-1);
  return verdicts.every((verdict) => verdict?.met === last?.met) ? last : undefined;
}

/** Verdicts on criteria numbered from 1, in that order. Each must be there exactly once. */
export function readVerdicts(reply: string, shown: string, count: number): Verdict[] | undefined {
  const list = ownObjects(reply, shown).findLast((object) => 'verdicts' in object)?.verdicts;
  if (!Array.isArray(list) || list.length !== count) return undefined;
  const byId = new Map(list.map((entry) => [Number(entry?.id), verdictOf(entry ?? {})]));
  const verdicts = list.map((_, index) => byId.get(index + 1));
  return verdicts.every((verdict) => verdict !== undefined) ? verdicts : undefined;
}
