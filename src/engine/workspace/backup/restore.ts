import type { CaseSet } from '../../../domain/case';
import type { Run } from '../../../domain/run';
import { travels } from '../../../storage/collections';
import { models } from '../../../storage/collections/models';
import { derived } from '../../../storage/collections/runs';
import { migrated } from '../../../storage/migrate';
import { staged } from '../../../storage/staging';
import { type Change, parents, type Put, ROOT, rowsAt, write } from '../../../storage/store';
import { workingCopy } from '../../cases/drafts';
import { caseSets, unsavedSets } from '../../cases/store';
import { list as listModels } from '../../models/store';
import { pause } from '../../runs/control';
import { writeAndRemark } from '../../runs/marks';
import { runs } from '../../runs/store';
import { entries, newEntry } from '../../privacy/ledger';
import { purgedBefore } from '../../privacy/purge/restored';
import { requireProtection } from '../state';
import { headerIn, rowIn } from './file';
import { type Catalogue, mergeRow, twinsOf } from './merge';

/** What a restore added. */
export interface Restored {
  sets: number;
  runs: number;
  /** Rows of any kind that were added or completed. */
  rows: number;
}

const BATCH_CHARACTERS = 2_000_000;
const ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(-[\da-z]{2}\b)?/g;

/** The rows of a file in batches, of which the first is all of the root. */
async function* batchesOf(lines: AsyncIterable<string>): AsyncGenerator<Put[]> {
  let batch: Put[] = [];
  let room = Infinity;
  for await (const line of lines) {
    const row = rowIn(line);
    if (room === Infinity ? row.put.parent !== ROOT : room < 0) {
      yield batch;
      [batch, room] = [[], BATCH_CHARACTERS];
    }
    if (travels(row.put.collection)) batch.push(row);
    room -= line.length;
  }
  yield batch;
}

function catalogueOf(root: Put[]): Catalogue {
  const all = (name: string) =>
    root.filter(({ put }) => put.collection === name).map(({ json }) => JSON.parse(json));
  return { sets: all(caseSets.name), runs: all(runs.name), models: all(models.name) };
}

/** That a server runs on this computer has to be confirmed on this computer. */
const unconfirmed = ({ json, ...row }: Put): Put => ({
  ...row,
  json: JSON.stringify(JSON.parse(json), (name, value) => (name === 'confirmedLocal' ? undefined : value)),
});

/** Those of the rows that add something, as they should then be stored. */
async function additions(rows: Put[]): Promise<Put[]> {
  const present = await rowsAt(rows.map(({ put }) => put));
  return rows.flatMap(({ put, json, version }, n) => {
    const ours = present[n] && migrated(present[n]).json;
    const merged = ours === undefined ? json : mergeRow(put.collection, ours, json);
    return merged === ours ? [] : { put, json: merged, version };
  });
}

/** Edits are kept by position in the latest version, so a new version must not slide in beneath them. */
async function requireSaved(ours: CaseSet[], theirs: CaseSet[]): Promise<void> {
  for (const set of ours) {
    const { versions = [] } = theirs.find(({ id }) => id === set.id) ?? {};
    const gainsVersion = versions.some(({ id }) => !set.versions.some((version) => version.id === id));
    if (gainsVersion && (await workingCopy(set)).changes > 0) {
      throw new Error(
        `This file has a new version of “${set.name}”. Save or discard your edits to it first.`,
      );
    }
  }
}

/** Merges a backup or a study into the workspace: all of it or none. Nothing that is here is removed. */
export async function restore(file: Blob, passphrase: string): Promise<Restored> {
  const { decryptLines } = await import('../../../storage/age-file');
  const lines = decryptLines(file, passphrase);
  const header = headerIn((await lines.next()).value);
  const batches = batchesOf(lines);
  const root: Put[] = (await batches.next()).value;
  const theirs = catalogueOf(root);
  if (header.private || theirs.sets.some((set) => set.private)) requireProtection();

  const ours = { sets: await caseSets.all(ROOT), runs: await runs.all(ROOT), models: await listModels() };
  const twins = twinsOf(ours, theirs);
  const renamed = (text: string): string =>
    twins.size ? text.replace(ID, (id) => twins.get(id) ?? id) : text;
  const adopted = ({ put, json, version }: Put): Put => ({
    version,
    put: { ...put, parent: renamed(put.parent), id: renamed(put.id) },
    json: renamed(json),
  });
  const shared: Run[] = ours.runs.filter((run) => theirs.runs.some(({ id }) => renamed(id) === run.id));
  for (const { group } of shared) await pause(group);

  const inUse = new Set([ROOT, ...(await parents()), ...ours.runs.map(({ id }) => id)]);
  const fresh = new Set(header.parents.map(renamed).filter((parent) => !inUse.has(parent)));
  const incoming = root.map(unconfirmed).map(adopted);
  const renamedTheirs = catalogueOf(incoming);
  await requireSaved(ours.sets, renamedTheirs.sets);
  const withoutPurged = await purgedBefore(renamedTheirs);
  // Their unsaved edits to a set that is here were made to a version that may no longer be its latest.
  const setIds = new Set(ours.sets.map(({ id }) => id));
  const wanted = (row: Put): Put[] =>
    setIds.has(row.put.collection === unsavedSets.name ? row.put.id : row.put.parent)
      ? []
      : withoutPurged(row);
  let rows = 0;
  await staged([...fresh], async (): Promise<Change[]> => {
    // Rows under a new parent are out of reach until the end. The rest wait for the last transaction.
    const last = [await additions(incoming.flatMap(wanted))];
    for await (const batch of batches) {
      const kept = batch.map(adopted).flatMap(wanted);
      const unseen = kept.filter(({ put }) => fresh.has(put.parent));
      await write(unseen);
      rows += unseen.length;
      last.push(await additions(kept.filter(({ put }) => !fresh.has(put.parent))));
    }
    rows += last.flat().filter(({ put }) => put.collection !== entries.name).length;
    const entry = newEntry({ kind: 'restore', what: header.what, bytes: file.size });
    const stale = shared.map(({ id }) => derived.remove(id));
    return [...last.flat(), ...stale, entries.put(ROOT, entry.id, entry)];
  });
  await writeAndRemark(shared, []);
  const sets = renamedTheirs.sets.filter(({ id }) => !setIds.has(id)).length;
  return { sets, runs: theirs.runs.length - shared.length, rows };
}
