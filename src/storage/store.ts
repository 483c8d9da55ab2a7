import Dexie from 'dexie';
import type { Database, Row } from './database';
import { seal, unseal } from './seal';

/** The parent of rows that belong to no case-set version or run. */
export const ROOT = '';

/** A step of a write. `remove` is a key prefix: a parent, one collection of it, or one row. */
export type Change =
  | { put: Pick<Row, 'parent' | 'collection' | 'id'>; json: string }
  | { remove: [parent: string, collection?: string, id?: string] };

const PAGE = 200;

let database: Database;
let key: CryptoKey | undefined;
let lastWrite: Promise<unknown> = Promise.resolve();

/** Fires `write` after each write, and `switch` when whatever is held in memory must be forgotten. */
export const storeEvents = new EventTarget();

/** Points every collection at a database. Without a key, rows are written unsealed. */
export function useStore(next: Database, nextKey?: CryptoKey): void {
  const switched = next !== database;
  database = next;
  key = nextKey;
  if (switched) storeEvents.dispatchEvent(new Event('switch'));
  storeEvents.dispatchEvent(new Event('write'));
}

function rowsUnder(prefix: (string | undefined)[]) {
  if (prefix.length === 3) return database.rows.where(':id').equals(prefix as string[]);
  return database.rows.where(':id').between(prefix, [...prefix, Dexie.maxKey]);
}

async function commit(changes: Change[]): Promise<void> {
  const puts = changes.filter((change) => 'put' in change);
  const rows = await Promise.all(puts.map(({ put, json }) => seal(put, json, key)));
  await database.transaction('rw', database.rows, async () => {
    for (const change of changes) if ('remove' in change) await rowsUnder(change.remove).delete();
    await database.rows.bulkPut(rows);
  });
  storeEvents.dispatchEvent(new Event('write'));
}

/** Applies all the changes or none, removals first. Writes land in the order in which they were asked for. */
export function write(changes: Change[]): Promise<void> {
  const done = lastWrite.then(() => commit(changes));
  lastWrite = done.catch(() => undefined);
  return done;
}

/** Rows of one type. Every row passes through the seal here, and nowhere else. */
export class Collection<T> {
  constructor(private readonly name: string) {}

  async get(parent: string, id: string): Promise<T | undefined> {
    const row = await database.rows.get([parent, this.name, id]);
    return row && JSON.parse(await unseal(row, key));
  }

  /** In id order, a page at a time. */
  async *pages(parent: string): AsyncGenerator<T[]> {
    const end = [parent, this.name, Dexie.maxKey];
    let after = [parent, this.name];
    for (;;) {
      const rows = await database.rows.where(':id').between(after, end, false).limit(PAGE).toArray();
      yield await Promise.all(rows.map(async (row) => JSON.parse(await unseal(row, key)) as T));
      if (rows.length < PAGE) return;
      after = [parent, this.name, rows.at(-1)!.id];
    }
  }

  async all(parent: string): Promise<T[]> {
    const pages: T[][] = [];
    for await (const page of this.pages(parent)) pages.push(page);
    return pages.flat();
  }

  /** Ids are stored in the clear: use random ones or positions, never a user's text. */
  put(parent: string, id: string, value: T): Change {
    return { put: { parent, collection: this.name, id }, json: JSON.stringify(value) };
  }

  remove(parent: string, id?: string): Change {
    return { remove: id === undefined ? [parent, this.name] : [parent, this.name, id] };
  }
}

/** Removes every row of a parent, whatever its collection. */
export const removeAllOf = (parent: string): Change => ({ remove: [parent] });

/** An id that sorts as its number does. */
export const ordinal = (n: number): string => String(n).padStart(7, '0');
