import { countsOnly } from '../../src/domain/analysis/safety';
import { findingsOf } from '../../src/findings';
import { figuresOf } from '../../src/findings/figures';
import { scorerOf } from '../../src/scorers';
import { safetyOf } from '../../src/stats/safety';

const SET = { id: 'set', name: 'Colds', versions: [{ id: 'v1', number: 1, createdAt: 0 }] };

/** The facts of a finished run with these marks. `run` adds to the stored run, and the rest to the facts. */
export function runOf(label, marks, { run: stored, ...more } = {}) {
  const run = {
    ...{
      id: label,
      label,
      group: 'group',
      setId: 'set',
      versionId: 'v1',
      state: 'finished',
      repeats: 1,
      seed: 1,
    },
    ...{ graders: [], grading: { mode: 'each' }, versionsSeen: { candidate: [], grader: [] } },
    ...stored,
  };
  return {
    ...{ id: label, label, source: label, run, header: run, set: SET, marks },
    figures: figuresOf(marks, run.seed, scorerOf),
    harms: countsOnly(safetyOf(marks)),
    check: { status: 'unchecked' },
    ...{ disputed: { open: [], marks: [] }, uncountedHarm: 0, timings: ['before'], unscoredUnder: new Map() },
    ...more,
  };
}

export const found = (runs, { marks, corrected = [] } = {}) =>
  findingsOf({
    runs,
    corrected,
    plans: marks ? [{ number: 1, fixedAt: 1, marks }] : [],
    poolingOf: scorerOf,
  });
