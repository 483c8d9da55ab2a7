import type {
  Comparison,
  Finding,
  Named,
  Pair,
  PairedTest,
  SafetyTest,
  Standing,
} from '../domain/analysis/comparison';
import type { Estimate, Mark, Pooling } from '../domain/scorer';
import {
  auditShift,
  type CaseScore,
  caseScores,
  counted,
  differences,
  meanScore,
  scoresByName,
  sharedBy,
  tagTest,
} from './case-scores';
import { ALPHA, clipped, ROUNDING, tInterval, tQuantile, widened } from './intervals';
import { casesNeeded, holm, pairedTest, pOfInterval } from './paired';
import { pooledTest } from './pooled-test';
import { safetyTest } from './safer';

/** A run's marks, of one kind of case, with positions that mean the same case in every entrant. */
export interface Entrant extends Named {
  marks: Mark[];
  /** If the run could stop early: its group, which shared the chance of error among so many looks and pairs. */
  stopping?: { group: string; chances: number };
  /** That of the run's own intervals. */
  seed?: number;
}

/** Fewer cases than this give too rough a variance to plan on. */
const FEWEST_PLANNED = 30;

/** The test on the cases that both have, if there are any. `shift` is the audit's, for the whole pair. */
export function testShared(
  a: CaseScore[],
  b: CaseScore[],
  shift: Estimate | undefined,
  chances = 1,
): PairedTest[] {
  const gaps = differences(a, b);
  if (gaps.length === 0) return [];
  const scoresIn = (scores: CaseScore[]): number[] => {
    const at = new Map(scores.map(({ position, score }) => [position, score]));
    return gaps.map(({ position }) => at.get(position)!);
  };
  const plain = pairedTest(scoresIn(a), scoresIn(b));
  const audited = gaps.some((gap) => gap.audited === false && !gap.exact);
  if (!audited && chances === 1) return [plain];

  const estimate = meanScore(gaps, shift, (values) => tInterval(values, -1));
  if (estimate.low === null) return [{ ...plain, difference: estimate, p: 1 }];
  const degrees = Math.min(gaps.length, (audited && shift?.n) || Infinity) - 1;
  const difference = widened(estimate, chances, degrees);
  const error = (difference.high! - difference.low!) / 2 / tQuantile(degrees);
  return [
    {
      ...plain,
      difference,
      p: Math.min(1, chances * pOfInterval(estimate, degrees)),
      test: chances > 1 ? 'sequential' : 'audited',
      variance: gaps.length * error ** 2,
    },
  ];
}

const decided = <T extends PairedTest>(test: T, adjustedP: number): T & Finding => ({
  ...test,
  adjustedP,
  better: adjustedP >= ALPHA ? null : test.difference.value > 0 ? 'b' : 'a',
});

const corrected = <T extends PairedTest>(family: T[]): (T & Finding)[] =>
  holm(family.map(({ p }) => p)).map((adjustedP, index) => decided(family[index]!, adjustedP));

function moreCases({ better, difference: { value, n }, variance }: Finding, alpha: number): number | null {
  if (better || Math.abs(value) < ROUNDING) return null;
  // However small the variance, the test needs this many to trust nearly identical differences.
  const steady = Math.ceil(Math.log(2 / alpha) / Math.log1p(Math.abs(value)));
  return Math.max(variance > 0 ? casesNeeded(value, variance, alpha) : steady, FEWEST_PLANNED, n + 1) - n;
}

/** A run with less than this share of its rivals' cases would shrink their figures, and is not ranked with them. */
const NEARLY_ALL = 0.9;

/** The runs that can be set side by side, which are at least two of several, and the cases that they all scored. */
export function commonGround<T extends Pick<Entrant, 'marks'>>(
  entrants: T[],
): { ranked: T[]; shared: Set<number> } {
  const scores = entrants.map(({ marks }) => caseScores(marks));
  const [, second = 0] = scores.map(({ length }) => length).sort((a, b) => b - a);
  const isRanked = (_: unknown, index: number): boolean => scores[index]!.length >= NEARLY_ALL * second;
  return { ranked: entrants.filter(isRanked), shared: sharedBy(scores.filter(isRanked)) };
}

/** A run's headline on some of its cases, unclipped. */
function scoreOn({ marks, seed = 1 }: Entrant, cases: Set<number>, { pool, headline }: Pooling): Estimate {
  const own = marks.filter(({ position }) => cases.has(position));
  if (headline) return pool!(counted(own).flat(), seed).score!;
  return meanScore(caseScores(own), auditShift(caseScores(marks)));
}

