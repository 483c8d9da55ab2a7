import type { Case, CaseSet, CaseSetVersion } from '../../domain/case';
import { Collection, ordinal, ROOT, storeEvents, write } from '../../storage/store';
import { sha256 } from '../hash';

export const caseSets = new Collection<CaseSet>('case-sets');
/** Sets that are being written and have no version yet, so that no run can choose them. */
export const unsavedSets = new Collection<CaseSet>('unsaved-sets');
export const chunks = new Collection<Case[]>('cases');

export const CHUNK = 50;
const CHUNKS_PER_WRITE = 4;

let recent: { versionId: string; cases: Promise<Case[]> } | undefined;
storeEvents.addEventListener('switch', () => (recent = undefined));

export const list = async (): Promise<CaseSet[]> =>
  (await caseSets.all(ROOT)).sort((a, b) => b.versions[0]!.createdAt - a.versions[0]!.createdAt);

export async function get(id: string): Promise<CaseSet> {
  const set = await caseSets.get(ROOT, id);
  if (!set) throw new Error('This case set no longer exists.');
  return set;
}

/** All of a version's cases. They are shared with other callers: never change them. */
export function casesOf(versionId: string): Promise<Case[]> {
  if (recent?.versionId !== versionId) {
    recent = { versionId, cases: chunks.all(versionId).then((all) => all.flat()) };
    recent.cases.catch(() => (recent = undefined));
  }
  return recent.cases;
}

export async function caseAt(versionId: string, position: number): Promise<Case> {
  const item = (await chunks.get(versionId, ordinal(Math.floor(position / CHUNK))))?.[position % CHUNK];
  if (!item) throw new Error('There is no such case.');
  return item;
}

const chunked = <T>(items: T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));

export async function fingerprintOf(cases: Case[]): Promise<string> {
  let hash = '';
  for (const chunk of chunked(cases, CHUNK)) hash = await sha256(hash + JSON.stringify(chunk));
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
  recent = { versionId: id, cases: Promise.resolve(cases) };
  return { id, number, createdAt: Date.now(), count: cases.length, kinds, fingerprint };
}
