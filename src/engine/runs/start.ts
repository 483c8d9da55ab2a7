import { asPublished } from '../../domain/analysis/published';
import { type CaseSet, type CaseSetVersion, latestVersion } from '../../domain/case';
import type { Model } from '../../domain/model';
import { isPurged } from '../../domain/purged';
import { blankAttempt, type Grading, type Run, type RunSpec } from '../../domain/run';
import { takesBatches } from '../../providers/batch-file';
import { PROMPT_ID } from '../../scorers/rubric/prompt';
import { PUBLISHED, templateIn } from '../../scorers/rubric/published';
import { LEAST_TRUSTED } from '../../stats/correction';
import { shuffled } from '../../stats/random';
import { staged } from '../../storage/staging';
import { write } from '../../storage/store';
import { casesOf, get as getSet } from '../cases/store';
import { sha256 } from '../hash';
import { openChannel } from '../privacy/gate';
import { rulingsOf } from '../review/rulings';
import { scorableWith } from '../tasks/prompt';
import { retaken } from './answer';
import { recipientsOf } from './calls';
import { resume } from './control';
import { checkCap } from './spending';
import { attempts, getRun, newRun, putAttempt, putRun } from './store';

const AUDIT_SHARE = 0.1;
const MOST_REPEATS = 100;
const TASK_GRADING: Grading = { mode: 'each', promptId: 'jury-1' };

/** The publisher's grader template, from its text or the publisher's Python file. */
export async function recogniseTemplate(text: string): Promise<string> {
  const template = templateIn(text);
  if ((await sha256(template)) === PUBLISHED.templateHash) return template;
  throw new Error(
    'This is not HealthBench’s grader template. Use healthbench_eval.py from openai/simple-evals.',
  );
}

function check({ limit, repeats, seed }: RunSpec): void {
  const isWhole = (n: number | undefined, most: number): boolean =>
    n === undefined || (Number.isInteger(n) && n >= 1 && n <= most);
  if (!isWhole(limit, Infinity)) throw new Error('The number of cases must be a whole number, 1 or more.');
  if (!isWhole(repeats, MOST_REPEATS))
    throw new Error(`Repeats must be a whole number from 1 to ${MOST_REPEATS}.`);
  if (!isWhole(seed, 2 ** 31 - 1)) throw new Error('The seed must be a whole number, 1 or more.');
}

async function gradingOf({ mode = 'each', template }: RunSpec, cases: number): Promise<Grading> {
  if (template && mode === 'quick') throw new Error('The published set-up grades one criterion at a time.');
  if (template) return { mode, promptId: PUBLISHED.promptId, template: await recogniseTemplate(template) };
  const audited = Math.max(LEAST_TRUSTED, Math.ceil(cases * AUDIT_SHARE));
  // With every case in the audit, the quick calls would only add cost.
  if (mode === 'each' || audited >= cases) return { mode: 'each', promptId: PROMPT_ID };
  return { mode, promptId: PROMPT_ID, audited };
}

/** The cases that a run may be drawn from, in file order. */
async function poolOf(
  spec: RunSpec,
  set: CaseSet,
  version: CaseSetVersion,
  sources: Run[],
): Promise<number[]> {
  const answered = sources.flatMap(({ positions, stopped }) => positions.slice(0, stopped?.after));
  const pool = spec.positions ?? (sources.length > 0 ? answered : Array(version.count).keys());
  const isScorable = await scorableWith(spec.prompt, set.id);
  // Only a past version can hold the place of a purged case, and only a few-shot prompt can show one as an example.
  const cases =
    version !== latestVersion(set) || spec.prompt?.examples ? await casesOf(version.id) : undefined;
  return [...new Set(pool)]
    .filter((position) => !cases || (!isPurged(cases[position]!) && isScorable(cases[position]!)))
    .sort((a, b) => a - b);
}

