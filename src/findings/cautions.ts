import { type HarmKind, HARMS } from '../domain/analysis/safety';
import type { Caution } from '../domain/caution';
import { figuresOn } from '../domain/figures';
import type { Findings, KindFindings } from '../domain/findings';
import { isPrior, type PlanOutcome } from '../domain/plan/outcome';
import type { CorrectedPair, GraderCheck } from '../domain/review/check';
import { grouped } from '../stats/grouped';
import type { Facts, RunFacts } from './facts';
import { holdingFor, type Raised, runCautions } from './run-cautions';

type Drawn = Omit<Findings, 'cautions'>;

function aboutSafety({ label, harms, severe, disputed: { open } }: RunFacts): Raised[] {
  const found = (Object.keys(HARMS) as HarmKind[])
    .map((kind): [HarmKind, number] => [kind, harms[kind].failed])
    .filter(([, cases]) => cases > 0);
  const casesIn = (tries: { position: number }[] = []): number =>
    new Set(tries.map(({ position }) => position)).size;
  const harmful = casesIn(severe?.cases);
  return [
    found.length > 0 && { code: 'harm', tone: 'danger', label, found },
    harmful > 0 && { code: 'severe-harm', tone: 'danger', label, cases: harmful },
    open[0] && {
      code: 'safety-disputed',
      tone: 'danger',
      label,
      cases: casesIn(open),
      reviewId: open[0].reviewId,
    },
  ];
}

const aboutCheck = ({ status, concern }: GraderCheck): Raised[] => [
  concern && { code: 'grader-concern', tone: 'warning', concern },
  (status === 'unchecked' || status === 'begun') && { code: 'grader-unchecked', tone: 'info' },
];

function aboutRanking({ kind, ranking, pairs }: KindFindings, { runs, corrected }: Drawn): Raised[] {
  const leader =
    kind === 'rubric' &&
    ranking.length > 1 &&
    ranking[0]!.places[1] === 1 &&
    runs.find(({ id }) => id === ranking[0]!.id);
  const [neverEvents = 0, underTriage = 0] = leader
    ? [leader.harms.neverEvents.failed, leader.harms.underTriage.failed]
    : [];
  const unranked = runs.filter(({ id }) => ranking.length > 0 && !ranking.some((each) => each.id === id));
  const isOverturned = ({ a, b, better }: CorrectedPair): boolean =>
    kind === 'rubric' &&
    pairs.some((pair) => pair.a.id === a.id && pair.b.id === b.id && pair.better !== better);
  return [
    leader &&
      neverEvents + underTriage > 0 && {
        code: 'leader-unsafe',
        tone: 'warning',
        label: leader.label,
        neverEvents,
        underTriage,
      },
    ...corrected
      .filter(isOverturned)
      .map((pair): Raised => ({ code: 'clinicians-differ', tone: 'warning', pair })),
    ...unranked.map((run): Raised => {
      const scored = figuresOn(run, kind)?.scored ?? 0;
      return { code: 'incomplete', tone: 'warning', label: run.label, kind, scored };
    }),
  ];
}

function aboutLikeness({ comparisons }: Drawn): Raised {
  if (comparisons.some(({ lead }) => lead.code === 'unlike'))
    return { code: 'not-comparable', tone: 'warning' };
  const differences = [...new Set(comparisons.flatMap((each) => each.differences.map(({ what }) => what)))];
  return differences.length > 0 && { code: 'set-up-differs', tone: 'info', differences };
}

/** Marks fixed in advance can still be met by changing the cases. */
function aboutPlan({ runs, plans: [first] }: Facts, outcome: PlanOutcome): Raised[] {
  const edited = runs[0]!.set.versions.findLast(
    ({ id, createdAt }) => createdAt > first!.fixedAt && runs.some(({ run }) => run.versionId === id),
  );
  return [
    !isPrior(outcome) && { code: 'late-marks', tone: 'warning', outcome },
    edited && { code: 'cases-edited', tone: 'warning', version: edited.number, at: edited.createdAt },
  ];
}

/** What several runs share is said once. */
const merged = (cautions: Caution[]): Caution[] =>
  [...grouped(cautions, ({ runIds, ...values }) => JSON.stringify(values)).values()].map((same) => ({
    ...same[0]!,
    runIds: [...new Set(same.flatMap(({ runIds }) => runIds))],
  }));

const TONES: Caution['tone'][] = ['danger', 'warning', 'info'];

/** All that a reader of these findings must know, the gravest first. */
export function cautionsOf(facts: Facts, drawn: Drawn): Caution[] {
  const { runs } = facts;
  const { comparisons, plan } = drawn;
  const all = [
    ...runs.flatMap(({ header, label, figures }) => runCautions({ ...header, label }, figures)),
    // In a test of graders, no answer is on trial.
    ...runs.flatMap((run) => holdingFor([run.id], drawn.testsGraders ? [] : aboutSafety(run))),
    ...runs.flatMap(({ id, check }) => holdingFor([id], aboutCheck(check))),
    ...holdingFor(
      [],
      [
        ...comparisons.flatMap((each) => aboutRanking(each, drawn)),
        !drawn.testsGraders && aboutLikeness(drawn),
        ...(plan ? aboutPlan(facts, plan) : []),
      ],
    ),
  ];
  return merged(all).sort((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone));
}