function rank(runs: (Named & { score: Estimate })[], pairs: Pair[]): Standing[] {
  return runs
    .toSorted((a, b) => b.score.value - a.score.value)
    .map(({ id, label, score }) => {
      const own = pairs.filter(({ a, b }) => a.id === id || b.id === id);
      const tied = own.filter(({ better }) => !better);
      const beaten = own.filter((pair) => pair.better && pair[pair.better].id === id).length;
      return {
        id,
        label,
        score: clipped(score),
        places: [runs.length - beaten - tied.length, runs.length - beaten],
        tiedWith: tied.map(({ a, b }) => (a.id === id ? b : a).label),
      };
    });
}

interface Side extends Entrant {
  scores: CaseScore[];
  named: Map<string, CaseScore[]>;
  isTag(name: string): boolean;
}

/** Two runs' tests, before any correction. */
interface Couple extends PairedTest {
  a: Side;
  b: Side;
  tagged: (PairedTest & { tag: string })[];
  harms: ReturnType<typeof safetyTest>;
}

function coupleOf(a: Side, b: Side, { headline }: Pooling): Couple[] {
  const shift = auditShift(differences(a.scores, b.scores));
  const chances = Math.max(a.stopping?.chances ?? 1, b.stopping?.chances ?? 1);
  const testOn = (tag?: string): PairedTest[] => {
    const scoresOf = (run: Side): CaseScore[] =>
      tag === undefined ? run.scores : (run.named.get(tag) ?? []);
    const marksOf = ({ marks }: Side): Mark[] =>
      marks.filter(({ tags }) => tag === undefined || tags.includes(tag));
    return testShared(scoresOf(a), scoresOf(b), shift, chances).map((test) =>
      headline ? pooledTest(marksOf(a), marksOf(b), headline, test, chances) : test,
    );
  };
  const tagged = [...a.named.keys()]
    .filter(a.isTag)
    .flatMap((tag) => testOn(tag).map((test) => ({ ...test, tag })))
    .filter(({ difference }) => difference.n > 1)
    .sort((x, y) => x.tag.localeCompare(y.tag));
  return testOn().map((test) => ({ ...test, a, b, tagged, harms: safetyTest(a.marks, b.marks) }));
}

/** The overall differences are corrected as one family, the breakdowns as another, and the harms as a third. */
function decideAll(couples: Couple[]): Pair[] {
  const breakdowns = corrected(couples.flatMap(({ tagged }) => tagged));
  const harmPs = holm(couples.flatMap(({ harms }) => harms?.p ?? []));
  const safetyOf = ({ p, ...test }: NonNullable<Couple['harms']>): SafetyTest => {
    const adjustedP = harmPs.shift()!;
    return {
      ...test,
      adjustedP,
      safer: adjustedP >= ALPHA ? null : test.harmed[0] < test.harmed[1] ? 'a' : 'b',
    };
  };
  // The stopping rule has already allowed for all the pairs of its own group.
  const races = new Set(couples.flatMap(({ a, b }) => [a.stopping?.group, b.stopping?.group]));
  const isOneRace = races.size === 1 && !races.has(undefined);
  return corrected(couples).map(({ a, b, tagged, harms, ...finding }): Pair => {
    const final = isOneRace ? decided(finding, finding.p) : finding;
    return {
      ...final,
      a: { id: a.id, label: a.label },
      b: { id: b.id, label: b.label },
      safety: harms && safetyOf(harms),
      moreCases: moreCases(final, ALPHA / couples.length),
      breakdown: breakdowns.splice(0, tagged.length),
    };
  });
}

/** Every run against every later one, on the headline of their kind of case. */
export function compare(entrants: Entrant[], pooling: Pooling = {}): Comparison {
  const runs = entrants.map((run) => ({
    ...run,
    scores: caseScores(run.marks),
    named: scoresByName(run.marks),
    isTag: tagTest(run.marks),
  }));
  const couples = runs.flatMap((a, index) => runs.slice(index + 1).flatMap((b) => coupleOf(a, b, pooling)));
  const { ranked, shared } = commonGround(runs);
  // The ranked runs are corrected among themselves, so that an incomplete run changes none of their results.
  const inner = couples.filter(({ a, b }) => ranked.includes(a) && ranked.includes(b));
  const among = decideAll(inner);
  const scored =
    shared.size > 0 ? ranked.map((run) => ({ ...run, score: scoreOn(run, shared, pooling) })) : [];
  return {
    pairs: decideAll(couples).map((pair, index) => among[inner.indexOf(couples[index]!)] ?? pair),
    ranking: rank(scored, among),
  };
}
