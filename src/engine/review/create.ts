import type { Case } from '../../domain/case';
import { type Form, FORMS } from '../../domain/review/forms';
import { masker } from '../../domain/review/mask';
import {
  MOST_ITEMS,
  MOST_REVIEWERS,
  type Review,
  type ReviewSpec,
  type Sheet,
} from '../../domain/review/review';
import type { Run } from '../../domain/run';
import { number, tagGroup } from '../../domain/words';
import { scorerOf } from '../../scorers';
import { write } from '../../storage/store';
import { casesOf } from '../cases/store';
import { distinctLabels } from '../compare/line-up';
import { marksOf } from '../runs/marks';
import { allRuns, attemptId, attempts, getRun } from '../runs/store';
import { graderCheckOf, isGraderTest, marksById } from './check';
import { type Answers, answersOf, dealt, frameOf, priorityCases, randomCases } from './draw';
import { type Entrant, type Item, type Key, keys, putReview, sheets } from './store';
import { isByHand, isKin, itemsOf, lineageOf, runsOf, studiesOf } from './study';

interface Field {
  runs: Run[];
  entrants: Entrant[];
  answers: Answers[];
  /** The ratings will be the verdicts of at least one run. */
  byHand: boolean;
}

type Choice = Pick<ReviewSpec, 'runIds' | 'form' | 'queue'>;

async function fieldOf({ runIds, form, queue }: Choice): Promise<Field> {
  const runs = await Promise.all(runIds.map(getRun));
  const all = await allRuns();
  const labels = distinctLabels(runs);
  const entrants = runs.map((run, n) => ({ label: labels[n]!, lineage: lineageOf(run, all) }));
  if (runs.length === 0) throw new Error('Choose whose answers to review.');
  if (runs.some(({ versionId }) => versionId !== runs[0]!.versionId))
    throw new Error('Choose runs on the same version of one case set.');
  if (entrants.some((entrant, n) => entrants.slice(0, n).some(({ lineage }) => isKin(entrant, lineage))))
    throw new Error('Two of these runs hold the same answers. Choose one: its ratings serve both.');
  if (FORMS[form].way === 'pair' && (runs.length !== 2 || queue !== 'random'))
    throw new Error('Choosing between answers takes exactly two runs, and a random sample.');
  if (form === 'criteria' && (await isGraderTest(runs[0]!)))
    throw new Error('These cases already come with physicians’ labels. See the grader’s report card.');
  const answers = await Promise.all(
    runs.map(async (run) => answersOf(await marksOf(run), form === 'criteria')),
  );
  if (answers.some(({ size }) => size === 0))
    throw new Error(
      `One of these runs has no answer to a case${form === 'criteria' ? ' with criteria' : ''}.`,
    );
  const checks = form === 'criteria' ? await Promise.all(runs.filter(isByHand).map(graderCheckOf)) : [];
  return { runs, entrants, answers, byHand: checks.some(({ status }) => status === 'by-hand') };
}

/** Only a random sample of the very same cases can be left out without biasing the next. */
async function takenBefore({ runs, entrants, answers }: Field, form: Form): Promise<Set<number>> {
  const frame = frameOf(answers).join();
  const earlier = (await studiesOf(runs[0]!.versionId))
    .filter(({ review, key }) => review.form === form && key.frame.join() === frame)
    .filter(({ key }) => entrants.every(({ lineage }) => key.entrants.some((each) => isKin(each, lineage))));
  return new Set(earlier.flatMap(itemsOf).map(({ position }) => position));
}

async function casesFor(field: Field, spec: Choice, size: number, seed: number): Promise<Item[][]> {
  const { entrants, answers, byHand } = field;
  if (spec.queue === 'random') {
    const paired = FORMS[spec.form].way === 'pair';
    return randomCases(answers, {
      size,
      seed,
      paired,
      everyTry: byHand,
      taken: await takenBefore(field, spec.form),
    });
  }
  const all = await allRuns();
  const kin = await Promise.all(
    entrants.map((entrant) => Promise.all(runsOf(entrant, all).slice(1).map(marksById))),
  );
  return priorityCases(
    answers,
    (n, mark) => kin[n]!.flatMap((marks) => marks.get(attemptId(mark)) ?? []),
    size,
    seed,
  );
}

