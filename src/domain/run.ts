import type { Model, Usage } from './model';
import type { ModelChange } from './model-change';
import type { Reply } from './provider';
import type { PromptStyle } from './task';
import { time } from './words';

export interface Answer extends Reply {
  /** How long the call took; absent for an imported answer. */
  seconds?: number;
}

export interface Verdict {
  met: boolean;
  reason: string;
  /** What the grader cited. It may not really occur in the answer. */
  quote?: string;
  /** Who decided, if not the run's grader. */
  reviewer?: string;
  /** The verdict that this one corrected. */
  replaces?: Verdict;
}

/** One juror's marks, from 1 to 5 on each axis. */
export interface JuryRating {
  marks: Record<string, number>;
  reason: string;
}

/** Why a call gave nothing usable. */
export interface Gap {
  reason: string;
  /** The last reply, if one came and could not be read. */
  reply?: string;
}

/** The stored facts of one try at one case. */
export interface Attempt {
  /** The case's index in the run's case-set version. */
  position: number;
  /** From 0. */
  repeat: number;
  answer?: Answer;
  /** The last reply had no text, and so is no answer. */
  empty?: boolean;
  /** By criterion index. */
  verdicts: Record<number, Verdict>;
  /** By criterion index, clinicians' rulings from before a regrade. They overrule this run's grader too. */
  rulings?: Record<number, Verdict>;
  /** By criterion index, from the single call of quick grading. */
  quickVerdicts?: Record<number, Verdict>;
  /** By grader index. */
  ratings?: Record<number, JuryRating>;
  /** Its failed calls were opened again, in a run whose other cases show that its models work. */
  isRetry?: boolean;
  /** By call key, for calls that were given up. */
  gaps?: Record<string, Gap>;
  /** Of every grader call, the unreadable ones too. */
  graderUsage?: Usage;
  /** Of the candidate's calls, what the answer does not account for. */
  lostUsage?: Usage;
  /** How many of the run's changes of model came before its last reply. */
  changes?: number;
}

export interface Grading {
  mode: 'each' | 'quick';
  /** In quick grading, how many of the run's first cases are also graded one criterion at a time. */
  audited?: number;
  /** Names the grader prompt, so that runs can be checked for likeness. */
  promptId: string;
  /** The publisher's template, as the user supplied it; absent for Locum's own prompt. */
  template?: string;
}

/** `paused` can go on; so can a `finished` run's failed calls. */
export type RunState = 'running' | 'paused' | 'cancelled' | 'finished';

export interface Run {
  id: string;
  /** Runs that were started together share a group: they pause, resume and spend as one. */
  group: string;
  createdAt: number;
  setId: string;
  versionId: string;
  /** The candidate's name on screen. */
  label: string;
  /** Absent when the answers were imported. */
  candidate?: Model;
  /** One for a rubric, up to three for a jury, none where nothing or only people grade. */
  graders: Model[];
  /** Who graded, when the verdicts were imported. */
  importedGrader?: string;
  grading: Grading;
  prompt?: PromptStyle;
  /** The cases of the run in their seeded random order, as positions in the version. */
  positions: number[];
  repeats: number;
  seed: number;
  /** Dollars, for the whole group. */
  spendingCap?: number;
  /** The group ends once its comparison is clear. */
  stopEarly?: boolean;
  /** Where it did. The first `after` positions had their turn; any others ran for their safety criteria alone. */
  stopped?: { after: number; of: number };
  /** Its calls travel in batch files, not over the network. */
  batch?: boolean;
  /** The run whose answers this one graded again. */
  regradeOf?: string;
  /** The candidate's chat template opens a thought, which each reply has to close. */
  opensInThought?: boolean;
  /** Oldest first. `candidate` and `graders` are as the last one left them. */
  changes?: ModelChange[];
  state: RunState;
  /** Why the run paused, if the user did not ask. */
  cause?: string;
  /** The model versions that the APIs reported, in order of appearance. */
  versionsSeen: { candidate: string[]; grader: string[] };
  /** Something that a reader of the results must know, such as a purged case. */
  notes?: string[];
}

/** What the runs of a group have cost together. */
export interface Spending {
  dollars: number;
  /** By model id, its dearest call so far. Guesses run low for reasoning models. */
  dearest: Record<string, number>;
}

/** A model that a run is waiting for. */
export interface Wait {
  model: string;
  since: number;
  /** Its last failure; absent if it is only silent. */
  cause?: string;
}

export const waitSentence = ({ model, since, cause }: Wait): string =>
  `Waiting for ${model} since ${time(since)}. ${cause ?? 'No reply has come yet.'}`;

/** A run as the page sees it. */
export type RunHeader = Omit<Run, 'positions'> & { cases: number };

/** What to run. Each model, and each set of stored answers, becomes one run of a new group. */
export interface RunSpec {
  setId: string;
  /** By default that of the stored answers, or else the latest. */
  versionId?: string;
  candidates: Model[];
  /** Runs whose stored answers are to be graded anew. */
  answersFrom?: string[];
  graders: Model[];
  /** The size of a seeded random subset. */
  limit?: number;
  /** Exactly these cases, in place of a subset. */
  positions?: number[];
  repeats?: number;
  seed?: number;
  mode?: Grading['mode'];
  /** HealthBench's own grader template, to match the published set-up. */
  template?: string;
  prompt?: PromptStyle;
  spendingCap?: number;
  stopEarly?: boolean;
  batch?: boolean;
}

export const graderName = (run: Pick<Run, 'graders' | 'importedGrader'>): string | undefined =>
  run.graders.map(({ label }) => label).join(', ') || run.importedGrader;

export const blankAttempt = (position: number, repeat: number): Attempt => ({
  position,
  repeat,
  verdicts: {},
});

/** Leaves out imported answers that a later run has graded, where they have no score of their own. */
export function withoutSuperseded<T extends { run: RunHeader; figures: { scored: number } }>(all: T[]): T[] {
  const graded = new Set(all.map(({ run }) => run.regradeOf));
  return all.filter(
    ({ run, figures }) => figures.scored > 0 || run.candidate || run.regradeOf || !graded.has(run.id),
  );
}
