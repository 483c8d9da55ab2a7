import type { Findings } from '../domain/findings';
import { cautionsOf } from './cautions';
import { compareKind, kindsIn, testsGraders } from './comparison';
import type { Facts } from './facts';
import { judgePlan } from './pass-marks';
import { correctedPairs } from './review';

/** Facts in, conclusions out. */
export function findingsOf(facts: Facts): Findings {
  const drawn = {
    runs: facts.runs.map(({ id, label, header, set, source, figures, harms, check, severe }) => ({
      ...{ id, label, set, source, figures, harms, check, severe },
      run: header,
    })),
    testsGraders: testsGraders(facts.runs),
    comparisons: kindsIn(facts.runs).map((kind) => compareKind(facts, kind)),
    corrected: correctedPairs(facts),
    plan: judgePlan(facts),
  };
  return { ...drawn, cautions: cautionsOf(facts, drawn) };
}
