import { unfinished } from './collections/workspace';
import { type Change, removeAllOf, ROOT, write } from './store';

const discard = (parents: string[]): Promise<void> =>
  write(parents.flatMap((parent) => [removeAllOf(parent), unfinished.remove(ROOT, parent)]));

/**
 * For a write too large for one transaction. `fill` writes rows under new parents, and returns the changes that
 * make them reachable. If it fails, or the browser dies first, those rows are discarded.
 */
export async function staged(parents: string[], fill: () => Promise<Change[]>): Promise<void> {
  await write(parents.map((parent) => unfinished.put(ROOT, parent, parent)));
  try {
    await write([...(await fill()), ...parents.map((parent) => unfinished.remove(ROOT, parent))]);
  } catch (error) {
    await discard(parents);
    throw error;
  }
}

export const discardUnfinished = async (): Promise<void> => discard(await unfinished.all(ROOT));
