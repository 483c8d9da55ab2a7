import type { CaseKind } from '../case';
import { intervalChart } from '../charts/interval';
import type { Chart, Table } from '../charts/svg';
import { hasInterval, signed, signedInterval } from '../charts/units';
import type { Estimate } from '../scorer';
import { KINDS } from '../task';
import { count, number, tagName } from '../words';

export interface PairedTest {
  /** b minus a, over the cases that both scored. */
  difference: Estimate;
  p: number;
  test: keyof typeof TEST_NAMES;
  /** Of the per-case differences. */
  variance: number;
  /** Cases on which b scored higher, the same and lower. */
  wins: number;
  ties: number;
  losses: number;
}

export interface Finding extends PairedTest {
  /** Holm's correction of `p` for the other comparisons made with it. */
  adjustedP: number;
  /** Null is "cannot tell". */
  better: 'a' | 'b' | null;
}

export interface Named {
  id: string;
  label: string;
}

export interface Pair extends Finding {
  a: Named;
  b: Named;
  /** For an open question, the further cases that would settle it. Null when no difference was seen. */
  moreCases: number | null;
  /** By theme, axis and tag. */
  breakdown: (Finding & { tag: string })[];
}

export interface Standing extends Named {
  /** Over the cases that every run scored. */
  score: Estimate;
  /** The best and the worst place that the tests leave open. */
  places: [number, number];
  tiedWith: string[];
}

export interface Comparison {
  /** Every two runs that share a scored case. */
  pairs: Pair[];
  /** Highest score first. Empty if no case was scored by all. */
  ranking: Standing[];
}

export const TEST_NAMES = {
  t: 'paired t-test',
  mcnemar: 'exact McNemar test',
  audited: 'paired t-test, corrected by the audit of quick grading',
  sequential: 'paired t-test, made stricter because the run could stop early',
};

const MOST_CASES = 50_000;

export const pText = (p: number): string => (p < 0.001 ? '< 0.001' : p.toFixed(3));

export const placeText = ({ places: [best, worst] }: Standing): string =>
  best === worst ? String(best) : `${best}–${worst}`;

export const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);

/** Runs are compared case by case, so where a run's headline pools its cases, this is another figure. */
export const caseMeasure = (kind: CaseKind): string =>
  kind === 'entities' || kind === 'multilabel' ? 'Mean F1 of a case' : KINDS[kind].headline;

function turned<F extends Finding>(finding: F): F {
  const { difference, better, wins, losses } = finding;
  const { value, low, high, n } = difference;
  return {
    ...finding,
    difference: { value: -value, low: high === null ? null : -high, high: low === null ? null : -low, n },
    better: better && (better === 'a' ? 'b' : 'a'),
    wins: losses,
    losses: wins,
  };
}

/** The same pair, seen from the other side. */
export const flipped = (pair: Pair): Pair => ({
  ...turned(pair),
  a: pair.b,
  b: pair.a,
  breakdown: pair.breakdown.map(turned),
});

const unsigned = (share: number): string => signed(share).replace('+', '');

export function pairSentence({ a, b, better, difference }: Pair): string {
  const { value, low, high, n } = difference;
  const cases = count(n, 'shared case');
  if (!better) {
    const seen =
      Math.abs(value) < 0.0005
        ? 'the same as'
        : `${unsigned(Math.abs(value))} points ${value > 0 ? 'above' : 'below'}`;
    const doubt = hasInterval(difference)
      ? `but the true difference could be anywhere from ${signedInterval(difference)} points`
      : 'but that is too few cases to go by';
    return `Cannot tell which is better. On ${cases}, ${b.label} scored ${seen} ${a.label}, ${doubt}.`;
  }
  const [winner, loser, from, to] = better === 'b' ? [b, a, low!, high!] : [a, b, -high!, -low!];
  return `${winner.label} scored higher than ${loser.label}, by ${unsigned(Math.abs(value))} points (95% interval ${unsigned(from)} to ${unsigned(to)}) on ${cases}.`;
}

/** What would settle an open question; nothing for a settled one. */
export function settleSentence({ better, moreCases, difference: { low, high, n } }: Pair): string {
  if (better) return '';
  if (moreCases === null || moreCases > MOST_CASES)
    return `The gap seen is too small to settle. About ${count(3 * n, 'more case')} would halve the range of doubt.`;
  const caution =
    low !== null && high !== null && (low > 0 || high < 0)
      ? 'The interval leaves out zero, but the stricter test does not rule out chance. '
      : '';
  return `${caution}If the gap seen is real, about ${count(moreCases, 'more case')} would settle it.`;
}

/** The answer to "which is better?" */
export function headline({ pairs, ranking }: Comparison): string {
  const [first] = ranking;
  if (pairs.length === 1) return pairSentence(pairs[0]!);
  if (!first || pairs.length === 0) return 'Cannot tell: no case has been scored in all of these runs.';
  if (first.places[1] === 1) return `${first.label} scored higher than each of the others.`;
  if (pairs.every(({ better }) => !better))
    return 'Cannot tell which is better: every difference between these runs could be chance.';
  const leaders = ranking.filter(({ places }) => places[0] === 1).map(({ label }) => label);
  if (leaders.length > 1) return `${listed(leaders)} share the lead: Locum cannot tell them apart.`;
  return `${first.label} has the highest score, but Locum cannot tell it from ${listed(first.tiedWith)}.`;
}

export function rankingChart(ranking: Standing[], measure: string, hrefOf?: (id: string) => string): Chart {
  return intervalChart({
    title: `${measure} on the ${count(ranking[0]?.score.n ?? 0, 'shared case')}`,
    measure,
    columns: ['Cannot be told from'],
    rows: ranking.map((standing) => ({
      label: `${placeText(standing)}. ${standing.label}`,
      estimate: standing.score,
      href: hrefOf?.(standing.id),
      cells: [listed(standing.tiedWith) || 'None'],
    })),
  });
}

const FINDING_COLUMNS = ['Wins, ties, losses', 'Corrected p', 'Higher'];

const findingCells = (
  { wins, ties, losses, adjustedP, better }: Finding,
  sides: Pick<Pair, 'a' | 'b'>,
): string[] => [
  [wins, ties, losses].map(number).join(' / '),
  pText(adjustedP),
  better ? sides[better].label : 'Cannot tell',
];

/** Differences between a pair: overall for a finding with no tag. */
export function differenceChart(
  title: string,
  { a, b }: Pair,
  findings: (Finding & { tag?: string })[],
  hrefOf?: (tag: string | undefined) => string,
): Chart {
  return intervalChart({
    title,
    sides: [`${a.label} higher`, `${b.label} higher`],
    columns: FINDING_COLUMNS,
    rows: findings.map((finding) => ({
      label: finding.tag === undefined ? 'Overall' : tagName(finding.tag),
      estimate: finding.difference,
      open: !finding.better,
      href: hrefOf?.(finding.tag),
      cells: findingCells(finding, { a, b }),
    })),
  });
}

export const pairTable = (pairs: Pair[]): Table => ({
  head: ['Pair', 'Difference, points', '95% interval', 'Cases', ...FINDING_COLUMNS],
  rows: pairs.map((pair) => ({
    cells: [
      `${pair.b.label} against ${pair.a.label}`,
      signed(pair.difference.value),
      signedInterval(pair.difference),
      number(pair.difference.n),
      ...findingCells(pair, pair),
    ],
  })),
});
