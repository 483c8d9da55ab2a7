import { COLLECTIONS, collectionNamed } from './collections';
import { type Change, type Put, ROOT, rowPages, write } from './store';

/** A row as this version would write it. It throws if the row is damaged, or from a newer Locum. */
export function migrated(row: Put): Put {
  const collection = collectionNamed(row.put.collection);
  const value = collection.read(row);
  if (row.version === collection.version) return row;
  const id = collection.definition.idOf?.(value) ?? row.put.id;
  return { put: { ...row.put, id }, json: JSON.stringify(value), version: collection.version };
}

/**
 * Rows are migrated as they are read, so nothing depends on this. It stores the result where a migration can move
 * a row, a page to a transaction, and may be cut short at any point.
 */
export async function moveMigratedRows(): Promise<void> {
  for (const collection of COLLECTIONS.filter(({ definition }) => definition.idOf)) {
    for await (const page of rowPages(ROOT, collection.name)) {
      const old = page.filter(({ version }) => version < collection.version);
      const changes = old.flatMap((row): Change[] => [collection.remove(ROOT, row.put.id), migrated(row)]);
      if (changes.length > 0) await write(changes);
    }
  }
}
