import type { Case } from '../../domain/case';
import type { Attempt, Run } from '../../domain/run';
import { announce, removeAllOf, ROOT, write } from '../../storage/store';
import { caseAt } from '../cases/store';
import { flushLedger } from '../privacy/ledger';
import { causeOf, Job } from './job';
import type { Journal } from './journal';
import { marksOf, saveAttempts, storeMarks, writeAndRemark } from './marks';
import { checkCap, putSpent, spentBy } from './spending';
import { activeGroups, attemptId, attempts, getRun, putRun, runs, runsOfGroup, setActive } from './store';

/** Another tab is waiting, or the workspace is going. */
const HURRIED_MS = 5000;

const jobs = new Map<string, { job: Job; ended: Promise<void> }>();
const turns = new Map<string, Promise<unknown>>();
/** Stopped jobs whose last replies could not be written, as on a full disk. */
const unsaved = new Map<string, { journal: Journal; cause: string }>();

export const jobOf = (group: string): Job | undefined => jobs.get(group)?.job;
export const unsavedCause = (group: string): string | undefined => unsaved.get(group)?.cause;

/** What the user asks of a group happens in that order, so that a Resume which has to wait undoes no later Cancel. */
function inTurn<T>(group: string, work: () => Promise<T>): Promise<T> {
  const done = (turns.get(group) ?? Promise.resolve()).then(work);
  turns.set(
    group,
    done.catch(() => undefined),
  );
  return done;
}

async function seeThrough(job: Job, group: string): Promise<void> {
  await job.work();
  await flushLedger();
  await job.journal
    .flush()
    .catch((error) => unsaved.set(group, { journal: job.journal, cause: causeOf(error) }));
  jobs.delete(group);
  setActive(group, false);
  announce();
  for (const run of job.runs) void storeMarks(run);
}

/** The group's runs, once all that it has received is stored. */
async function savedRuns(group: string): Promise<Run[]> {
  await unsaved.get(group)?.journal.flush();
  unsaved.delete(group);
  const all = await runsOfGroup(group);
  if (all.length === 0) throw new Error('This run no longer exists.');
  return all;
}

/** A cap of null lifts the cap. */
async function begin(group: string, spendingCap?: number | null): Promise<void> {
  const job = new Job(await savedRuns(group));
  if (job.runs[0]!.batch) return;
  if (spendingCap !== undefined) for (const run of job.runs) run.spendingCap = spendingCap ?? undefined;
  checkCap([...job.closings.keys()]);
  await job.open();
  for (const run of job.closings.keys()) Object.assign(run, { state: 'running', cause: undefined });
  setActive(group, true);
  await write(job.runs.map(putRun)).catch((error) => {
    setActive(group, false);
    throw error;
  });
  jobs.set(group, { job, ended: seeThrough(job, group) });
  announce();
}

/** Resolves when the group is no longer being worked on. */
export const settled = (group: string): Promise<void> =>
  inTurn(group, async () => ({ ended: jobs.get(group)?.ended })).then(({ ended }) => ended);

async function halt(group: string, cause?: string, graceMs?: number): Promise<void> {
  const { job, ended } = jobs.get(group) ?? {};
  if (!job) return;
  job.close(cause);
  announce();
  if (graceMs !== undefined) setTimeout(() => job.drop(), graceMs);
  await ended;
}

/** Stops the group at once, and again in its turn, and then does the work. */
function stopping(
  group: string,
  cause: string | undefined,
  graceMs: number | undefined,
  work?: () => Promise<void>,
): Promise<void> {
  void halt(group, cause, graceMs);
  return inTurn(group, () => halt(group, cause, graceMs).then(work));
}

/** Sends nothing more, and resolves once the calls in flight are recorded. After `graceMs` they are dropped. */
export const pause = (group: string, cause?: string, graceMs?: number): Promise<void> =>
  stopping(group, cause, graceMs);

export async function pauseAll(cause?: string): Promise<void> {
  await Promise.all([...activeGroups].map((group) => pause(group, cause, HURRIED_MS)));
}

/** Changes a group's runs while they are at rest, and returns once it is under way again. */
export const restart = (
  group: string,
  change: (runs: Run[]) => Promise<unknown>,
  spendingCap?: number | null,
): Promise<void> =>
  stopping(group, undefined, undefined, async () => {
    await change(await savedRuns(group));
    await begin(group, spendingCap);
  });

/** Starts or continues a group's work. A run that is stuck joins its siblings again in a new job. */
export const resume = (group: string, spendingCap?: number | null): Promise<void> =>
  inTurn(group, async () => {
    const closings = [...(jobOf(group)?.closings.values() ?? [])];
    if (closings.length > 0 && closings.every(({ signal }) => !signal.aborted)) return;
    await halt(group);
    await begin(group, spendingCap);
  });

export const cancel = (group: string): Promise<void> =>
  stopping(group, undefined, HURRIED_MS, async () => {
    const unfinished = (await runsOfGroup(group)).filter(({ state }) => state !== 'finished');
    await write(unfinished.map((run) => putRun({ ...run, state: 'cancelled', cause: undefined })));
  });

/** Opens again the calls that a run gave up, and stores the run as it is given. */
export async function reopen(run: Run): Promise<void> {
  if (run.state === 'cancelled') return;
  const marks = await marksOf(run);
  const isRetry = marks.some(({ score }) => score !== null) || undefined;
  const reopened: [Case, Attempt][] = [];
  for (const mark of marks) {
    const attempt = mark.failed && (await attempts.get(run.id, attemptId(mark)));
    if (attempt)
      reopened.push([await caseAt(run.versionId, mark.position), { ...attempt, gaps: undefined, isRetry }]);
  }
  await saveAttempts(run, reopened, [putRun({ ...run, state: 'paused', cause: undefined })]);
}

export async function retryFailed(runId: string): Promise<void> {
  const { group, state } = await getRun(runId);
  if (state === 'cancelled') throw new Error('This run was cancelled. Start a new one.');
  await restart(group, async () => reopen(await getRun(runId)));
}

export async function remove(runId: string): Promise<void> {
  const run = await getRun(runId);
  await stopping(run.group, undefined, 0, async () => {
    unsaved.delete(run.group);
    const group = await runsOfGroup(run.group);
    const siblings = group.filter(({ id }) => id !== runId);
    // A removal alone works on a full disk.
    if (siblings.length > 0) await write(putSpent(siblings, await spentBy(group))).catch(() => undefined);
    await writeAndRemark([run], [runs.remove(ROOT, runId), removeAllOf(runId)]);
  });
}