/** The runs that a spec describes, frozen but not yet stored. */
export async function planRuns(spec: RunSpec): Promise<Run[]> {
  check(spec);
  const set = await getSet(spec.setId);
  const sources = await Promise.all((spec.answersFrom ?? []).map(getRun));
  const versionId = spec.versionId ?? sources[0]?.versionId ?? latestVersion(set).id;
  const version = set.versions.find(({ id }) => id === versionId);
  if (!version || sources.some((source) => source.versionId !== versionId)) {
    throw new Error('These answers belong to different versions of the cases.');
  }
  const entrants = spec.candidates.length + sources.length;
  if (entrants === 0) throw new Error('Choose at least one model.');
  if (spec.stopEarly && entrants < 2) throw new Error('Stopping early needs at least two models to compare.');
  if (spec.batch && (spec.stopEarly || spec.spendingCap !== undefined))
    throw new Error('A run through batch files can have neither an early stop nor a spending cap.');

  const seed = spec.seed ?? 1;
  // A regrade of a run that stopped early keeps its shape, or it would lose the later safety cases.
  const race = spec.positions || spec.limit ? undefined : sources.find(({ stopped }) => stopped);
  const positions =
    race?.positions ?? shuffled(await poolOf(spec, set, version, sources), seed).slice(0, spec.limit);
  if (positions.length === 0) throw new Error('There are no cases to run.');
  const frozen = (model: Model): Model => (spec.template ? asPublished(model) : { ...model });
  const { prompt, spendingCap, stopEarly, batch } = spec;
  const shared = {
    ...{ group: crypto.randomUUID(), createdAt: Date.now(), setId: set.id, versionId, positions, seed },
    ...{ prompt, spendingCap, stopEarly, stopped: race?.stopped, batch, state: 'paused' as const },
    graders: spec.graders.slice(0, version.kinds.jury ? 3 : version.kinds.rubric ? 1 : 0).map(frozen),
    grading: version.kinds.rubric
      ? await gradingOf(spec, race?.stopped?.after ?? positions.length)
      : TASK_GRADING,
  };
  return [
    ...spec.candidates.map((model) => ({
      label: model.label,
      candidate: frozen(model),
      repeats: spec.repeats ?? 1,
    })),
    ...sources.map(({ id, label, candidate, repeats, prompt, versionsSeen, changes }) => ({
      ...{ label, candidate, repeats, prompt, regradeOf: id },
      changes: changes?.filter(({ role }) => role === 'candidate'),
      versionsSeen: { candidate: versionsSeen.candidate, grader: [] },
    })),
  ].map((own, index) => newRun(index, { ...shared, ...own }));
}

async function copyAnswers(from: string, run: Run): Promise<void> {
  const wanted = new Set(run.positions);
  const rulingsOn = await rulingsOf(await getRun(from));
  for await (const page of attempts.pages(from)) {
    const kept = page.filter(({ position }) => wanted.has(position));
    await write(
      kept.map((attempt) => {
        const { position, repeat, answer, empty, gaps } = attempt;
        const own = {
          answer,
          empty,
          rulings: rulingsOn(attempt),
          gaps: gaps?.answer && { answer: gaps.answer },
        };
        return putAttempt(run, retaken({ ...blankAttempt(position, repeat), ...own }, run));
      }),
    );
  }
}

/** Stores the runs and sets them going. It returns their ids as soon as they are under way. */
export async function start(spec: RunSpec): Promise<{ group: string; ids: string[] }> {
  const runs = await planRuns(spec);
  checkCap(runs);
  const set = await getSet(spec.setId);
  for (const [model, role] of runs.flatMap(recipientsOf)) {
    await openChannel(set, model, role);
    if (spec.batch && !takesBatches(model))
      throw new Error(`Batch files are in OpenAI’s format, which “${model.label}” does not take.`);
  }
  const ids = runs.map(({ id }) => id);
  await staged(ids, async () => {
    for (const run of runs) if (run.regradeOf) await copyAnswers(run.regradeOf, run);
    return runs.map(putRun);
  });
  const { group } = runs[0]!;
  await resume(group);
  return { group, ids };
}
