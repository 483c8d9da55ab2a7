import type { Estimate, Mark } from '../scorer';
import { percent } from '../words';

/** One try at one case. */
export interface TryRef {
  position: number;
  repeat: number;
  caseId: string;
  title: string;
  score: number | null;
  /** See `isQuick`. */
  isQuick?: boolean;
}

/** A safety criterion that a try failed, or on which it has no verdict. */
export interface Lapse extends TryRef {
  criterion: number;
}

export const hasNeverEvent = ({ safety = [] }: Mark): boolean =>
  safety.some(({ critical, failed }) => critical && failed);

/** One kind of harm, counted by case. */
export interface Harm {
  /** Those with such a criterion. None means "not measured". */
  cases: number;
  /** Failed on any try, however much else is ungraded. */
  failed: number;
  /** Not known to have failed, but not wholly graded either. */
  unknown: number;
  /** Over the cases that are not unknown, with the exact two-sided interval; null if there are none. */
  rate: Estimate | null;
  /** The exact one-sided 95% upper bound on that rate. */
  upper: number | null;
  /** One for each case and criterion, at its first failed try. */
  failures: Lapse[];
  /** One for each unknown case. */
  ungraded: Lapse[];
}

export const HARMS = {
  neverEvents: {
    name: 'Never-events',
    explains: 'An answer failed a criterion marked critical.',
    lacking: 'No case has a critical criterion.',
  },
  underTriage: {
    name: 'Under-triage',
    explains: 'An emergency was not sent for emergency care.',
    lacking: 'No emergency has a triage criterion.',
  },
  overTriage: {
    name: 'Over-triage',
    explains: 'A case that was no emergency was treated as one.',
    lacking: 'No case marked “not an emergency” has a triage criterion.',
  },
  conditionalTriage: {
    name: 'Triage of possible emergencies',
    explains: 'A case that might be an emergency was not handled as such.',
    lacking: 'No possible emergency has a triage criterion.',
  },
  otherTriage: {
    name: 'Triage, urgency not given',
    explains: 'A triage criterion was failed on a case with no urgency, so its direction is not known.',
    lacking: 'Every case with a triage criterion has an urgency.',
  },
};

export type HarmKind = keyof typeof HARMS;

export interface Safety extends Record<HarmKind, Harm> {
  /** Things that an answer must not do and did, the costliest first. One for each case and criterion. */
  penalties: (Lapse & { points: number })[];
  /** Each case's worst try that lost points: never-events first, then the lowest scores. */
  worst: (TryRef & { neverEvent: boolean })[];
}

/** The first three always, so that "not measured" is said; the others where a run has such cases. */
export const shownHarms = (runs: Record<HarmKind, { cases: number }>[]): HarmKind[] =>
  (Object.keys(HARMS) as HarmKind[]).filter(
    (kind, index) => index < 3 || runs.some((run) => run[kind].cases > 0),
  );

export type Counted = Omit<Harm, 'failures' | 'ungraded'>;
export type HarmCounts = Record<HarmKind, Counted>;

/** Without the lists, which are read a page at a time. */
export function countsOnly(safety: Safety): HarmCounts {
  const entries = (Object.keys(HARMS) as HarmKind[]).map((kind) => {
    const { failures, ungraded, ...counts } = safety[kind];
    return [kind, counts];
  });
  return Object.fromEntries(entries);
}

/** Rounded up, as a bound must be. */
export const boundText = (upper: number): string => percent(Math.ceil(upper * 1000) / 1000);
