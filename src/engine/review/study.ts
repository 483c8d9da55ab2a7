import type { Tally } from '../../domain/review/check';
import { UNSURE } from '../../domain/review/forms';
import {
  type Opinion,
  personOf,
  type Rater,
  type Rating,
  type Review,
  type Ruling,
} from '../../domain/review/review';
import type { Run } from '../../domain/run';
import { grouped } from '../../stats/grouped';
import { attemptId } from '../runs/store';
import {
  type Entrant,
  type Item,
  type Key,
  keys,
  raters,
  ratingId,
  ratings,
  reviews,
  rulings,
} from './store';

/** A review that was made here, with all that has been said in it. */
export interface Study {
  review: Review;
  key: Key;
  raters: Rater[];
  /** By item. */
  ratings: Map<number, Rating[]>;
  /** By item, oldest first. */
  rulings: Map<number, Ruling[]>;
}

const byItem = <T extends { item: number; at: number }>(rows: T[]): Map<number, T[]> =>
  grouped(
    rows.sort((a, b) => a.at - b.at),
    ({ item }) => item,
  );

const FEW_CASES = 10;

/** A reviewer waits for each save, which must not read every rating so far. */
async function ratingsIn(review: Review, { items }: Key, people: Rater[]): Promise<Rating[]> {
  const ids = items.flatMap((own, item) =>
    own ? people.map(({ id }) => ratingId({ item, rater: id })) : [],
  );
  const found = await Promise.all(ids.map((id) => ratings.get(review, id)));
  return found.filter((rating) => rating !== undefined);
}

/** With `positions`, it holds those cases alone. */
export async function studyOf(review: Review, positions?: Set<number>): Promise<Study> {
  const key = await keys.get(review.versionId, review.id);
  if (!key) throw new Error('This review came in a pack. Its results are on the computer that made it.');
  if (positions) key.items = key.items.map((item) => (item && positions.has(item.position) ? item : null));
  const people = await raters.all(review);
  const isFew = positions && positions.size <= FEW_CASES;
  return {
    review,
    key,
    raters: people,
    ratings: byItem(await (isFew ? ratingsIn(review, key, people) : ratings.all(review))),
    rulings: byItem(await rulings.all(review)),
  };
}

export const studiesOf = async (versionId: string, positions?: Set<number>): Promise<Study[]> =>
  Promise.all((await reviews.all(versionId)).map((review) => studyOf(review, positions)));

export const isRandom = ({ key }: Study): boolean => key.queue === 'random';

export function lineageOf({ id, regradeOf }: Run, all: Run[]): string[] {
  const parent = all.find((run) => run.id === regradeOf);
  return [id, ...(parent ? lineageOf(parent, all) : regradeOf ? [regradeOf] : [])];
}

export const isKin = (entrant: Pick<Entrant, 'lineage'>, lineage: string[]): boolean =>
  entrant.lineage.some((id) => lineage.includes(id));

/** The runs that hold an entrant's answers, its own first. */
export const runsOf = (entrant: Pick<Entrant, 'lineage'>, all: Run[]): Run[] =>
  all
    .filter((run) => isKin(entrant, lineageOf(run, all)))
    .sort((a, b) => Number(b.id === entrant.lineage[0]) - Number(a.id === entrant.lineage[0]));

/** Each person counts once, with what they said last. */
export function opinionsIn(given: Rating[], people: Rater[]): Opinion[] {
  const named = given
    .filter(({ state }) => state === 'rated')
    .sort((a, b) => a.at - b.at)
    .map(({ rater, choices, comment, at }) => ({
      name: people.find(({ id }) => id === rater)!.name,
      choices,
      comment,
      at,
    }));
  return [...new Map(named.map((opinion) => [personOf(opinion.name), opinion])).values()];
}

/** One answer, or pair of answers, with all that was said of it in one or more reviews. */
export interface Reviewed extends Item {
  /** Of the first answer shown. */
  repeat: number;
  opinions: Opinion[];
  rulings: Ruling[];
  skipped: boolean;
}

function reviewed(item: Item, places: { study: Study; number: number }[]): Reviewed {
  const given = places.flatMap(({ study, number }) => study.ratings.get(number) ?? []);
  const opinions = opinionsIn(
    given,
    places.flatMap(({ study }) => study.raters),
  );
  return {
    ...item,
    repeat: item.answers[0]!.repeat,
    opinions,
    rulings: places
      .flatMap(({ study, number }) => study.rulings.get(number) ?? [])
      .sort((a, b) => a.at - b.at),
    skipped: opinions.length === 0 && given.some(({ state }) => state === 'skipped'),
  };
}

export const itemsOf = (study: Study): (Reviewed & { number: number })[] =>
  study.key.items.flatMap((item, number) => (item ? { ...reviewed(item, [{ study, number }]), number } : []));

/** A run's answers in these reviews, which must ask the same questions and show one answer at a time. */
export function answersIn(studies: Study[], lineage: string[]): Reviewed[] {
  const places = studies.flatMap((study) =>
    study.key.items.flatMap((item, number) =>
      item && isKin(study.key.entrants[item.answers[0]!.entrant]!, lineage) ? { study, number, item } : [],
    ),
  );
  const byAnswer = grouped(places, ({ item }) => attemptId({ ...item, ...item.answers[0]! }));
  return [...byAnswer.values()].map((same) => reviewed(same[0]!.item, same));
}

export const sureChoices = (opinions: Opinion[], question: number): number[] =>
  opinions.map(({ choices }) => choices[question] ?? UNSURE).filter((choice) => choice !== UNSURE);

export const rulingOn = ({ rulings }: Pick<Reviewed, 'rulings'>, question: number): Ruling | undefined =>
  rulings.findLast((ruling) => ruling.question === question);

export const tallyOf = (items: Reviewed[]): Tally => ({
  drawn: items.length,
  rated: items.filter(({ opinions }) => opinions.length > 0).length,
  skipped: items.filter(({ skipped }) => skipped).length,
  unsure: items
    .flatMap(({ opinions }) => opinions.flatMap(({ choices }) => choices))
    .filter((choice) => choice === UNSURE).length,
});

export function namesIn(items: Reviewed[]): string[] {
  const names = items.flatMap(({ opinions }) => opinions.map(({ name }) => name));
  return [...new Map(names.map((name) => [personOf(name), name])).values()].sort();
}

/** Nothing but clinicians can give this run its verdicts. */
export const isByHand = (run: Run): boolean => run.graders.length === 0 && !run.importedGrader;

/** Whether a review's ratings become this run's verdicts. */
export const scoresByHand = ({ review, key }: Pick<Study, 'review' | 'key'>, run: Run): boolean =>
  isByHand(run) &&
  review.form === 'criteria' &&
  key.queue === 'random' &&
  key.entrants.some(({ lineage }) => lineage[0] === run.id);

/** The reviews, from either queue, that ask about criteria. */
export const criteriaStudiesOf = async (versionId: string): Promise<Study[]> =>
  (await studiesOf(versionId)).filter(({ review }) => review.form === 'criteria');
