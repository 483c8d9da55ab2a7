import { gradedAlike, isGraded } from '../../domain/analysis/like-for-like';
import type { Agreement, GraderCheck } from '../../domain/review/check';
import { MET, UNSURE } from '../../domain/review/forms';
import { personOf } from '../../domain/review/review';
import type { Run } from '../../domain/run';
import type { Mark } from '../../domain/scorer';
import { concernAbout } from '../../findings/review';
import { agreementOf, graderSaid, type Judged, judgedIn } from '../../stats/agreement-card';
import { LEAST_TRUSTED } from '../../stats/correction';
import { caseAt, get as getSet } from '../cases/store';
import { marksOf, remembered } from '../runs/marks';
import { figuresOfRun } from '../runs/read';
import { allRuns, attemptId, getRun } from '../runs/store';
import { correctedScore } from './corrected';
import {
  answersIn,
  criteriaStudiesOf,
  isByHand,
  isRandom,
  lineageOf,
  namesIn,
  type Reviewed,
  scoresByHand,
  studiesOf,
  tallyOf,
} from './study';

export const marksById = async (run: Run): Promise<Map<string, Mark>> =>
  new Map((await marksOf(run)).map((mark) => [attemptId(mark), mark]));

/** Whether the run's cases came with physicians' labels. */
export async function isGraderTest({ versionId, positions: [position] }: Run): Promise<boolean> {
  const item = position === undefined ? undefined : await caseAt(versionId, position);
  return item?.kind === 'rubric' && item.judged !== undefined;
}

/** The run's answers in random samples that ask about criteria. */
async function sampleOf(run: Run): Promise<Reviewed[]> {
  const studies = (await criteriaStudiesOf(run.versionId)).filter(isRandom);
  return answersIn(studies, lineageOf(run, await allRuns()));
}

async function judgedOf(run: Run, sample: Reviewed[]): Promise<Judged[]> {
  if (sample.length === 0) return [];
  const marks = await marksById(run);
  const spelling = new Map(namesIn(sample).map((name) => [personOf(name), name]));
  return sample.flatMap(({ position, repeat, opinions, axes }) => {
    const mark = marks.get(attemptId({ position, repeat }));
    if (!mark) return [];
    return graderSaid(mark).flatMap((grader, criterion) => {
      const labels = opinions
        .filter(({ choices }) => choices[criterion] !== UNSURE)
        .map(({ name, choices }) => ({
          rater: spelling.get(personOf(name))!,
          met: choices[criterion] === MET,
        }));
      if (grader === null || labels.length === 0) return [];
      const tags = [...mark.tags.filter((tag) => tag.startsWith('theme:')), ...axes![criterion]!];
      return { position, repeat, criterion, points: mark.points![criterion]!, tags, grader, labels };
    });
  });
}

/** What the grader said, beside what clinicians said blind. Rulings are not blind, and are left out. */
export const evidenceOf = async (run: Run): Promise<Judged[]> =>
  (await isGraderTest(run)) ? judgedIn(await marksOf(run)) : judgedOf(run, await sampleOf(run));

const agreementIn = (items: Judged[]): Agreement | undefined =>
  items.length > 0 ? agreementOf(items) : undefined;

const testOf = (run: Run): Promise<Pick<GraderCheck, 'agreement' | 'raters'>> =>
  remembered(run, 'grader-test', async () => {
    const items = await evidenceOf(run);
    const raters = new Set(items.flatMap(({ labels }) => labels.map(({ rater }) => rater)));
    return { agreement: agreementIn(items), raters: [...raters] };
  });

/** The newest check of the same grader and prompt on other answers. */
async function elsewhere(run: Run): Promise<GraderCheck['elsewhere']> {
  for (const other of run.graders.length > 0 ? await allRuns() : []) {
    if (other.id === run.id || other.graders.length === 0 || !gradedAlike(run, other, 'rubric')) continue;
    const agreement = (await isGraderTest(other))
      ? (await testOf(other)).agreement
      : agreementIn(await evidenceOf(other));
    if (agreement?.f1 && agreement.cases >= LEAST_TRUSTED)
      return { runId: other.id, set: (await getSet(other.setId)).name, f1: agreement.f1 };
  }
}

async function handScoring(run: Run): Promise<Pick<GraderCheck, 'raters' | 'tally' | 'unsettled'>> {
  const sample = answersIn(
    (await studiesOf(run.versionId)).filter((study) => scoresByHand(study, run)),
    [run.id],
  );
  const marks = await marksById(run);
  const open = sample.filter(
    (answer) => answer.opinions.length > 0 && marks.get(attemptId(answer))?.met?.includes(null),
  );
  return { raters: namesIn(sample), tally: tallyOf(sample), unsettled: open.length };
}

async function checkOf(run: Run): Promise<GraderCheck> {
  const { kinds } = await figuresOfRun(run);
  const rubric = kinds.find(({ kind }) => kind === 'rubric');
  const blank = { jury: false, raters: [], tally: tallyOf([]), needed: LEAST_TRUSTED, corrections: 0 };
  if (!rubric) {
    const jury = kinds.some(({ kind }) => isGraded(kind));
    return { ...blank, jury, status: jury ? 'unchecked' : 'needless' };
  }
  if (await isGraderTest(run)) return { ...blank, status: 'test', ...(await testOf(run)) };

  const verdicts = await remembered(run, 'graders-verdicts', async () => graderVerdicts(await marksOf(run)));
  if (isByHand(run) && verdicts.given === 0)
    return { ...blank, status: 'by-hand', ...(await handScoring(run)) };

  const sample = await sampleOf(run);
  const agreement = agreementIn(await judgedOf(run, sample));
  const needed = Math.min(LEAST_TRUSTED, rubric.cases);
  const status = !agreement ? 'unchecked' : agreement.cases < needed ? 'begun' : 'checked';
  return {
    ...blank,
    raters: namesIn(sample),
    tally: tallyOf(sample),
    status,
    needed,
    agreement,
    corrected: agreement && (await correctedScore(run)),
    corrections: verdicts.corrected,
    elsewhere: status === 'checked' ? undefined : await elsewhere(run),
  };
}

/** Whether, and how well, a run's grader has been checked. */
export async function graderCheckOf(run: Run): Promise<GraderCheck> {
  const check = await checkOf(run);
  return { ...check, concern: concernAbout(check) };
}

function graderVerdicts(marks: Mark[]): { given: number; corrected: number } {
  const counts = { given: 0, corrected: 0 };
  for (const mark of marks) {
    graderSaid(mark).forEach((said, n) => {
      counts.given += Number(said !== null);
      counts.corrected += Number(said !== null && said !== mark.met![n]);
    });
  }
  return counts;
}

export const graderCheck = async (runId: string): Promise<GraderCheck> => graderCheckOf(await getRun(runId));
