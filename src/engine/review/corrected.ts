import { mean } from 'simple-statistics';
import type { Corrected } from '../../domain/review/check';
import { MET } from '../../domain/review/forms';
import type { Run } from '../../domain/run';
import type { Estimate, Mark } from '../../domain/scorer';
import { rubricScore } from '../../scorers/rubric/score';
import { graderSaid } from '../../stats/agreement-card';
import { correctedMean, LEAST_TRUSTED } from '../../stats/correction';
import { grouped } from '../../stats/grouped';
import { clipped, meanEstimate, tInterval } from '../../stats/intervals';
import { marksOf } from '../runs/marks';
import { allRuns } from '../runs/store';
import {
  answersIn,
  criteriaStudiesOf,
  isKin,
  isRandom,
  lineageOf,
  type Reviewed,
  type Study,
  sureChoices,
} from './study';

/** One case by the grader, and if it was rated, the rated tries by both. */
interface Measured {
  cheap: number;
  rated?: { trusted: number; cheap: number };
}

function graderScore(mark: Mark): number | null {
  const said = graderSaid(mark);
  const items = mark.points?.map((points, n) => ({ points, met: said[n] ?? null }));
  const isWhole = items?.every((item): item is { points: number; met: boolean } => item.met !== null);
  return isWhole && !mark.extra ? rubricScore(items as { points: number; met: boolean }[]) : null;
}

/** Each criterion earns the share of its points that the reviewers gave. Null unless each has a sure rating. */
function ratedScore({ opinions }: Reviewed, points: number[]): number | null {
  const labels = points.map((_, n) => sureChoices(opinions, n));
  if (labels.some(({ length }) => length === 0)) return null;
  return rubricScore(
    labels.flatMap((choices, n) =>
      choices.map((choice) => ({ points: points[n]! / choices.length, met: choice === MET })),
    ),
  );
}

/** Every graded case, also any that the sample was not drawn from because another run had not answered it. */
async function measured(run: Run, lineage: string[], studies: Study[]): Promise<Map<number, Measured>> {
  const answers = grouped(answersIn(studies, lineage), ({ position }) => position);
  const cases = new Map<number, Measured>();
  for (const [position, tries] of grouped(await marksOf(run), (mark) => mark.position)) {
    const scores = tries.map(graderScore);
    if (!scores.every((score) => score !== null)) continue;
    const rated = (answers.get(position) ?? []).flatMap((answer) => {
      const at = tries.findIndex(({ repeat }) => repeat === answer.repeat);
      const trusted = at < 0 ? null : ratedScore(answer, tries[at]!.points!);
      return trusted === null ? [] : { trusted, cheap: scores[at]! };
    });
    const average = (side: 'trusted' | 'cheap'): number => mean(rated.map((pair) => pair[side]));
    cases.set(position, {
      cheap: mean(scores),
      rated: rated.length > 0 ? { trusted: average('trusted'), cheap: average('cheap') } : undefined,
    });
  }
  return cases;
}

function correct(cases: Measured[], plain: (values: number[]) => Estimate): Corrected | undefined {
  const sample = cases.flatMap(({ rated }) => rated ?? []);
  if (sample.length === 0 || sample.length < Math.min(LEAST_TRUSTED, cases.length)) return undefined;
  const others = cases.flatMap(({ rated, cheap }) => (rated ? [] : cheap));
  return {
    estimate: correctedMean(sample, others, plain),
    grader: plain(cases.map(({ cheap }) => cheap)),
    ratings: plain(sample.map(({ trusted }) => trusted)),
  };
}

/** Samples from the same cases add up to one random sample. Those from other cases do not, so the best is used. */
async function best(runs: Run[], estimate: (each: Map<number, Measured>[]) => Corrected | undefined) {
  const all = await allRuns();
  const lineages = runs.map((run) => lineageOf(run, all));
  const samples = (await criteriaStudiesOf(runs[0]!.versionId))
    .filter(isRandom)
    .filter(({ key }) => lineages.some((lineage) => key.entrants.some((each) => isKin(each, lineage))));
  const found: Corrected[] = [];
  for (const studies of grouped(samples, ({ key }) => key.frame.join()).values()) {
    const corrected = estimate(await Promise.all(runs.map((run, n) => measured(run, lineages[n]!, studies))));
    if (corrected) found.push(corrected);
  }
  return found.sort((a, b) => b.ratings.n - a.ratings.n)[0];
}

/** The score that clinicians would have given the whole run. Undefined until enough cases are fully rated. */
export async function correctedScore(run: Run): Promise<Corrected | undefined> {
  const found = await best([run], ([cases]) => correct([...cases!.values()], meanEstimate));
  return (
    found && {
      estimate: clipped(found.estimate),
      grader: clipped(found.grader),
      ratings: clipped(found.ratings),
    }
  );
}

/** The same for b minus a, from the cases on which both answers are fully rated. */
export async function correctedDifference(a: Run, b: Run): Promise<Corrected | undefined> {
  if (a.versionId !== b.versionId) return undefined;
  return best([a, b], ([firsts, seconds]) => {
    const gaps = [...seconds!].flatMap(([position, second]): Measured | [] => {
      const first = firsts!.get(position);
      if (!first) return [];
      const rated = first.rated &&
        second.rated && {
          trusted: second.rated.trusted - first.rated.trusted,
          cheap: second.rated.cheap - first.rated.cheap,
        };
      return { cheap: second.cheap - first.cheap, rated };
    });
    return correct(gaps, (values) => tInterval(values, -1));
  });
}
