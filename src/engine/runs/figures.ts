import type { Figures } from '../../domain/figures';
import type { Run } from '../../domain/run';
import type { Mark } from '../../domain/scorer';
import { figuresOf } from '../../findings/figures';
import { scorerOf } from '../../scorers';

/** Reused answers were paid for by an earlier run. */
export function spentOn(marks: Mark[], run: Run): number | undefined {
  const costs = marks.flatMap(({ dollars }) => [
    dollars.grader,
    run.regradeOf ? undefined : dollars.candidate,
  ]);
  return costs.reduce((total, cost) => (cost === undefined ? total : (total ?? 0) + cost), undefined);
}

export const figuresOfMarks = (marks: Mark[], run: Run): Figures => ({
  ...figuresOf(marks, run.seed, scorerOf),
  dollars: spentOn(marks, run),
});
