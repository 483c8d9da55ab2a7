import type { ImportedRun } from '../../domain/format';
import type { Attempt, Run } from '../../domain/run';
import { shuffled } from '../../stats/random';
import { staged } from '../../storage/staging';
import { type Change, write } from '../../storage/store';
import { retaken } from './answer';
import { newRun, putAttempt, putRun } from './store';

interface Home {
  setId: string;
  versionId: string;
  count: number;
}

interface Incoming {
  run: Run;
  attempts: Attempt[];
}

const BATCH = 200;

/** Each covers every case of the version, so that a missing answer shows as unscored. */
export function importedRuns({ setId, versionId, count }: Home, imported: ImportedRun[]): Incoming[] {
  const positions = shuffled([...Array(count).keys()], 1);
  const shared = { group: crypto.randomUUID(), createdAt: Date.now(), setId, versionId, positions };
  return imported.map(({ label, grader, attempts }, index) => {
    const repeats = attempts.reduce((most, { repeat }) => Math.max(most, repeat + 1), 1);
    const run = newRun(index, { ...shared, label, importedGrader: grader, repeats });
    // Cut-off replies go last, as the others show whether those ended in a thought.
    const isCutOff = ({ answer }: Attempt): number => Number(answer?.finish === 'cut-off');
    const inOrder = attempts.toSorted((a, b) => isCutOff(a) - isCutOff(b));
    return { run, attempts: inOrder.map((attempt) => retaken(attempt, run)) };
  });
}

/** Call it inside `staged`, and commit the changes that it returns. */
export async function writeImportedRuns(incoming: Incoming[]): Promise<Change[]> {
  for (const { run, attempts } of incoming) {
    for (let at = 0; at < attempts.length; at += BATCH) {
      await write(attempts.slice(at, at + BATCH).map((attempt) => putAttempt(run, attempt)));
    }
  }
  return incoming.map(({ run }) => putRun(run));
}

/** Stores answers from elsewhere as runs of an existing version, and returns their ids. */
export async function addImportedRuns(home: Home, imported: ImportedRun[]): Promise<string[]> {
  const incoming = importedRuns(home, imported);
  const ids = incoming.map(({ run }) => run.id);
  await staged(ids, () => writeImportedRuns(incoming));
  return ids;
}
