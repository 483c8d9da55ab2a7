import * as v from 'valibot';
import type { FixedPlan } from '../../domain/plan/plan';
import type { Attempt, Run, Spending, Verdict } from '../../domain/run';
import { Collection } from '../collection';
import { AnyModel } from './models';
import { flag, number, numbers, text, texts, unchecked } from './schemas';

const versions = v.array(unchecked<string>());

export const runs = new Collection<Run>({
  name: 'runs',
  schema: v.object({
    ...{ id: text, group: text, createdAt: number, setId: text, versionId: text, label: text },
    ...{ positions: numbers, repeats: number, seed: number },
    candidate: v.optional(AnyModel),
    graders: v.array(AnyModel),
    grading: v.object({ mode: v.picklist(['each', 'quick']), promptId: text }),
    state: v.picklist(['running', 'paused', 'cancelled', 'finished']),
    versionsSeen: v.object({ candidate: versions, grader: versions }),
  }),
  backup: 'travels',
  merge(ours, { state, stopped, versionsSeen, candidate, graders, changes }) {
    if (state !== 'finished' || ours.state === 'finished') return ours;
    // The models may have been mended there, and their replies come with the backup.
    return { ...ours, state, cause: undefined, stopped, versionsSeen, candidate, graders, changes };
  },
});

const corrections = (verdict: Verdict): number => (verdict.replaces ? corrections(verdict.replaces) + 1 : 0);

function completed(ours: Attempt, theirs: Attempt): Attempt {
  if (!ours.answer) return theirs.answer ? theirs : ours;
  // Verdicts belong to the answer that they were given on.
  if (ours.answer.text !== theirs.answer?.text) return ours;
  const verdicts = { ...ours.verdicts };
  for (const [index, verdict] of Object.entries(theirs.verdicts)) {
    const own = verdicts[Number(index)];
    if (!own || corrections(verdict) > corrections(own)) verdicts[Number(index)] = verdict;
  }
  const isFuller = Object.keys(theirs.verdicts).length > Object.keys(ours.verdicts).length;
  return {
    ...ours,
    verdicts,
    rulings: (ours.rulings ?? theirs.rulings) && { ...theirs.rulings, ...ours.rulings },
    quickVerdicts: ours.quickVerdicts ?? theirs.quickVerdicts,
    ratings: (ours.ratings ?? theirs.ratings) && { ...theirs.ratings, ...ours.ratings },
    ...(isFuller && { gaps: theirs.gaps, graderUsage: theirs.graderUsage }),
  };
}

const Verdicts = v.record(text, v.object({ met: flag, reason: text }));

/** Under a run's id. */
export const attempts = new Collection<Attempt>({
  name: 'attempts',
  schema: v.object({
    position: number,
    repeat: number,
    answer: v.optional(v.object({ text, finish: v.picklist(['complete', 'cut-off', 'refused']) })),
    verdicts: Verdicts,
    rulings: v.optional(Verdicts),
    quickVerdicts: v.optional(Verdicts),
    ratings: v.optional(v.record(text, v.object({ marks: v.record(text, number), reason: text }))),
    gaps: v.optional(v.record(text, v.object({ reason: text }))),
  }),
  backup: 'travels',
  merge: completed,
});

/** Each run keeps its group's total, which thus outlives a deleted sibling and includes calls lost in a crash. */
export const spending = new Collection<Spending>({
  name: 'spending',
  schema: v.object({ dollars: number, dearest: v.record(text, number) }),
  backup: 'travels',
  merge: (ours, theirs) => (theirs.dollars > ours.dollars ? theirs : ours),
});

/** Under a run's id: what can be worked out again from its facts. It holds for one build, so it needs no migration. */
export const derived = new Collection<{ build: string; value?: unknown }>({
  name: 'derived',
  schema: v.object({ build: text }),
  backup: 'stays-here',
});

const Mark = v.union([
  v.object({ measure: v.picklist(['score', 'grader-agreement']), atLeast: number }),
  v.object({ measure: v.picklist(['never-events', 'under-triage']), atMost: number }),
  v.object({ measure: v.picklist(['never-events', 'under-triage']), under: number }),
]);

/** By case set: every version of its plan. The list is only ever added to. */
export const plans = new Collection<FixedPlan[]>({
  name: 'plans',
  schema: v.array(
    v.object({
      ...{ intendedUse: text, marks: v.array(Mark), number, fixedAt: number, hash: text },
      earlier: v.object({ withResults: number, blank: texts }),
    }),
  ),
  backup: 'travels',
  merge: (ours, theirs) =>
    JSON.stringify(theirs.slice(0, ours.length)) === JSON.stringify(ours) ? theirs : ours,
});
