import Dexie, { type Table } from 'dexie';
import { FORMAT } from './collections';

/** Only random ids and positions are in the clear. `iv` is absent on public rows stored before a passphrase was set. */
export interface Row {
  parent: string;
  collection: string;
  id: string;
  /** Of its collection. Absent is 1. */
  version?: number;
  iv?: Uint8Array<ArrayBuffer>;
  body: ArrayBuffer;
}

export type Address = Pick<Row, 'parent' | 'collection' | 'id'>;

export type Database = Dexie & {
  rows: Table<Row, [string, string, string]>;
  meta: Table<unknown, string>;
};

/** Nothing is read or made until its first use. */
export function openDatabase(name: string): Database {
  // By default Chrome calls a write done before the disk has it, which a power cut would undo.
  const database = new Dexie(name, { chromeTransactionDurability: 'strict' }) as Database;
  database.version(FORMAT).stores({ rows: '[parent+collection+id]', meta: '' });
  return database;
}

/** Dexie would open such a database and mend it to our schema. It stores ten times the version that it is given. */
export const isNewer = async ({ name }: Database): Promise<boolean> =>
  (await indexedDB.databases()).some((found) => found.name === name && found.version! >= (FORMAT + 1) * 10);

export const databaseNames = (): Promise<string[]> => Dexie.getDatabaseNames();
