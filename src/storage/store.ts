import Dexie from 'dexie';
import type { Address, Database, Row } from './database';
import { seal, unseal } from './seal';

/** The parent of rows that belong to no case-set version or run. */
export const ROOT = '';

/** A row in the clear. */
export interface Put {
  put: Address;
  json: string;
  /** Of its collection, when it was written. */
  version: number;
}

/** A step of a write. `remove` is a key prefix: a parent, one collection of it, or one row. */
export type Change = Put | { remove: [parent: string, collection?: string, id?: string] };

/** Without a key, rows are written unsealed. */
export interface Store {
  database: Database;
  key?: CryptoKey;
}

const PAGE = 200;

let current: Store | undefined;
let lastWrite: Promise<unknown> = Promise.resolve();

/** Fires `write` after each write, and `switch` when whatever is held in memory must be forgotten. */
export const storeEvents = new EventTarget();

/** Has the page read everything again. */
export const announce = (collections = new Set<string | undefined>()): void =>
  void storeEvents.dispatchEvent(new CustomEvent('write', { detail: collections }));

/** Calls back after each write with the names of the collections that it touched. */
export function onWrite(listener: (collections: Set<string | undefined>) => void): void {
  storeEvents.addEventListener('write', (event) => listener((event as CustomEvent).detail ?? new Set()));
}

export const forgetHeld = (): void => void storeEvents.dispatchEvent(new Event('switch'));

/** Points every collection at a store. With none, every read and write fails. */
export function useStore(next: Store | undefined): void {
  const isSwitch = next?.database !== current?.database;
  current = next;
  if (isSwitch) forgetHeld();
  announce();
}

function store(): Store {
  if (!current) throw new Error('The workspace is locked.');
  return current;
}

/** Runs after all earlier writes, and before all later ones. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = lastWrite.then(work);
  lastWrite = done.catch(() => undefined);
  return done;
}

function rowsUnder({ database }: Store, prefix: (string | undefined)[]) {
  if (prefix.length === 3) return database.rows.where(':id').equals(prefix as string[]);
  return database.rows.where(':id').between(prefix, [...prefix, Dexie.maxKey]);
}

const isFull = (error: Error): boolean => /QuotaExceeded/.test(`${error.name} ${error.message}`);

class DiskFull extends Error {
  override name = 'QuotaExceededError';
  override message =
    'This browser has no room left, so this was not stored. Free some disk space and try again.';
}

const sealed = async ({ put, json, version }: Put, key: CryptoKey | undefined): Promise<Row> => ({
  ...(await seal(put, json, key)),
  version,
});

async function commit(changes: Change[]): Promise<void> {
  const target = store();
  const { database, key } = target;
  const puts = changes.filter((change) => 'put' in change);
  const rows = await Promise.all(puts.map((row) => sealed(row, key)));
  await database
    .transaction('rw', database.rows, async () => {
      for (const change of changes) if ('remove' in change) await rowsUnder(target, change.remove).delete();
      await database.rows.bulkPut(rows);
    })
    .catch((error) => Promise.reject(isFull(error) ? new DiskFull() : error));
  announce(new Set(changes.map((change) => ('put' in change ? change.put.collection : change.remove[1]))));
}

/** Applies all the changes or none, removals first. Writes land in the order in which they were asked for. */
export const write = (changes: Change[]): Promise<void> => inTurn(() => commit(changes));

const keyOf = ({ parent, collection, id }: Address): [string, string, string] => [parent, collection, id];

const opened = async ({ iv, body, version = 1, ...put }: Row, { key }: Store): Promise<Put> => ({
  put,
  version,
  json: await unseal({ ...put, iv, body }, key),
});

const pageAfter = ({ database }: Store, after: string[], prefix: string[]): Promise<Row[]> =>
  database.rows
    .where(':id')
    .between(after, [...prefix, Dexie.maxKey], false)
    .limit(PAGE)
    .toArray();

/** The rows under a key prefix, in key order, a page at a time. */
export async function* rowPages(...prefix: string[]): AsyncGenerator<Put[]> {
  const source = store();
  for (let after = prefix; ;) {
    const rows = await pageAfter(source, after, prefix);
    yield await Promise.all(rows.map((row) => opened(row, source)));
    if (rows.length < PAGE) return;
    after = keyOf(rows.at(-1)!);
  }
}

export async function rowsAt(addresses: Address[]): Promise<(Put | undefined)[]> {
  const source = store();
  const rows = await source.database.rows.bulkGet(addresses.map(keyOf));
  return Promise.all(rows.map((row) => row && opened(row, source)));
}

/** Every parent that has rows, but for the root. */
export async function parents(): Promise<string[]> {
  const { rows } = store().database;
  const found: string[] = [];
  for (;;) {
    const [next] = await rows
      .where(':id')
      .above([found.at(-1) ?? ROOT, Dexie.maxKey])
      .limit(1)
      .primaryKeys();
    if (!next) return found;
    found.push(next[0]);
  }
}

/** Seals what was stored before there was a key, a page at a time so that other writes get their turn. */
export async function sealEarlierRows(): Promise<void> {
  const target = store();
  for (let after: string[] | undefined = []; after;) {
    after = await inTurn(async (): Promise<string[] | undefined> => {
      const rows = await pageAfter(target, after!, []);
      const plain = await Promise.all(rows.filter(({ iv }) => !iv).map((row) => opened(row, target)));
      await target.database.rows.bulkPut(await Promise.all(plain.map((row) => sealed(row, target.key))));
      return rows.length < PAGE ? undefined : keyOf(rows.at(-1)!);
    });
  }
}

/** Removes every row of a parent, whatever its collection. */
export const removeAllOf = (parent: string): Change => ({ remove: [parent] });

/** An id that sorts as its number does. */
export const ordinal = (n: number): string => String(n).padStart(7, '0');
