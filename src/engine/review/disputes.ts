import { gradersOwn } from '../../domain/review/check';
import { type Form, isHarm, MET, NOT_MET, questionsOf, SEVERE } from '../../domain/review/forms';
import { MOST_COMMENT, type Opinion, type Ruling, type Sheet } from '../../domain/review/review';
import { graderName, type Run } from '../../domain/run';
import type { Mark } from '../../domain/scorer';
import type { RunFacts } from '../../findings/facts';
import { verdictOn } from '../../scorers/rubric';
import { graderSaid } from '../../stats/agreement-card';
import { write } from '../../storage/store';
import { caseAt } from '../cases/store';
import { saveAttempts } from '../runs/marks';
import { allRuns, attemptId, attempts } from '../runs/store';
import { marksById } from './check';
import { signature } from './assignment';
import { HARM } from './findings';
import { editing, getReview, rulings, sheetAt } from './store';
import {
  answersIn,
  criteriaStudiesOf,
  isByHand,
  itemsOf,
  lineageOf,
  type Reviewed,
  rulingOn,
  runsOf,
  type Study,
  studyOf,
  sureChoices,
} from './study';

/** The runs whose verdicts a ruling on this entrant's answers bears on. */
const ruledRuns = ({ review, key }: Study, entrant: number, all: Run[]): Run[] => {
  const own = key.entrants[entrant]!;
  return review.form === 'criteria'
    ? runsOf(own, all).filter((run) => run.id === own.lineage[0] || !isByHand(run))
    : [];
};

interface Contested extends Reviewed {
  number: number;
  questions: number[];
  /** Those of them on which a never-event, triage or severe harm turns. */
  grave: number[];
}

function contestedOn(item: Reviewed, marks: Mark[]): number[] {
  return [...(item.opinions[0]?.choices.keys() ?? [])].filter((question) => {
    const said = marks.map((mark) => graderSaid(mark)[question] ?? null);
    const choices = new Set(sureChoices(item.opinions, question));
    // Where nobody was sure and no grader spoke, a ruling is the only way to a verdict.
    if (choices.size === 0) return said.includes(null);
    for (const met of said) if (met !== null) choices.add(met ? MET : NOT_MET);
    return choices.size > 1 || rulingOn(item, question) !== undefined;
  });
}

function isGrave(item: Reviewed, question: number, form: Form, marks: Mark[]): boolean {
  if (isHarm(form)) return question === HARM && sureChoices(item.opinions, HARM).includes(SEVERE);
  return marks.some(({ safety }) => safety?.some(({ criterion }) => criterion === question));
}

/** Where reviewers differ from each other, or from a grader. Criteria are pooled over all reviews of an answer. */
async function contestedIn(study: Study): Promise<Contested[]> {
  const { review, key } = study;
  const all = await allRuns();
  const alike = review.form === 'criteria' ? await criteriaStudiesOf(review.versionId) : [];
  const sides = await Promise.all(
    key.entrants.map(async ({ lineage }, n) => ({
      marks: await Promise.all(ruledRuns(study, n, all).map(marksById)),
      pooled: new Map(answersIn(alike, lineage).map((answer) => [attemptId(answer), answer])),
    })),
  );
  return itemsOf(study).flatMap((own) => {
    const { marks, pooled } = sides[own.answers[0]!.entrant]!;
    const item = { ...own, ...pooled.get(attemptId(own)) };
    const tries = marks.flatMap((each) => each.get(attemptId(own)) ?? []);
    const questions = contestedOn(item, tries);
    const grave = questions.filter((question) => isGrave(item, question, review.form, tries));
    return questions.length > 0 ? { ...item, questions: [...new Set([...grave, ...questions])], grave } : [];
  });
}

const openIn = (item: Contested): number =>
  item.questions.filter((question) => !rulingOn(item, question)).length;

/** The items to adjudicate, each with how many of its questions are open. Those about safety come first. */
export async function disputes(id: string): Promise<{ item: number; open: number; isGrave: boolean }[]> {
  const contested = await contestedIn(await studyOf(await getReview(id)));
  return contested
    .map((each) => ({ item: each.number, open: openIn(each), isGrave: each.grave.length > 0 }))
    .sort((a, b) => Number(b.isGrave) - Number(a.isGrave));
}

