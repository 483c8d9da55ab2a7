import { mean } from 'simple-statistics';
import type { Estimate, Mark } from '../domain/scorer';
import { correctedMean, LEAST_TRUSTED } from './correction';
import { grouped } from './grouped';
import { clipped, meanEstimate, tInterval } from './intervals';

/** One case's value, averaged over its tries. */
export interface CaseScore {
  position: number;
  score: number;
  /** In a quick-graded run: the value by quick grading, and whether `score` was graded one criterion at a time. */
  quick?: number;
  audited?: boolean;
  /** In such a run, but from criteria that were all graded one at a time. */
  exact?: boolean;
}

/** The tries of each case, in the run's order. */
export const byCase = (marks: Mark[]): Mark[][] => [...grouped(marks, ({ position }) => position).values()];

/** A case is scored only if every try at it is. */
export const isScored = (tries: Mark[]): boolean => tries.every(({ score }) => score !== null);

export type Scored = Mark & { score: number };

/** The tries of each case that enters a mean. */
export const counted = (marks: Mark[]): Scored[][] =>
  byCase(marks).filter((tries): tries is Scored[] => isScored(tries) && !tries[0]!.extra);

type Scores = Pick<Mark, 'score' | 'parts'>;

const partOf = ({ parts }: Scores, name: string): number | undefined =>
  parts && Object.hasOwn(parts, name) ? parts[name] : undefined;

function averaged(tries: Mark[], pick: (scores: Scores) => number | null | undefined): CaseScore {
  const { position, quick } = tries[0]!;
  const score = mean(tries.map((mark) => pick(mark)!));
  if (!quick) return { position, score };
  const exact = typeof pick(quick) !== 'number';
  return {
    position,
    score,
    audited: quick.audited,
    exact,
    quick: exact ? score : mean(tries.map((mark) => pick(mark.quick!)!)),
  };
}

export const caseScore = (tries: Scored[]): CaseScore => averaged(tries, ({ score }) => score);

/** The headline value of each case that enters a mean. */
export const caseScores = (marks: Mark[]): CaseScore[] => counted(marks).map(caseScore);

/** The same for each case tag (the score of the cases that carry it) and each part, such as a criterion tag. */
export function scoresByName(marks: Mark[]): Map<string, CaseScore[]> {
  const all = new Map<string, CaseScore[]>();
  for (const tries of counted(marks)) {
    const whole = caseScore(tries);
    const own = new Map(tries[0]!.tags.map((tag) => [tag, whole]));
    for (const name of new Set(tries.flatMap(({ parts }) => Object.keys(parts ?? {})))) {
      const having = tries.filter((mark) => partOf(mark, name) !== undefined);
      own.set(
        name,
        averaged(having, (scores) => partOf(scores, name)),
      );
    }
    for (const [name, value] of own) {
      if (!all.has(name)) all.set(name, []);
      all.get(name)!.push(value);
    }
  }
  return all;
}

/** Tells a tag from a scorer's further figure, such as recall, among the names of `scoresByName`. */
export function tagTest(marks: Mark[]): (name: string) => boolean {
  const caseTags = new Set(marks.flatMap(({ tags }) => tags));
  return (name) => marks[0]?.kind === 'rubric' || name.includes(':') || caseTags.has(name);
}

/** Each shared case's b minus a. Two quick-graded runs of one group share their audit, so it corrects these too. */
export function differences(a: CaseScore[], b: CaseScore[]): CaseScore[] {
  const firsts = new Map(a.map((each) => [each.position, each]));
  return b.flatMap((second) => {
    const first = firsts.get(second.position);
    if (!first) return [];
    const difference = { position: second.position, score: second.score - first.score };
    if (first.quick === undefined && second.quick === undefined) return difference;
    const quick = (second.quick ?? second.score) - (first.quick ?? first.score);
    const exact = first.exact !== false && second.exact !== false;
    return { ...difference, quick, exact, audited: first.audited !== false && second.audited !== false };
  });
}

/** What the audit of a quick-graded run says must be added to a quick score. */
export function auditShift(scores: CaseScore[]): Estimate | undefined {
  const shifts = scores.filter(({ audited }) => audited).map(({ score, quick }) => score - quick!);
  return shifts.length > 1 ? tInterval(shifts, -1) : undefined;
}

/**
 * The mean of at least one case, unclipped. Quick grading is corrected by its audit. A group with too few audited
 * cases of its own takes `shift`, that of the whole run, along with its uncertainty.
 */
export function meanScore(scores: CaseScore[], shift?: Estimate, plain = meanEstimate): Estimate {
  const others = scores.filter(({ audited }) => audited === false).map(({ quick }) => quick!);
  const inexact = scores.filter(({ exact }) => !exact).length / scores.length;
  if (others.length === 0 || inexact === 0) return plain(scores.map(({ score }) => score));
  const sample = scores
    .filter(({ audited }) => audited)
    .map(({ score, quick }) => ({ trusted: score, cheap: quick! }));
  if (sample.length >= LEAST_TRUSTED) return correctedMean(sample, others, plain);

  const quick = plain(scores.map((each) => each.quick!));
  const value = quick.value + inexact * (shift?.value ?? 0);
  if (!shift || shift.high === null || quick.high === null)
    return { value, low: null, high: null, n: quick.n };
  const half = Math.hypot(
    Math.max(quick.high - quick.value, quick.value - quick.low!),
    inexact * (shift.high - shift.value),
  );
  return { value, low: value - half, high: value + half, n: quick.n };
}

/** The same as it is shown: clipped. A sample of the run's cases takes the `shift` of them all. */
export const shownScore = (scores: CaseScore[], shift = auditShift(scores)): Estimate =>
  clipped(meanScore(scores, shift));

/** The positions that every one of these runs scored. */
export function sharedBy(runs: CaseScore[][]): Set<number> {
  const [first = new Set<number>(), ...rest] = runs.map(
    (scores) => new Set(scores.map(({ position }) => position)),
  );
  return new Set([...first].filter((position) => rest.every((other) => other.has(position))));
}
