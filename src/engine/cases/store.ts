import { chunk as chunked } from 'simple-statistics';
import type { Case, CaseSet, CaseSetVersion } from '../../domain/case';
import { identityOf } from '../../domain/identity';
import { caseSets, chunks, unsavedSets } from '../../storage/collections/cases';
import { ordinal, ROOT, storeEvents, write } from '../../storage/store';
import { sha256 } from '../hash';

export { caseSets, chunks, unsavedSets };

/** Small, since a run reads its cases in random order. */
export const CHUNK = 10;
const CHUNKS_PER_WRITE = 50;
const CHUNKS_IN_MEMORY = 200;

/** The last version that was read whole, until the browser wants the memory back. */
let recent: { versionId: string; cases: Promise<Case[]> | WeakRef<Case[]> } | undefined;
const recentChunks = new Map<string, Promise<Case[] | undefined>>();
storeEvents.addEventListener('switch', () => {
  recent = undefined;
  recentChunks.clear();
});

export const list = async (): Promise<CaseSet[]> =>
  (await caseSets.all(ROOT)).sort((a, b) => b.versions[0]!.createdAt - a.versions[0]!.createdAt);

export async function get(id: string): Promise<CaseSet> {
  const set = await caseSets.get(ROOT, id);
  if (!set) throw new Error('This case set no longer exists.');
  return set;
}

/** All of a version's cases. They are shared with other callers: never change them. */
export async function casesOf(versionId: string): Promise<Case[]> {
  const held = recent?.versionId === versionId ? recent.cases : undefined;
  const known = held instanceof WeakRef ? held.deref() : held;
  if (known) return known;
  const reading = chunks.all(versionId).then((all) => all.flat());
  const entry: typeof recent = (recent = { versionId, cases: reading });
  reading.then(
    (cases) => (entry.cases = new WeakRef(cases)),
    () => (recent = undefined),
  );
  return reading;
}

/** One case, without the whole version in memory. It too is shared. */
export async function caseAt(versionId: string, position: number): Promise<Case> {
  const id = ordinal(Math.floor(position / CHUNK));
  const key = versionId + id;
  const chunk = recentChunks.get(key) ?? chunks.get(versionId, id);
  recentChunks.set(key, chunk);
  chunk.catch(() => recentChunks.delete(key));
  if (recentChunks.size > CHUNKS_IN_MEMORY) recentChunks.delete(recentChunks.keys().next().value!);
  const item = (await chunk)?.[position % CHUNK];
  if (!item) throw new Error('There is no such case.');
  return item;
}

export async function fingerprintOf(cases: Case[]): Promise<string> {
  let hash = '';
  for (const chunk of chunked(cases, 50)) hash = await sha256(hash + identityOf(chunk));
  return hash;
}

/** Stores the cases under `id`. Call it inside `staged`: nothing reaches them until a case set lists the version. */
export async function writeVersion(id: string, number: number, cases: Case[]): Promise<CaseSetVersion> {
  for (const batch of chunked([...chunked(cases, CHUNK).entries()], CHUNKS_PER_WRITE)) {
    await write(batch.map(([n, chunk]) => chunks.put(id, ordinal(n), chunk)));
  }
  const kinds: CaseSetVersion['kinds'] = {};
  for (const { kind } of cases) kinds[kind] = (kinds[kind] ?? 0) + 1;
  const fingerprint = await fingerprintOf(cases);
  // They are about to be shown, and reading them back would hold a large set twice.
  recent = { versionId: id, cases: new WeakRef(cases) };
  return { id, number, createdAt: Date.now(), count: cases.length, kinds, fingerprint };
}
