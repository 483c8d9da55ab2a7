import { isFailed } from '../domain/case';
import type { Agreement, Label } from '../domain/review/check';
import type { Estimate, Mark } from '../domain/scorer';
import {
  f1Difference,
  f1Estimate,
  kappaEstimate,
  pairsWithin,
  shareEstimate,
  type Table,
  tableOf,
} from './agreement';
import { grouped } from './grouped';

/** One criterion on one answer, as the grader and at least one clinician judged it. */
export interface Judged {
  position: number;
  repeat: number;
  criterion: number;
  points: number;
  tags: string[];
  grader: boolean;
  labels: Label[];
}

const perCase = <T extends { position: number }, R>(items: T[], of: (own: T[]) => R): R[] =>
  [...grouped(items, ({ position }) => position).values()].map(of);

const tabled = (pairs: [boolean, boolean][]): Table =>
  tableOf(
    pairs.map(([first, second]) => [Number(first), Number(second)]),
    2,
  );

/** As HealthBench does it, the grader is paired with each clinician's label. */
const graderTable = (items: Judged[]): Table =>
  tabled(items.flatMap(({ grader, labels }) => labels.map(({ met }): [boolean, boolean] => [grader, met])));

const peerTable = (items: Judged[]): Table =>
  tabled(items.flatMap(({ labels }) => pairsWithin(labels.map(({ met }) => met))));

export const graderF1 = (items: Judged[]): Estimate | undefined => f1Estimate(perCase(items, graderTable));

/** Of the clinicians' labels that went this way, how many the grader gave the other way. */
function contradicted(items: Judged[], failed: boolean): [number, number] {
  const against = items.flatMap(({ grader, labels, ...criterion }) =>
    labels.filter(({ met }) => isFailed(criterion, met) === failed).map(({ met }) => met !== grader),
  );
  return [against.filter(Boolean).length, against.length];
}

export function agreementOf(items: Judged[]): Agreement {
  const tables = perCase(items, graderTable);
  const shared = items.filter(({ labels }) => labels.length > 1);
  const onShared = perCase(shared, graderTable);
  const peers = perCase(shared, peerTable);
  return {
    cases: tables.length,
    labels: items.reduce((total, { labels }) => total + labels.length, 0),
    f1: f1Estimate(tables),
    kappa: kappaEstimate(tables),
    passedFailures: shareEstimate(perCase(items, (own) => contradicted(own, true))),
    failedPasses: shareEstimate(perCase(items, (own) => contradicted(own, false))),
    sharedF1: f1Estimate(onShared),
    sharedKappa: kappaEstimate(onShared),
    cliniciansF1: f1Estimate(peers),
    cliniciansKappa: kappaEstimate(peers),
    gap: f1Difference(peers.map((table, n) => [table, onShared[n]!])),
  };
}

export function byTag(items: Judged[]): [tag: string, items: Judged[]][] {
  const tagged = items.flatMap((item) => [...new Set(item.tags)].map((tag) => ({ tag, item })));
  return [...grouped(tagged, ({ tag }) => tag)]
    .map(([tag, own]): [string, Judged[]] => [tag, own.map(({ item }) => item)])
    .sort(([a], [b]) => a.localeCompare(b));
}

/** Each clinician, scored against the others as the grader is. */
export function raterF1s(items: Judged[]): [rater: string, f1: Estimate | undefined][] {
  const turns = items.flatMap((item) =>
    item.labels.map(({ rater, met }, n) => ({
      ...item,
      rater,
      grader: met,
      labels: item.labels.toSpliced(n, 1),
    })),
  );
  return [...grouped(turns, ({ rater }) => rater)].map(([rater, own]) => [rater, graderF1(own)]);
}

/** How much better a second grader did than the first, on the criteria that both judged. */
export function graderGain(first: Judged[], second: Judged[]): Estimate | undefined {
  const keyOf = ({ position, repeat, criterion }: Judged): string => `${position}/${repeat}/${criterion}`;
  const seconds = new Map(second.map((item) => [keyOf(item), item.grader]));
  const both = first.filter((item) => seconds.has(keyOf(item)));
  return f1Difference(
    perCase(both, (own) => [
      graderTable(own),
      graderTable(own.map((item) => ({ ...item, grader: seconds.get(keyOf(item))! }))),
    ]),
  );
}

/** What the grader itself said of each criterion, whatever a reviewer has since corrected. */
export const graderSaid = (mark: Mark): (boolean | null)[] => mark.graderMet ?? mark.met ?? [];

/** The cases that came with their own labels, to test a grader on. */
export const judgedIn = (marks: Mark[]): Judged[] =>
  marks.flatMap((mark) => {
    const { position, repeat, tags, labels } = mark;
    const [grader = null] = graderSaid(mark);
    return labels && grader !== null
      ? { position, repeat, criterion: 0, points: 1, tags, grader, labels }
      : [];
  });

type Named = [string, Estimate][];
const defined = (entries: [string, Estimate | undefined][]): Named =>
  entries.filter((entry): entry is Named[number] => entry[1] !== undefined);

/** The figures of a run that tests a grader: its score, and each tag's, is the macro F1. */
export function graderTestFigures(marks: Mark[]): { score?: Estimate; tags: Named; others: Named } {
  const items = judgedIn(marks);
  const { f1, kappa, passedFailures, cliniciansF1 } = agreementOf(items);
  return {
    score: f1,
    tags: defined(byTag(items).map(([tag, own]) => [tag, graderF1(own)])),
    others: defined(Object.entries({ kappa, failures_passed: passedFailures, physicians_f1: cliniciansF1 })),
  };
}
