import type { Model } from '../../domain/model';
import { differencesIn, mixesModels, type ModelChange } from '../../domain/model-change';
import { asPublished } from '../../domain/analysis/published';
import type { Run, RunSpec } from '../../domain/run';
import type { Mark } from '../../domain/scorer';
import { get as getSet } from '../cases/store';
import { list as listModels } from '../models/store';
import { openChannel, type Role } from '../privacy/gate';
import { recipientsOf } from './calls';
import { reopen, restart } from './control';
import { type Forecast, unapprovedOf } from './forecast';
import { marksOf } from './marks';
import { runsOfGroup } from './store';

/** How a group would go on with its models as they are now. */
export interface Mending {
  changes: ModelChange[];
  unapproved: Forecast['unapproved'];
  /** For showing what would be sent. */
  spec?: RunSpec;
}

/** One that was removed and added again has a new id, and its old name. */
function successorOf(model: Model, run: Run, models: Model[]): Model {
  const now = models.find(({ id }) => id === model.id) ?? models.find(({ label }) => label === model.label);
  if (!now) return model;
  if (!run.grading.template) return now;
  // Without room for its replies, a run in the published set-up could never finish.
  const { settings } = asPublished(now);
  const limit = model.settings.maxTokens && Math.max(model.settings.maxTokens, now.settings.maxTokens ?? 0);
  return { ...now, settings: { ...settings, maxTokens: limit } };
}

const hasReplied = (role: Role, { finish, met, detail }: Mark): boolean =>
  role === 'candidate'
    ? finish !== undefined
    : [...(met ?? []), ...(detail?.jury ?? [])].some((verdict) => verdict !== null);

/** One model must not get the credit for another's answers. */
function labelAfter({ label }: Run, changes: ModelChange[]): string {
  const change = changes.find(
    ({ role, before, after }) => role === 'candidate' && before.label !== after.label,
  );
  if (!change) return label;
  return mixesModels(change) ? `${label}, then ${change.after.label}` : change.after.label;
}

/** The run with its models' successors, if it has calls left for one that differs. */
async function mended(run: Run, models: Model[]): Promise<{ run: Run; changes: ModelChange[] } | undefined> {
  const marks = await marksOf(run);
  const open = marks.filter(({ pending, failed }) => pending || failed);
  const next = new Map<Model, Model>();
  const changes = recipientsOf(run).flatMap(([before, role]): ModelChange[] => {
    const after = successorOf(before, run, models);
    const waiting = open.filter(({ finish }) => role === 'grader' || finish === undefined);
    if (waiting.length === 0 || differencesIn({ before, after }).length === 0) return [];
    next.set(before, after);
    const cases = new Set(waiting.map(({ position }) => position)).size;
    const first = waiting.reduce((least, { position }) => Math.min(least, position), Infinity);
    const isMixed = marks.some((mark) => hasReplied(role, mark));
    return [{ at: Date.now(), role, before, after, cases, first, isMixed }];
  });
  if (changes.length === 0 || run.state === 'cancelled') return undefined;
  return {
    changes,
    run: {
      ...run,
      label: labelAfter(run, changes),
      candidate: run.candidate && (next.get(run.candidate) ?? run.candidate),
      graders: run.graders.map((grader) => next.get(grader) ?? grader),
      changes: [...(run.changes ?? []), ...changes],
    },
  };
}

async function allMended(group: Run[], models: Model[]) {
  const all = await Promise.all(group.map((run) => mended(run, models)));
  return all.filter((each) => each !== undefined);
}

/** What has been changed under Models that the group's open and failed calls could use. */
export async function mending(group: string): Promise<Mending> {
  const all = await allMended(await runsOfGroup(group), await listModels());
  const runs = all.map(({ run }) => run);
  const changes = all.flatMap((each) => each.changes);
  if (runs.length === 0) return { changes, unapproved: [] };
  const [{ setId, versionId, positions, graders, prompt, grading }] = runs as [Run];
  const spec = {
    ...{ setId, versionId, positions, graders, prompt, mode: grading.mode, template: grading.template },
    candidates: runs.flatMap((run) => (run.regradeOf ? [] : (run.candidate ?? []))),
    answersFrom: runs.flatMap((run) => (run.regradeOf ? run.id : [])),
  };
  return { changes, spec, unapproved: await unapprovedOf(runs) };
}

/** Gives a resting group's open and failed calls to these models, and records that. */
export async function mend(group: Run[], models: Model[]): Promise<void> {
  const all = await allMended(group, models);
  for (const { run } of all) {
    const set = await getSet(run.setId);
    for (const [model, role] of recipientsOf(run)) await openChannel(set, model, role);
  }
  for (const { run } of all) await reopen(run);
}

export const goOnMended = (group: string, spendingCap?: number | null): Promise<void> =>
  restart(group, async (runs) => mend(runs, await listModels()), spendingCap);