/** How much there is to draw from. */
export async function available(spec: Choice): Promise<{ cases: number; sheets: number; byHand: boolean }> {
  const field = await fieldOf(spec);
  const cases = await casesFor(field, spec, Infinity, 1);
  return { cases: cases.length, sheets: cases.flat().length, byHand: field.byHand };
}

const namesOf = ({ label, candidate, graders, versionsSeen }: Run): string[] => [
  label,
  ...[candidate, ...graders].flatMap((model) => (model ? [model.label, model.connection.name] : [])),
  ...versionsSeen.candidate,
];

function sheetOf(item: Case, texts: string[], form: Form, mask: ReturnType<typeof masker>): Sheet {
  // Asked plainly, since a run's own prompt style could give it away.
  const turns = scorerOf(item.kind).ask(item, {});
  const asked = turns.flatMap(({ role, content }) => (role === 'user' ? content : [])).join('\n');
  const criteria = form === 'criteria' && item.kind === 'rubric' ? item.criteria : undefined;
  return {
    conversation: turns.map(({ role, content }) => ({ role, content: mask(content, asked) })),
    answers: texts.map((text) => mask(text, asked)),
    criteria: criteria?.map(({ text, points, guideline }) => ({
      text: mask(text, asked),
      points,
      guideline,
    })),
  };
}

function check({ size, reviewers, overlap }: ReviewSpec): void {
  if (!Number.isInteger(size) || size < 1) throw new Error('The size must be a whole number, 1 or more.');
  if (!Number.isInteger(reviewers) || reviewers < 1 || reviewers > MOST_REVIEWERS)
    throw new Error(`The number of reviewers must be a whole number from 1 to ${MOST_REVIEWERS}.`);
  if (!(overlap >= 0 && overlap <= 1)) throw new Error('The overlap must be from 0% to 100%.');
}

/** Draws the cases and freezes what reviewers will see. Nobody chooses the seed, so nobody chooses the sample. */
export async function create(spec: ReviewSpec): Promise<string> {
  check(spec);
  const field = await fieldOf(spec);
  const { runs, entrants, answers } = field;
  const { versionId, setId } = runs[0]!;
  const drawn = await casesFor(field, spec, spec.size, crypto.getRandomValues(new Uint32Array(1))[0]! >>> 2);
  const items: Item[] = drawn.flat();
  if (items.length === 0) throw new Error('There is nothing to review in this queue.');
  if (items.length > MOST_ITEMS)
    throw new Error(`A review holds at most ${number(MOST_ITEMS)} answers. Draw fewer cases.`);
  const shares = dealt(drawn, spec.reviewers, spec.overlap).filter(({ length }) => length > 0);
  const review: Review = {
    id: crypto.randomUUID(),
    versionId,
    createdAt: Date.now(),
    form: spec.form,
    shares,
  };

  const cases = await casesOf(versionId);
  const mask = masker(runs.flatMap(namesOf));
  const rows = await Promise.all(
    items.map(async (item, n) => {
      const { position } = item;
      const own = cases[position]!;
      const tries = item.answers.map(({ entrant, repeat }) =>
        attempts.get(runs[entrant]!.id, attemptId({ position, repeat })),
      );
      const texts = (await Promise.all(tries)).map((attempt) => attempt!.answer!.text);
      if (own.kind === 'rubric' && spec.form === 'criteria')
        item.axes = own.criteria.map(({ tags }) => tags.filter((tag) => tagGroup(tag) === 'axis'));
      return sheets.put(review, { item: n, sheet: sheetOf(own, texts, spec.form, mask) });
    }),
  );
  const frame = spec.queue === 'random' ? frameOf(answers) : [];
  const key: Key = { setId, queue: spec.queue, entrants, frame, items };
  await write([...rows, keys.put(versionId, review.id, key), putReview(review)]);
  return review.id;
}
