import type { Case } from '../../domain/case';
import type { Attempt, Run } from '../../domain/run';
import { removeAllOf, ROOT, storeEvents, write } from '../../storage/store';
import { caseAt } from '../cases/store';
import { flushLedger } from '../privacy/ledger';
import { sleep } from './abort';
import { causeOf, Job } from './job';
import type { Journal } from './journal';
import { marksOf, saveAttempts, storeMarks, writeAndRemark } from './marks';
import { checkCap, putSpent, spentBy } from './spending';
import { activeGroups, attemptId, attempts, getRun, putRun, runs, runsOfGroup, setActive } from './store';

/** Another tab is waiting, or the workspace is going. */
const HURRIED_MS = 5000;

const jobs = new Map<string, { job?: Job; ended: Promise<void> }>();
/** Stopped jobs whose last replies could not be written, as on a full disk. */
const unsaved = new Map<string, { journal: Journal; cause: string }>();

export const jobOf = (group: string): Job | undefined => jobs.get(group)?.job;
export const unsavedCause = (group: string): string | undefined => unsaved.get(group)?.cause;

async function seeThrough(job: Job, group: string): Promise<void> {
  await job.work();
  await flushLedger();
  await job.journal
    .flush()
    .catch((error) => unsaved.set(group, { journal: job.journal, cause: causeOf(error) }));
}

/** The group's runs, once all that it has received is stored. */
async function savedRuns(group: string): Promise<Run[]> {
  await unsaved.get(group)?.journal.flush();
  unsaved.delete(group);
  const all = await runsOfGroup(group);
  if (all.length === 0) throw new Error('This run no longer exists.');
  return all;
}

async function prepare(group: string, spendingCap: number | null | undefined): Promise<Job> {
  const job = new Job(await savedRuns(group));
  if (job.runs[0]!.batch) throw new Error('This run goes on through batch files.');
  if (spendingCap !== undefined) for (const run of job.runs) run.spendingCap = spendingCap ?? undefined;
  checkCap([...job.closings.keys()]);
  await job.open();
  for (const run of job.closings.keys()) Object.assign(run, { state: 'running', cause: undefined });
  await write(job.runs.map(putRun));
  return job;
}

/** Starts or continues a group's work, and returns once that is under way. A cap of null lifts the cap. */
export async function resume(group: string, spendingCap?: number | null): Promise<void> {
  // A run that is stuck joins its siblings again in a new job.
  if ([...(jobOf(group)?.closings.values() ?? [])].some(({ signal }) => signal.aborted)) await pause(group);
  if (jobs.has(group)) return;
  const prepared = prepare(group, spendingCap);
  const ended = prepared
    .then((job) => {
      jobs.get(group)!.job = job;
      return seeThrough(job, group).then(() => job.runs);
    })
    .catch((): Run[] => [])
    .then((finished) => {
      jobs.delete(group);
      setActive(group, false);
      storeEvents.dispatchEvent(new Event('write'));
      for (const run of finished) void storeMarks(run);
    });
  jobs.set(group, { ended });
  setActive(group, true);
  await prepared;
}

/** Resolves when the group is no longer being worked on. */
export const settled = async (group: string): Promise<void> => jobs.get(group)?.ended;

/** Sends nothing more, and resolves once the calls in flight are recorded. After `graceMs` they are dropped. */
export async function pause(group: string, cause?: string, graceMs?: number): Promise<void> {
  while (jobs.has(group) && !jobOf(group)) await sleep(20);
  const job = jobOf(group);
  if (!job) return;
  job.close(cause);
  storeEvents.dispatchEvent(new Event('write'));
  if (graceMs !== undefined) setTimeout(() => job.drop(), graceMs);
  await settled(group);
}

export async function pauseAll(cause?: string): Promise<void> {
  await Promise.all([...activeGroups].map((group) => pause(group, cause, HURRIED_MS)));
}

/** The group's runs, at rest and safe to change. */
export async function pausedRuns(group: string): Promise<Run[]> {
  await pause(group);
  return savedRuns(group);
}

export async function cancel(group: string): Promise<void> {
  await pause(group, undefined, HURRIED_MS);
  const unfinished = (await runsOfGroup(group)).filter(({ state }) => state !== 'finished');
  await write(unfinished.map((run) => putRun({ ...run, state: 'cancelled', cause: undefined })));
}

/** Opens again the calls that a run gave up, and stores the run as it is given. */
export async function reopen(run: Run): Promise<void> {
  const reopened: [Case, Attempt][] = [];
  for (const mark of await marksOf(run)) {
    const attempt = mark.failed && (await attempts.get(run.id, attemptId(mark)));
    if (attempt) reopened.push([await caseAt(run.versionId, mark.position), { ...attempt, gaps: undefined }]);
  }
  await saveAttempts(run, reopened, [putRun({ ...run, state: 'paused', cause: undefined })]);
}

export async function retryFailed(runId: string): Promise<void> {
  const { group, state, batch } = await getRun(runId);
  if (state === 'cancelled') throw new Error('This run was cancelled. Start a new one.');
  await reopen((await pausedRuns(group)).find(({ id }) => id === runId)!);
  if (!batch) await resume(group);
}

export async function remove(runId: string): Promise<void> {
  const run = await getRun(runId);
  await pause(run.group, undefined, 0);
  unsaved.delete(run.group);
  const group = await runsOfGroup(run.group);
  const siblings = group.filter(({ id }) => id !== runId);
  // Only a cap needs what was spent, and a removal alone works on a full disk.
  const spent = run.spendingCap && siblings.length > 0 ? putSpent(siblings, await spentBy(group)) : [];
  await write(spent).catch(() => undefined);
  await writeAndRemark([run], [runs.remove(ROOT, runId), removeAllOf(runId)]);
}
