import type { CaseSet } from '../../domain/case';
import type { Imported } from '../../domain/format';
import { staged } from '../../storage/staging';
import { ROOT } from '../../storage/store';
import { requireProtection } from '../workspace/state';
import { importedRuns, writeImportedRuns } from '../runs/imported';
import { caseSets, writeVersion } from './store';

/** Stores what a file held as a new case set, with any runs that came with it: all of it or none. */
export async function addCaseSet(
  about: Omit<CaseSet, 'id' | 'versions'>,
  { cases, runs = [] }: Pick<Imported, 'cases' | 'runs'>,
): Promise<CaseSet> {
  if (about.private) requireProtection();
  const set: CaseSet = { ...about, id: crypto.randomUUID(), versions: [] };
  const versionId = crypto.randomUUID();
  const incoming = importedRuns({ setId: set.id, versionId, count: cases.length }, runs);
  await staged([versionId, ...incoming.map(({ run }) => run.id)], async () => {
    set.versions.push(await writeVersion(versionId, 1, cases));
    return [caseSets.put(ROOT, set.id, set), ...(await writeImportedRuns(incoming))];
  });
  return set;
}
