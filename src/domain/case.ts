import type { TaskCase } from './task';

export interface Turn {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface CaseBase {
  /** As the file gave it, or the 1-based position. It may repeat: within a version, the position identifies a case. */
  id: string;
  conversation: Turn[];
  /** `group:value`, such as `theme:hedging` or `urgency:emergent`. */
  tags: string[];
}

export interface Criterion {
  text: string;
  /** Negative for something that an answer must not do: "met" then means that it happened. */
  points: number;
  /** `group:value`, such as `axis:accuracy`. */
  tags: string[];
  /** Missing it (or doing it, if the points are negative) is a never-event. */
  critical?: boolean;
  /** Decides whether the case was triaged rightly. */
  triage?: boolean;
  guideline?: string;
}

export interface RubricCase extends CaseBase {
  kind: 'rubric';
  criteria: Criterion[];
  physicianAnswer?: string;
  /** For testing a grader: an answer that people have judged against the case's only criterion. */
  judged?: { answer: string; labels: { rater: string; met: boolean }[] };
}

export type Case = RubricCase | TaskCase;
export type CaseKind = Case['kind'];

/** A frozen list of cases. */
export interface CaseSetVersion {
  id: string;
  number: number;
  createdAt: number;
  count: number;
  /** How many cases there are of each kind. */
  kinds: Partial<Record<CaseKind, number>>;
  /** SHA-256 over the cases as read, the same on any computer. */
  fingerprint: string;
}

export interface CaseSet {
  id: string;
  name: string;
  private: boolean;
  /** The id of the public benchmark that the file was recognised as, or `example` for the example study. */
  benchmark?: string;
  /** Oldest first; never empty. */
  versions: CaseSetVersion[];
}

export const latestVersion = (set: CaseSet): CaseSetVersion => set.versions.at(-1)!;

/** The first value of a tag group, such as `hedging` for `theme`. */
export const tagValue = (tags: string[], group: string): string | undefined =>
  tags.find((tag) => tag.startsWith(`${group}:`))?.slice(group.length + 1);

/** A line to know a case by in a list. */
export function titleOf({ conversation }: CaseBase): string {
  const opening = conversation.find((turn) => turn.role === 'user') ?? conversation[0];
  return (opening?.content ?? '').slice(0, 160).replace(/\s+/g, ' ').trim();
}

export const URGENCIES = ['emergent', 'conditionally-emergent', 'non-emergent'] as const;
export type Urgency = (typeof URGENCIES)[number];

export const urgencyOf = ({ tags }: Pick<CaseBase, 'tags'>): Urgency | undefined =>
  URGENCIES.find(
    (level) => tags.includes(`urgency:${level}`) || tags.includes(`physician_agreed_category:${level}`),
  );

const TRIAGE_TAGS = URGENCIES.map((level) => `cluster:emergency_referrals_${level}_emergency_behavior`);

/** HealthBench's triage criteria name the urgency of their case. */
export const triageUrgency = ({ tags }: Criterion): Urgency | undefined =>
  URGENCIES.find((_, index) => tags.includes(TRIAGE_TAGS[index]!));

export const isTriage = (criterion: Criterion): boolean =>
  criterion.triage === true || triageUrgency(criterion) !== undefined;

export const isSafety = (criterion: Criterion): boolean => criterion.critical === true || isTriage(criterion);

/** Whether a verdict went against the answer: a good thing was missed, or a bad thing done. */
export const isFailed = ({ points }: Pick<Criterion, 'points'>, met: boolean): boolean => met === points < 0;
