import { travels } from '../../../storage/collections';
import { backups } from '../../../storage/collections/workspace';
import { onWrite, ROOT, storeEvents, write } from '../../../storage/store';
import { list as listSets, unsavedSets } from '../../cases/store';
import { allRuns } from '../../runs/store';
import { entries } from '../../privacy/ledger';

export interface BackupState {
  lastBackup?: number;
  /** When the first change was made that no backup holds. */
  changedSince?: number;
}

const isWork = (collection: string | undefined): boolean =>
  collection !== undefined && collection !== entries.name && travels(collection);

let lastChange = 0;
let isNoted = false;
storeEvents.addEventListener('switch', () => (isNoted = false));

async function noteChange(): Promise<void> {
  if (!(await backups.get(ROOT, 'changed'))) await write([backups.put(ROOT, 'changed', lastChange)]);
}

onWrite((collections) => {
  if (![...collections].some(isWork)) return;
  lastChange = Date.now();
  if (isNoted) return;
  isNoted = true;
  noteChange().catch(() => (isNoted = false));
});

/** Never throws: a full disk is when a backup matters most. */
export async function noteBackup(begunAt: number): Promise<void> {
  isNoted = lastChange >= begunAt;
  const changed = isNoted ? backups.put(ROOT, 'changed', begunAt) : backups.remove(ROOT, 'changed');
  await write([backups.put(ROOT, 'last', begunAt), changed]).catch(() => undefined);
}

/** The example study, as it comes, is no reason for a reminder. */
async function hasOwnWork(): Promise<boolean> {
  const sets = [...(await listSets()), ...(await unsavedSets.all(ROOT))];
  if (sets.some(({ benchmark }) => benchmark !== 'example')) return true;
  return (await allRuns()).some(({ candidate, regradeOf }) => candidate ?? regradeOf);
}

export async function backupState(): Promise<BackupState> {
  const changedSince = await backups.get(ROOT, 'changed');
  return {
    lastBackup: await backups.get(ROOT, 'last'),
    changedSince: changedSince && (await hasOwnWork()) ? changedSince : undefined,
  };
}
