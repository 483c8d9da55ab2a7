import { latestVersion } from '../../domain/case';
import { removeAllOf, ROOT, write } from '../../storage/store';
import { removePlan } from '../plan/store';
import { remove as removeRun } from '../runs/control';
import { allRuns } from '../runs/store';
import { addCaseSet } from './add';
import { setOrDraft } from './drafts';
import { caseSets, casesOf, get, unsavedSets } from './store';

export async function rename(id: string, name: string): Promise<void> {
  if (!name.trim()) throw new Error('A case set needs a name.');
  const set = await setOrDraft(id);
  await write([
    (set.versions.length > 0 ? caseSets : unsavedSets).put(ROOT, id, { ...set, name: name.trim() }),
  ]);
}

/** With its versions, its edits and its runs. */
export async function remove(id: string): Promise<void> {
  const { versions } = await setOrDraft(id);
  for (const run of await allRuns()) if (run.setId === id) await removeRun(run.id);
  const parents = [id, ...versions.map((version) => version.id)];
  await write([
    caseSets.remove(ROOT, id),
    unsavedSets.remove(ROOT, id),
    removePlan(id),
    ...parents.map(removeAllOf),
  ]);
}

/** A private copy, which can be edited. */
export async function copy(id: string): Promise<string> {
  const set = await get(id);
  const cases = await casesOf(latestVersion(set).id);
  return (await addCaseSet({ name: `${set.name} (copy)`, private: true }, { cases })).id;
}
