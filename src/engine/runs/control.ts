import type { Case } from '../../domain/case';
import { messageOf } from '../../domain/errors';
import type { Attempt, Run, RunState } from '../../domain/run';
import { removeAllOf, ROOT, storeEvents, write } from '../../storage/store';
import { caseAt } from '../cases/store';
import { flushLedger } from '../privacy/ledger';
import { Job } from './job';
import type { Journal } from './journal';
import { marksOf, saveAttempts, storeMarks, writeAndRemark } from './marks';
import { activeGroups, attemptId, attempts, getRun, putRun, runs, runsOfGroup } from './store';

interface Ending {
  state: RunState;
  cause?: string;
}

const DISK_FULL =
  'This browser has no room left. All earlier results are whole. Keep this tab open, make a backup, free some space, and resume.';

const jobs = new Map<string, { job?: Job; ended: Promise<void> }>();
/** Stopped jobs whose last replies could not be written, as on a full disk. */
const unsaved = new Map<string, { journal: Journal; cause: string }>();

export const jobOf = (group: string): Job | undefined => jobs.get(group)?.job;
export const unsavedCause = (group: string): string | undefined => unsaved.get(group)?.cause;

const causeOf = (error: unknown): string =>
  (error as Error).name === 'QuotaExceededError' ? DISK_FULL : messageOf(error);

function setState(group: Run[], { state, cause }: Ending): Promise<void> {
  return write(group.map((run) => putRun(Object.assign(run, { state, cause }))));
}

async function seeThrough(job: Job, group: string): Promise<void> {
  const ending = await job.work().then(
    (): Ending => ({ state: 'finished' }),
    (reason): Ending => (reason instanceof Error ? { state: 'paused', cause: causeOf(reason) } : reason),
  );
  await flushLedger();
  try {
    await job.journal.flush();
    await setState(job.runs, ending);
  } catch (error) {
    unsaved.set(group, { journal: job.journal, cause: causeOf(error) });
  }
}

async function prepare(group: string, spendingCap: number | null | undefined): Promise<Job> {
  await unsaved.get(group)?.journal.flush();
  unsaved.delete(group);
  const job = new Job(await runsOfGroup(group));
  if (job.runs.length === 0) throw new Error('This run no longer exists.');
  if (job.runs[0]!.batch) throw new Error('This run goes on through batch files.');
  if (spendingCap !== undefined) for (const run of job.runs) run.spendingCap = spendingCap ?? undefined;
  await job.open();
  await setState(job.runs, { state: 'running' });
  return job;
}

/** Starts or continues a group's work, and returns once that is under way. A cap of null lifts the cap. */
export async function resume(group: string, spendingCap?: number | null): Promise<void> {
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
      activeGroups.delete(group);
      storeEvents.dispatchEvent(new Event('write'));
      for (const run of finished) void storeMarks(run);
    });
  jobs.set(group, { ended });
  activeGroups.add(group);
  await prepared;
}

/** Resolves when the group is no longer being worked on. */
export const settled = async (group: string): Promise<void> => jobs.get(group)?.ended;

async function halt(group: string, ending: Ending): Promise<void> {
  while (jobs.has(group) && !jobOf(group)) await new Promise((resolve) => setTimeout(resolve, 20));
  jobOf(group)?.stop(ending);
  await settled(group);
}

export const pause = (group: string, cause?: string): Promise<void> =>
  halt(group, { state: 'paused', cause });

export async function pauseAll(cause?: string): Promise<void> {
  await Promise.all([...jobs.keys()].map((group) => pause(group, cause)));
}

export async function cancel(group: string): Promise<void> {
  await pause(group);
  const unfinished = (await runsOfGroup(group)).filter(({ state }) => state !== 'finished');
  await setState(unfinished, { state: 'cancelled' });
}

/** Opens again the calls that were given up. */
export async function retryFailed(runId: string): Promise<void> {
  const { group, state } = await getRun(runId);
  if (state === 'cancelled') throw new Error('This run was cancelled. Start a new one.');
  await pause(group);
  const run = await getRun(runId);

  const reopened: [Case, Attempt][] = [];
  for (const mark of await marksOf(run)) {
    const attempt = mark.failed && (await attempts.get(run.id, attemptId(mark)));
    if (attempt) reopened.push([await caseAt(run.versionId, mark.position), { ...attempt, gaps: undefined }]);
  }
  await saveAttempts(run, reopened, [putRun({ ...run, state: 'paused', cause: undefined })]);
  if (!run.batch) await resume(group);
}

export async function remove(runId: string): Promise<void> {
  const run = await getRun(runId);
  await pause(run.group);
  unsaved.delete(run.group);
  await writeAndRemark([run], [runs.remove(ROOT, runId), removeAllOf(runId)]);
}