/** The run's safety verdicts that a clinician has contradicted, in any review, and that nobody has ruled on. */
export async function safetyDisputesOf(run: Run): Promise<RunFacts['disputed']> {
  const studies = await criteriaStudiesOf(run.versionId);
  const lineage = lineageOf(run, await allRuns());
  const answers = answersIn(studies, lineage).filter(({ opinions }) => opinions.length > 0);
  if (answers.length === 0) return { open: [], marks: [] };
  const marks = await marksById(run);
  const homes = new Map(
    studies.flatMap((study) =>
      answersIn([study], lineage).map((each) => [attemptId(each), study.review.id] as const),
    ),
  );
  const open = answers.flatMap((answer) => {
    const { safety = [], met = [] } = marks.get(attemptId(answer)) ?? {};
    const isContradicted = (criterion: number): boolean =>
      sureChoices(answer.opinions, criterion).some((choice) => (choice === MET) !== met[criterion]);
    const criteria = safety
      .filter(
        ({ criterion, failed }) =>
          failed !== null && isContradicted(criterion) && !rulingOn(answer, criterion),
      )
      .map(({ criterion }) => criterion);
    const { position, repeat } = answer;
    return criteria.length > 0 ? { reviewId: homes.get(attemptId(answer))!, position, repeat, criteria } : [];
  });
  const positions = new Set(open.map(({ position }) => position));
  return { open, marks: [...marks.values()].filter(({ position }) => positions.has(position)) };
}

export interface Dispute {
  sheet: Sheet;
  opinions: Opinion[];
  questions: {
    question: number;
    graders: { name: string; choice: number; reason: string }[];
    rulings: Ruling[];
  }[];
}

/** One item's disagreements. The model stays unnamed. */
export async function dispute(id: string, number: number): Promise<Dispute> {
  const study = await studyOf(await getReview(id));
  const item = (await contestedIn(study)).find((each) => each.number === number);
  if (!item) throw new Error('Nobody disagrees about this answer any more.');
  const runs = ruledRuns(study, item.answers[0]!.entrant, await allRuns());
  const tries = await Promise.all(runs.map((run) => attempts.get(run.id, attemptId(item))));
  const gradersOn = (question: number) =>
    runs.flatMap((run, n) => {
      const verdict = tries[n] && gradersOwn(verdictOn(question, tries[n], run));
      const name = runs.length > 1 ? `Grader (${graderName(run) ?? 'imported'})` : 'Grader';
      return verdict ? { name, choice: verdict.met ? MET : NOT_MET, reason: verdict.reason } : [];
    });
  return {
    sheet: (await sheetAt(study.review, number))!,
    opinions: item.opinions,
    questions: item.questions.map((question) => ({
      question,
      graders: gradersOn(question),
      rulings: item.rulings.filter((ruling) => ruling.question === question),
    })),
  };
}

async function correct(
  run: Run,
  position: number,
  repeat: number,
  { question, choice, by, why }: Ruling,
): Promise<void> {
  const attempt = await attempts.get(run.id, attemptId({ position, repeat }));
  if (!attempt?.answer) return;
  const replaces = verdictOn(question, attempt, run);
  if (replaces?.met === (choice === MET)) return;
  delete attempt.rulings?.[question];
  attempt.verdicts[question] = { met: choice === MET, reason: why, reviewer: by, replaces };
  await saveAttempts(run, [[await caseAt(run.versionId, position), attempt]]);
}

/** Settles one question. A verdict that it overturns is corrected in every graded run of that answer, and kept. */
export const rule = (id: string, given: Omit<Ruling, 'at'>): Promise<void> =>
  editing(async () => {
    const study = await studyOf(await getReview(id));
    const { review, key } = study;
    const item = key.items[given.item];
    const questions = item && questionsOf(review.form, (await sheetAt(review, given.item))!.criteria);
    if (!item || !questions?.[given.question]?.options[given.choice])
      throw new Error('There is no such question.');
    const why = given.why.trim().slice(0, MOST_COMMENT);
    if (!why) throw new Error('Say why, so that others can follow the decision.');
    const { entrant, repeat } = item.answers[0]!;
    const runs = ruledRuns(study, entrant, await allRuns());
    if (runs.some(({ state }) => state === 'running'))
      throw new Error('These answers are being graded. Pause that run, or let it finish, and try again.');
    const latest = study.rulings.get(given.item)?.at(-1)?.at ?? 0;
    const ruling = {
      ...given,
      why,
      by: signature(given.by, 'Adjudicator'),
      at: Math.max(Date.now(), latest + 1),
    };
    // The ruling goes last: if this is cut short, the question is still open.
    for (const run of runs) await correct(run, item.position, repeat, ruling);
    await write([rulings.put(review, { ...ruling, id: crypto.randomUUID() })]);
  });
