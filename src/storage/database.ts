import Dexie, { type Table } from 'dexie';

/** Only random ids and positions are in the clear. `iv` is absent on public rows stored before a passphrase was set. */
export interface Row {
  parent: string;
  collection: string;
  id: string;
  iv?: Uint8Array<ArrayBuffer>;
  body: ArrayBuffer;
}

export type Database = Dexie & {
  rows: Table<Row, [string, string, string]>;
  meta: Table<unknown, string>;
};

export function openDatabase(name: string): Database {
  const database = new Dexie(name) as Database;
  database.version(1).stores({ rows: '[parent+collection+id]', meta: '' });
  return database;
}
