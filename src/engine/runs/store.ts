import type { Attempt, Run, RunHeader } from '../../domain/run';
import { attempts, runs } from '../../storage/collections/runs';
import { type Change, ordinal, ROOT } from '../../storage/store';

export { attempts, runs };

/** The groups that this tab is working on. */
export const activeGroups = new Set<string>();

/** Fires `change` when a group starts or ends its work. */
export const activity = new EventTarget();

export function setActive(group: string, isActive: boolean): void {
  activeGroups[isActive ? 'add' : 'delete'](group);
  activity.dispatchEvent(new Event('change'));
}

export const attemptId = ({ position, repeat }: Pick<Attempt, 'position' | 'repeat'>): string =>
  `${ordinal(position)}-${ordinal(repeat)}`;

export const putRun = (run: Run): Change => runs.put(ROOT, run.id, run);
export const putAttempt = (run: Run, attempt: Attempt): Change =>
  attempts.put(run.id, attemptId(attempt), attempt);

const INTERRUPTED = 'Locum was closed during the run. What it had finished is saved.';

const asItStands = (run: Run): Run =>
  run.state === 'running' && !activeGroups.has(run.group)
    ? { ...run, state: 'paused', cause: INTERRUPTED }
    : run;

export async function getRun(id: string): Promise<Run> {
  const run = await runs.get(ROOT, id);
  if (!run) throw new Error('This run no longer exists.');
  return asItStands(run);
}

/** Newest group first, and within a group in the order in which the models were given. */
export const allRuns = async (): Promise<Run[]> =>
  (await runs.all(ROOT))
    .map(asItStands)
    .sort((a, b) => b.createdAt - a.createdAt || a.id.localeCompare(b.id));

export const runsOfGroup = async (group: string): Promise<Run[]> =>
  (await allRuns()).filter((run) => run.group === group);

export const headerOf = ({ positions, ...run }: Run): RunHeader => ({ ...run, cases: positions.length });

type Known = Pick<Run, 'group' | 'createdAt' | 'setId' | 'versionId' | 'label' | 'positions'> & Partial<Run>;

/** The `index`th run of a group, which is also how its id sorts. */
export const newRun = (index: number, known: Known): Run => ({
  id: `${known.group}-${index.toString(36).padStart(2, '0')}`,
  graders: [],
  grading: { mode: 'each', promptId: 'imported' },
  repeats: 1,
  seed: 1,
  state: 'finished',
  versionsSeen: { candidate: [], grader: [] },
  ...known,
});
