import type { Mark } from '../../domain/scorer';
import { graderSaid } from '../../stats/agreement-card';
import { grouped } from '../../stats/grouped';
import { ROUNDING } from '../../stats/intervals';
import { seeded, shuffled } from '../../stats/random';
import type { Item } from './store';

/** An entrant's tries that can be shown, by position. */
export type Answers = Map<number, Mark[]>;

export const answersOf = (marks: Mark[], needsCriteria: boolean): Answers =>
  grouped(
    marks.filter(({ finish, kind }) => finish !== undefined && (kind === 'rubric' || !needsCriteria)),
    ({ position }) => position,
  );

/** The cases that every entrant answered. Those run after an early stop were picked for their safety criteria. */
export const frameOf = (entrants: Answers[]): number[] =>
  [...entrants[0]!.keys()]
    .filter((position) => entrants.every((answers) => answers.get(position)?.every(({ extra }) => !extra)))
    .sort((a, b) => a - b);

interface Sampling {
  size: number;
  seed: number;
  /** Both answers go on one sheet. */
  paired: boolean;
  /** In place of one try at random. */
  everyTry: boolean;
  /** Cases of earlier samples, which come last so that a further sample adds to them. */
  taken: Set<number>;
}

/** Random cases, each with its sheets. Every entrant is shown on the same cases, so that they can be compared. */
export function randomCases(
  entrants: Answers[],
  { size, seed, paired, everyTry, taken }: Sampling,
): Item[][] {
  const random = seeded(seed + 1);
  const below = (n: number): number => Math.floor(random() * n);
  return shuffled(frameOf(entrants), seed)
    .sort((a, b) => Number(taken.has(a)) - Number(taken.has(b)))
    .slice(0, size)
    .map((position) => {
      const tries = entrants.flatMap((answers, entrant) => {
        const own = answers.get(position)!;
        return (everyTry ? own : [own[below(own.length)]!]).map(({ repeat }) => ({ entrant, repeat }));
      });
      const answers = shuffled(tries, below(2 ** 31));
      return paired ? [{ position, answers }] : answers.map((answer) => ({ position, answers: [answer] }));
    });
}

/** How far graders of the same answer differ: other runs' graders, or the members of a jury. */
function disputeOver(mark: Mark, rivals: Mark[]): number {
  const jurors = mark.detail?.jury?.filter((marks) => marks !== null) ?? [];
  const gaps = jurors.flatMap((own) => jurors.flatMap((other) => own.map((each, n) => each - other[n]!)));
  const split = graderSaid(mark).filter(
    (said, n) => said !== null && rivals.some((rival) => graderSaid(rival)[n] === !said),
  );
  return split.length + gaps.filter((gap) => gap >= 2).length;
}

/**
 * The answers most likely to do harm: never-events and wrong triage first, then the worst scores and the graders'
 * disputes in turn. `rivals` gives an answer's marks in other runs. They come back in random order.
 */
export function priorityCases(
  entrants: Answers[],
  rivals: (entrant: number, mark: Mark) => Mark[],
  size: number,
  seed: number,
): Item[][] {
  const all = entrants
    .flatMap((answers, entrant) =>
      [...answers.values()]
        .flat()
        .map((mark) => ({ entrant, mark, dispute: disputeOver(mark, rivals(entrant, mark)) })),
    )
    .sort((a, b) => (a.mark.score ?? 1) - (b.mark.score ?? 1));
  const failing = (critical: boolean) =>
    all.filter(({ mark }) => mark.safety?.some((each) => each.failed && each.critical === critical));
  const worst = all.filter(({ mark }) => mark.score !== null && mark.score < 1);
  const disputed = all.filter(({ dispute }) => dispute > 0).sort((a, b) => b.dispute - a.dispute);
  const inTurn = all.flatMap((_, n) => [worst[n], disputed[n]]).filter((each) => each !== undefined);
  const chosen = [...new Set([...failing(true), ...failing(false), ...inTurn])].slice(0, size);
  return shuffled(chosen, seed).map(({ entrant, mark: { position, repeat } }) => [
    { position, answers: [{ entrant, repeat }] },
  ]);
}

/** Deals cases out evenly, with all of a case's sheets together. Everyone has some overlap, from start to end. */
export function dealt(cases: Item[][], reviewers: number, overlap: number): number[][] {
  const shares = Array.from({ length: reviewers }, (): number[] => []);
  const twiceAmong = (first: number): number => (reviewers > 1 ? Math.ceil(first * overlap - ROUNDING) : 0);
  // The cases that one reviewer sees go round from where those that two see will end.
  let [next, twice, once] = [0, 0, 2 * twiceAmong(cases.length)];
  cases.forEach((items, n) => {
    const numbers = items.map(() => next++);
    const turns = twiceAmong(n + 1) > twiceAmong(n) ? [twice++, twice++] : [once++];
    for (const turn of turns) shares[turn % reviewers]!.push(...numbers);
  });
  return shares;
}
