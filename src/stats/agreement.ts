import { sum, variance } from 'simple-statistics';
import type { Estimate } from '../domain/scorer';
import { ROUNDING, tQuantile, upperBound, wilson, zQuantile } from './intervals';

/** Pairs of labels, counted in a square table that is laid out row by row: the first label picks the row. */
export type Table = number[];

const sizeOf = (table: Table): number => Math.sqrt(table.length);

export function tableOf(pairs: [number, number][], size: number): Table {
  const table: Table = Array(size * size).fill(0);
  for (const [row, column] of pairs) table[row * size + column]!++;
  return table;
}

/** Each of one item's labels, paired with each of the others. */
export const pairsWithin = <T>(labels: T[]): [T, T][] =>
  labels.flatMap((own, n) => labels.toSpliced(n, 1).map((other): [T, T] => [own, other]));

/** For each label: the pairs that agree on it, that have it first, and that have it second. */
function margins(table: Table): { both: number; first: number; second: number }[] {
  const size = sizeOf(table);
  const all = [];
  for (let label = 0; label < size; label++) {
    const margin = { both: table[label * size + label]!, first: 0, second: 0 };
    for (let other = 0; other < size; other++) {
      margin.first += table[label * size + other]!;
      margin.second += table[other * size + label]!;
    }
    all.push(margin);
  }
  return all;
}

/** The mean of each label's F1. It is NaN if neither side ever gave one of the labels. */
export const macroF1 = (table: Table): number =>
  sum(margins(table).map(({ both, first, second }) => (2 * both) / (first + second))) / sizeOf(table);

export const agreed = (table: Table): number => sum(margins(table).map(({ both }) => both)) / sum(table);

const beyond = (chance: number, table: Table): number => (agreed(table) - chance) / (1 - chance);

/** Cohen's kappa. On a table of `pairsWithin` each item, it is Fleiss's. */
export const kappa = (table: Table): number =>
  beyond(sum(margins(table).map(({ first, second }) => first * second)) / sum(table) ** 2, table);

/** Randolph's kappa, which takes every label to be equally likely by chance. */
export const freeKappa = (table: Table): number => beyond(1 / sizeOf(table), table);

export const totalOf = (rows: number[][]): number[] =>
  rows.reduce((total, row) => total.map((count, n) => count + row[n]!));

type Figure = (counts: number[]) => number;

/** A figure of counts pooled over cases, with its variance by the jackknife: 0 where the cases cannot show it. */
function jackknife(cases: number[][], figure: Figure): { value: number; spread: number } {
  const total = totalOf(cases);
  const without = cases.map((own) => figure(total.map((count, n) => count - own[n]!)));
  const spread = (cases.length - 1) * variance(without);
  return { value: figure(total), spread: spread > ROUNDING ** 2 ? spread : 0 };
}

interface Scale {
  /** The figure runs from here to 1. */
  least?: number;
  /** How many cases bear on the figure, for when they all agree. */
  support?: number;
}

/**
 * A figure of counts pooled over cases, of which each is one row. The interval is Wilson's, at the number of
 * independent trials that would vary as much as the cases do. Undefined where the figure is.
 */
export function pooled(
  rows: number[][],
  figure: Figure,
  { least = 0, support }: Scale = {},
): Estimate | undefined {
  const cases = rows.filter((row) => row.some(Boolean));
  const n = cases.length;
  if (n === 0) return undefined;
  const { value, spread } = jackknife(cases, figure);
  if (!Number.isFinite(value)) return undefined;
  if (n < 2) return { value, low: null, high: null, n };
  const range = 1 - least;
  const share = Math.min(1, Math.max(0, (value - least) / range));
  const effective = ((value - least) * (1 - value) * (zQuantile() / tQuantile(n - 1)) ** 2) / spread;
  const trials = spread > 0 && effective > 0 ? Math.min(effective, sum(totalOf(cases))) : support || n;
  const { low, high } = wilson(share * trials, trials);
  return { value, low: least + range * low!, high: least + range * high!, n };
}

/** Agreement rests on the cases that hold the rarest label in use. */
function rarest(tables: Table[]): number {
  const holding = tables.map((table) => margins(table).map(({ first, second }) => Math.sign(first + second)));
  return holding.length > 0 ? Math.min(...totalOf(holding).filter(Boolean)) : 0;
}

export const f1Estimate = (tables: Table[]): Estimate | undefined =>
  pooled(tables, macroF1, { support: rarest(tables) });

export const kappaEstimate = (tables: Table[]): Estimate | undefined =>
  pooled(tables, kappa, { least: -1, support: rarest(tables) });

/** From each case's hits and trials. */
export const shareEstimate = (cases: [hits: number, trials: number][]): Estimate | undefined =>
  pooled(
    cases.map(([hits, trials]) => [hits, trials - hits]),
    ([hits, misses]) => hits! / (hits! + misses!),
  );

/** The second table's macro F1 less the first's, where each case has both. */
export function f1Difference(cases: [Table, Table][]): Estimate | undefined {
  const n = cases.length;
  if (n < 2) return undefined;
  const { value, spread } = jackknife(
    cases.map((both) => both.flat()),
    (counts) => macroF1(counts.slice(counts.length / 2)) - macroF1(counts.slice(0, counts.length / 2)),
  );
  const half = spread > 0 ? tQuantile(n - 1) * Math.sqrt(spread) : upperBound(0, n);
  return Number.isFinite(value) ? { value, low: value - half, high: value + half, n } : undefined;
}
