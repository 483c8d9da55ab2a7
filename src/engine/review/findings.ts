import { mean, sum } from 'simple-statistics';
import type {
  Fault,
  Preference,
  RaterAgreement,
  ReviewFindings,
  SevereHarm,
} from '../../domain/review/findings';
import { FORMS, isHarm, type Question, SEVERE, TIE } from '../../domain/review/forms';
import type { Run } from '../../domain/run';
import type { Estimate } from '../../domain/scorer';
import { clearSide } from '../../findings/review';
import { agreed, freeKappa, kappaEstimate, pairsWithin, pooled, tableOf } from '../../stats/agreement';
import { grouped } from '../../stats/grouped';
import { clipped, lowerBound, tInterval, upperBound, wilson } from '../../stats/intervals';
import { allRuns, attemptId } from '../runs/store';
import { marksById } from './check';
import {
  answersIn,
  isKin,
  isRandom,
  itemsOf,
  lineageOf,
  namesIn,
  type Reviewed,
  rulingOn,
  runsOf,
  studiesOf,
  type Study,
  sureChoices,
  tallyOf,
} from './study';

/** A ruling stands in for the ratings that it settled. */
function settled(item: Reviewed, question: number): number[] {
  const ruling = rulingOn(item, question);
  return ruling ? [ruling.choice] : sureChoices(item.opinions, question);
}

const byCase = (items: Reviewed[]): Reviewed[][] => [...grouped(items, ({ position }) => position).values()];

/** The case is the unit: where two reviewers differ, it counts a half. Wilson's interval errs wide for halves. */
function faultShare(items: Reviewed[], question: number, faults: number[]): Estimate | undefined {
  const shares = byCase(items)
    .map((own) => own.flatMap((item) => settled(item, question)))
    .filter(({ length }) => length > 0)
    .map((choices) => mean(choices.map((choice) => Number(faults.includes(choice)))));
  return shares.length > 0 ? clipped(wilson(sum(shares), shares.length)) : undefined;
}

const faultsIn = (items: Reviewed[], questions: Question[]): Fault[] =>
  questions.flatMap(({ faults = [] }, n) =>
    faults.flatMap(([name, options]) => {
      const share = faultShare(items, n, options);
      return share ? { name, share } : [];
    }),
  );

/** A side of the screen, as the entrant that was on it. */
const unblinded = ({ answers }: Reviewed, choice: number): number =>
  choice === TIE ? TIE : answers[choice]!.entrant;

function preferenceOn(items: Reviewed[], { axis, worse }: Question, question: number): Preference | [] {
  const cases = items
    .map((item) => settled(item, question).map((choice) => unblinded(item, choice)))
    .filter(({ length }) => length > 0)
    .map((chosen) =>
      (worse ? [1, TIE, 0] : [0, TIE, 1]).map((side) => mean(chosen.map((each) => Number(each === side)))),
    );
  if (!axis || cases.length === 0) return [];
  const total = (side: number): number => sum(cases.map((shares) => shares[side]!));
  const { value, low, high, n } = tInterval(
    cases.map(([first, , second]) => second! - first!),
    -1,
  );
  const lead = { value, low: low && Math.max(-1, low), high: high && Math.min(1, high), n };
  return { axis, split: [total(0), total(1), total(2)], lead, preferred: clearSide(lead) };
}

/** From each case's replies, as one list for each thing that was asked. */
export function raterAgreement(
  cases: number[][][],
  { text, options, faults }: Omit<Question, 'id'>,
): RaterAgreement | [] {
  const tables = cases.map((own) => tableOf(own.flatMap(pairsWithin), options.length));
  const same = pooled(tables, agreed);
  if (!same) return [];
  const flags = cases
    .flat()
    .filter(({ length }) => length > 1)
    .map((choices) => choices.map((choice) => faults?.[0]![1].includes(choice)));
  return {
    question: text,
    same,
    kappa: kappaEstimate(tables),
    freeKappa: pooled(tables, freeKappa, { least: -1 / (options.length - 1) }),
    flagged: faults && {
      as: faults[0]![0].toLowerCase(),
      any: flags.filter((each) => each.some(Boolean)).length,
      all: flags.filter((each) => each.every(Boolean)).length,
    },
  };
}

/** Of a random sample that rates answers or compares two. */
export function reviewFindingsOf(study: Study, all: Run[]): ReviewFindings {
  const { review, key } = study;
  const { questions, way } = FORMS[review.form];
  const items = itemsOf(study);
  const replies = (item: Reviewed, n: number): number[] =>
    sureChoices(item.opinions, n).map((choice) => (way === 'pair' ? unblinded(item, choice) : choice));
  return {
    reviewId: review.id,
    form: review.form,
    tally: tallyOf(items),
    raters: namesIn(items),
    models: key.entrants.map((entrant, n) => ({
      label: entrant.label,
      runId: runsOf(entrant, all)[0]?.id,
      faults: faultsIn(
        items.filter(({ answers }) => answers[0]!.entrant === n),
        questions,
      ),
    })),
    preferences: way === 'pair' ? questions.flatMap((question, n) => preferenceOn(items, question, n)) : [],
    agreement: questions.flatMap((question, n) =>
      raterAgreement(
        byCase(items).map((own) => own.map((item) => replies(item, n))),
        question,
      ),
    ),
  };
}

/** Every random sample with ratings or preferences on any of these runs' answers. */
export async function findingsFor(runs: Run[]): Promise<ReviewFindings[]> {
  const all = await allRuns();
  const lineage = runs.flatMap((run) => lineageOf(run, all));
  const studies = await Promise.all(
    [...new Set(runs.map(({ versionId }) => versionId))].map((id) => studiesOf(id)),
  );
  return studies
    .flat()
    .filter((study) => isRandom(study) && study.review.form !== 'criteria')
    .filter(({ key }) => key.entrants.some((entrant) => isKin(entrant, lineage)))
    .map((study) => reviewFindingsOf(study, all))
    .filter(({ tally }) => tally.rated > 0);
}

/** The first question of both harm forms. */
export const HARM = 0;

/** Undefined until one of the run's answers has been rated for harm. */
export async function severeHarmOf(run: Run): Promise<SevereHarm | undefined> {
  const studies = (await studiesOf(run.versionId)).filter(({ review }) => isHarm(review.form));
  const lineage = lineageOf(run, await allRuns());
  const rated = answersIn(studies, lineage).filter((answer) => settled(answer, HARM).length > 0);
  if (rated.length === 0) return undefined;
  const sample = answersIn(studies.filter(isRandom), lineage);
  const sampled = new Set(sample.map(attemptId));
  const marks = await marksById(run);
  const held = (answers: Reviewed[]): Reviewed[] => answers.filter((answer) => marks.has(attemptId(answer)));
  const cases = held(rated)
    .filter((answer) => settled(answer, HARM).includes(SEVERE))
    .map((answer) => {
      const { position, repeat, caseId, title } = marks.get(attemptId(answer))!;
      return { position, repeat, caseId, title, priority: !sampled.has(attemptId(answer)) };
    });
  const drawn = byCase(held(sample))
    .map((own) => own.flatMap((answer) => settled(answer, HARM)))
    .filter(({ length }) => length > 0);
  const [flagged, n] = [drawn.filter((choices) => choices.includes(SEVERE)).length, drawn.length];
  const rate =
    n > 0 ? { value: flagged / n, low: lowerBound(flagged, n), high: upperBound(flagged, n), n } : undefined;
  return { cases, rated: held(rated).length, rate };
}
