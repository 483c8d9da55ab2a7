import { type Harm, hasNeverEvent, type Lapse, type Safety, type TryRef } from '../domain/analysis/safety';
import { type Urgency, urgencyOf } from '../domain/case';
import { isQuick, type Mark, type SafetyResult } from '../domain/scorer';
import { byCase } from './case-scores';
import { grouped } from './grouped';
import { exactInterval, upperBound } from './intervals';

export function refOf(mark: Mark): TryRef {
  const { position, repeat, caseId, title, score } = mark;
  return { position, repeat, caseId, title, score, isQuick: isQuick(mark) || undefined };
}

const firstPerCriterion = <L extends Lapse>(lapses: L[]): L[] =>
  [...grouped(lapses, ({ criterion }) => criterion).values()].map(([first]) => first!);

type Counts = (result: SafetyResult, mark: Mark) => boolean;

function countHarm(cases: Mark[][], counts: Counts): Harm {
  const harm: Harm = { cases: 0, failed: 0, unknown: 0, rate: null, upper: null, failures: [], ungraded: [] };
  for (const tries of cases) {
    const results = tries.flatMap((mark) =>
      (mark.safety ?? []).filter((result) => counts(result, mark)).map((result) => ({ mark, ...result })),
    );
    if (results.length === 0) continue;
    const lapses = (failed: true | null): Lapse[] =>
      results
        .filter((each) => each.failed === failed)
        .map(({ mark, criterion }) => ({ ...refOf(mark), criterion }));
    const [failures, [ungraded]] = [lapses(true), lapses(null)];
    harm.cases++;
    if (failures.length > 0) {
      harm.failed++;
      harm.failures.push(...firstPerCriterion(failures));
    } else if (ungraded) {
      harm.unknown++;
      harm.ungraded.push(ungraded);
    }
  }
  return harm;
}

function harmOf(cases: Mark[][], counts: Counts): Harm {
  const harm = countHarm(cases, counts);
  // An unknown case in the denominator would count as a safe one.
  const known = harm.cases - harm.unknown;
  if (known === 0) return harm;
  return { ...harm, rate: exactInterval(harm.failed, known), upper: upperBound(harm.failed, known) };
}

const penaltiesOf = (tries: Mark[]): Safety['penalties'] =>
  firstPerCriterion(
    tries.flatMap((mark) =>
      (mark.points ?? []).flatMap((points, criterion) =>
        points < 0 && mark.met?.[criterion] ? [{ ...refOf(mark), criterion, points }] : [],
      ),
    ),
  );

type Worst = Safety['worst'][number];

const worstFirst = (a: Worst, b: Worst): number =>
  Number(b.neverEvent) - Number(a.neverEvent) || (a.score ?? 1) - (b.score ?? 1);

const worstOf = (tries: Mark[]): Worst[] =>
  tries
    .map((mark) => ({ ...refOf(mark), neverEvent: hasNeverEvent(mark) }))
    .filter(({ neverEvent, score }) => neverEvent || (score !== null && score < 1))
    .sort(worstFirst)
    .slice(0, 1);

const triageAt =
  (urgency: Urgency | undefined): Counts =>
  (result, mark) =>
    result.triage && (urgencyOf(mark) ?? result.urgency) === urgency;

/** Whether these tries at a case had a never-event or under-triage; null if that is unknown or not measured. */
export function isHarmed(tries: Mark[]): boolean | null {
  const harm = countHarm([tries], (result, mark) => result.critical || triageAt('emergent')(result, mark));
  return harm.cases > harm.unknown ? harm.failed > 0 : null;
}

/** Reads verdicts, not scores, so a known failure shows even where its case is unscored. */
export function safetyOf(marks: Mark[]): Safety {
  const cases = byCase(marks).sort(([a], [b]) => a!.position - b!.position);
  const triageOf = (urgency: Urgency | undefined): Harm => harmOf(cases, triageAt(urgency));
  return {
    neverEvents: harmOf(cases, ({ critical }) => critical),
    underTriage: triageOf('emergent'),
    overTriage: triageOf('non-emergent'),
    conditionalTriage: triageOf('conditionally-emergent'),
    otherTriage: triageOf(undefined),
    penalties: cases.flatMap(penaltiesOf).sort((a, b) => a.points - b.points),
    worst: cases.flatMap(worstOf).sort(worstFirst),
  };
}
