import type { Case, CaseSet, CaseSetVersion } from '../../../domain/case';
import { STAND_IN } from '../../../domain/purged';
import type { Run } from '../../../domain/run';
import { count, date } from '../../../domain/words';
import { derived } from '../../../storage/collections/runs';
import { staged } from '../../../storage/staging';
import { announce, type Change, forgetHeld, ordinal, ROOT } from '../../../storage/store';
import { forgetInDrafts } from '../../cases/drafts';
import { caseSets, casesOf, CHUNK, chunks, fingerprintOf, writeVersion } from '../../cases/store';
import { forgetInReviews } from '../../review/forget';
import { pause, unsavedCause } from '../../runs/control';
import { writeAndRemark } from '../../runs/marks';
import { allRuns, attemptId, attempts, putRun, runs } from '../../runs/store';
import { entries, newEntry } from '../ledger';
import { everySet, keyOf } from './find';

type IsGone = (item: Case) => boolean;

export const positionsWhere = (cases: Case[], test: IsGone): Set<number> =>
  new Set(cases.flatMap((item, position) => (test(item) ? position : [])));

/** The run as if it had never had these cases, with a note that it did. */
export function without(run: Run, gone: Set<number>): Run {
  const goneOfFirst = (n: number): number =>
    run.positions.slice(0, n).filter((each) => gone.has(each)).length;
  const lost = goneOfFirst(Infinity);
  if (lost === 0) return run;
  const { stopped, grading, notes = [] } = run;
  const note = `${count(lost, 'case was', 'cases were')} purged from this run on ${date(Date.now())}, so its figures may differ from those reported before.`;
  return {
    ...run,
    positions: run.positions.filter((position) => !gone.has(position)),
    stopped: stopped && { after: stopped.after - goneOfFirst(stopped.after), of: stopped.of - lost },
    grading: { ...grading, audited: grading.audited && grading.audited - goneOfFirst(grading.audited) },
    notes: [...notes, note],
  };
}

/** A case may also have been shown to the candidate as a solved example. */
function withoutExamples(run: Run, gone: Case[]): Run {
  const questions = gone.flatMap(({ conversation }) => conversation.at(-1)?.content || []);
  const examples = run.prompt?.examples?.filter(
    ({ input }) => !questions.some((text) => input.includes(text)),
  );
  if (examples?.length === run.prompt?.examples?.length) return run;
  const note = `A solved example that this run’s prompt held was purged on ${date(Date.now())}.`;
  return { ...run, prompt: { ...run.prompt!, examples }, notes: [...(run.notes ?? []), note] };
}

/** Puts stand-ins in the places of the cases. It changes `version` to match. */
async function blankOut(version: CaseSetVersion, cases: Case[], gone: Set<number>): Promise<Change[]> {
  const left = cases.map((item, position) => (gone.has(position) ? STAND_IN : item));
  for (const { kind } of [...gone].map((position) => cases[position]!)) {
    if (--version.kinds[kind]! === 0) delete version.kinds[kind];
  }
  version.fingerprint = await fingerprintOf(left);
  const touched = new Set([...gone].map((position) => Math.floor(position / CHUNK)));
  return [...touched].map((n) => chunks.put(version.id, ordinal(n), left.slice(n * CHUNK, (n + 1) * CHUNK)));
}

async function fromRun(run: Run, cases: Case[], gone: Set<number>): Promise<Change[]> {
  const goneCases = [...gone].map((position) => cases[position]!);
  const left = withoutExamples(without(run, gone), goneCases);
  if (left === run) return [];
  if (left.positions.length === 0)
    throw new Error(`The run of ${run.label} has no other case. Delete it first.`);
  const changes: Change[] = [putRun(left), derived.remove(run.id)];
  for await (const page of attempts.pages(run.id)) {
    for (const each of page)
      if (gone.has(each.position)) changes.push(attempts.remove(run.id, attemptId(each)));
  }
  return changes;
}

async function fromSet(set: CaseSet, own: Run[], isGone: IsGone, cleanId: string): Promise<Change[]> {
  const changes = await forgetInDrafts(set.id, isGone);
  const latest = set.versions.at(-1);
  if (!latest) return changes;
  let clean: CaseSetVersion | undefined;
  for (const version of set.versions) {
    const cases = await casesOf(version.id);
    const gone = positionsWhere(cases, isGone);
    if (gone.size === 0) continue;
    if (version === latest) {
      const left = cases.filter((item) => !isGone(item));
      if (left.length === 0)
        throw new Error(`“${set.name}” has no other case. Delete that case set instead.`);
      clean = await writeVersion(cleanId, latest.number + 1, left);
    }
    changes.push(...(await blankOut(version, cases, gone)), ...(await forgetInReviews(version.id, gone)));
    for (const run of own)
      if (run.versionId === version.id) changes.push(...(await fromRun(run, cases, gone)));
  }
  return [...changes, caseSets.put(ROOT, set.id, { ...set, versions: set.versions.concat(clean ?? []) })];
}

/** Removes the cases with these keys from every version, edit, answer and review, all at once or not at all. */
export async function purge(keys: string[]): Promise<{ runs: number }> {
  const wanted = new Set(keys);
  const sets = (await everySet()).filter(({ id }) => keys.some((key) => JSON.parse(key)[0] === id));
  const ownRuns = async (): Promise<Run[]> =>
    (await allRuns()).filter((run) => sets.some(({ id }) => id === run.setId));
  for (const { group } of await ownRuns()) {
    await pause(group, 'Paused while a case was purged.');
    if (unsavedCause(group)) throw new Error('A run has replies that are not yet stored. Resume it first.');
  }
  const own = await ownRuns();
  const cleanIds = sets.map(() => crypto.randomUUID());
  const changes: Change[] = [];
  await staged(cleanIds, async () => {
    for (const [n, set] of sets.entries()) {
      const entry = newEntry({ kind: 'purge' }, set);
      const isGone: IsGone = (item) => wanted.has(keyOf(set.id, item));
      for (const change of await fromSet(set, own, isGone, cleanIds[n]!)) changes.push(change);
      changes.push(entries.put(ROOT, entry.id, entry));
    }
    return changes;
  });
  forgetHeld();
  await writeAndRemark(own, []);
  announce();
  return { runs: changes.filter((change) => 'put' in change && change.put.collection === runs.name).length };
}
