import { isPurged } from '../../../domain/purged';
import type { Review } from '../../../domain/review/review';
import type { Put } from '../../../storage/store';
import { chunks } from '../../cases/store';
import { type Key, keys, reviews } from '../../review/store';
import { runs } from '../../runs/store';
import type { Catalogue } from '../../workspace/backup/merge';
import { positionsWhere, without } from './remove';

/** The positions that were purged here, by the id of a version or of a run on it. */
async function purgedPositions({ sets, runs }: Catalogue): Promise<Map<string, Set<number>>> {
  const goneIn = new Map<string, Set<number>>();
  for (const { id } of sets.flatMap(({ versions }) => versions)) {
    const gone = positionsWhere((await chunks.all(id)).flat(), isPurged);
    if (gone.size === 0) continue;
    goneIn.set(id, gone);
    for (const run of runs) if (run.versionId === id) goneIn.set(run.id, gone);
  }
  return goneIn;
}

/** A filter for the rows of a backup, in their order, so that one made before a purge does not undo it. */
export async function purgedBefore(incoming: Catalogue): Promise<(row: Put) => Put[]> {
  const goneIn = await purgedPositions(incoming);
  // A review's other rows name a case by its place in the key, which sorts before them.
  const itemsOf = new Map<string, Key['items']>();
  return (row) => {
    const { parent, collection, id } = row.put;
    const gone = goneIn.get(collection === runs.name ? id : parent);
    if (!gone) return [row];
    const value = JSON.parse(row.json);
    const changed = (to: unknown): Put[] => [{ ...row, json: JSON.stringify(to) }];
    if (collection === runs.name) return changed(without(value, gone));
    if (collection === keys.name) {
      const items = (value as Key).items.map((item) => (item && !gone.has(item.position) ? item : null));
      itemsOf.set(id, items);
      return changed({ ...value, items });
    }
    if (collection === reviews.name) {
      const shares = (value as Review).shares.map((share) => share.filter((item) => itemsOf.get(id)?.[item]));
      return changed({ ...value, shares });
    }
    const items = [...itemsOf].find(([review]) => collection.endsWith(review))?.[1];
    return gone.has(value.position) || items?.[value.item] === null ? [] : [row];
  };
}
