import type { Case, CaseSet } from '../../domain/case';
import { asDraft, type DraftCase, faultsOf, isNew, tidied } from '../../domain/draft';
import { isPurged } from '../../domain/purged';
import { count } from '../../domain/words';
import { staged } from '../../storage/staging';
import { edits, meantTexts } from '../../storage/collections/cases';
import { type Change, ordinal, ROOT, write } from '../../storage/store';
import { requireProtection } from '../workspace/state';
import { caseSets, casesOf, get, unsavedSets, writeVersion } from './store';

export interface Keyed {
  key: string;
  item: Case;
  state?: 'new' | 'edited';
}

export const setOrDraft = async (id: string): Promise<CaseSet> =>
  (await unsavedSets.get(ROOT, id)) ?? get(id);

/** A public set stays as it was published, so that nothing typed here can ever count as public. */
export const isEditable = (set: CaseSet): boolean =>
  set.private &&
  Object.keys(set.versions.at(-1)?.kinds ?? {}).every((kind) => kind === 'rubric' || kind === 'open');

const latestCases = async ({ versions }: CaseSet) =>
  versions.length > 0 ? casesOf(versions.at(-1)!.id) : [];

export const keyed = (cases: Case[]): Keyed[] =>
  cases.map((item, position) => ({ key: ordinal(position), item })).filter(({ item }) => !isPurged(item));

let lastEdit: Promise<unknown> = Promise.resolve();

/** Each keystroke sends an edit, and a later one must never be overtaken. */
function inTurn(edit: () => Promise<void>): Promise<void> {
  const done = lastEdit.then(edit);
  lastEdit = done.catch(() => undefined);
  return done;
}

/** The latest version with the edits applied. */
export async function workingCopy(set: CaseSet): Promise<{ cases: Keyed[]; changes: number }> {
  await lastEdit;
  const cases = new Map(keyed(await latestCases(set)).map((each) => [each.key, each]));
  let changes = 0;
  for (const { key, item, deleted } of await edits.all(set.id)) {
    if (!deleted || cases.has(key)) changes++;
    if (deleted) cases.delete(key);
    else cases.set(key, { key, item: item!, state: isNew(key) ? 'new' : 'edited' });
  }
  return { cases: [...cases.values()], changes };
}

export async function create(name: string): Promise<string> {
  requireProtection();
  const set: CaseSet = {
    id: crypto.randomUUID(),
    name: name.trim() || 'Our cases',
    private: true,
    versions: [],
  };
  await write([unsavedSets.put(ROOT, set.id, set)]);
  return set.id;
}

async function editable(setId: string): Promise<CaseSet> {
  const set = await setOrDraft(setId);
  if (!isEditable(set)) throw new Error('These cases cannot be edited. Make a copy of them.');
  return set;
}

/** An edit that changes nothing, or a new case with nothing in it, is no edit. */
export const saveCase = (setId: string, key: string, item: DraftCase): Promise<void> =>
  inTurn(async () => {
    const saved = (await latestCases(await editable(setId)))[Number(key)];
    const now = tidied(item);
    const unchanged = saved
      ? JSON.stringify(now) === JSON.stringify(tidied(asDraft(saved)!))
      : now.conversation.length + now.criteria.length === 0;
    await write([unchanged ? edits.remove(setId, key) : edits.put(setId, key, { key, item })]);
  });

/** A deleted case keeps its edits until the next version, so that it can be brought back as it was. */
export const setDeleted = (setId: string, key: string, deleted: boolean): Promise<void> =>
  inTurn(async () => {
    await editable(setId);
    const { item } = (await edits.get(setId, key)) ?? {};
    await write([item || deleted ? edits.put(setId, key, { key, item, deleted }) : edits.remove(setId, key)]);
  });

export const discardEdits = (setId: string): Promise<void> => write([edits.remove(setId)]);

export const meantIn = async (setId: string): Promise<string[]> => (await meantTexts.get(setId, 'all')) ?? [];

export async function confirmMeant(setId: string, texts: string[]): Promise<void> {
  await write([meantTexts.put(setId, 'all', [...new Set([...(await meantIn(setId)), ...texts])])]);
}

/** Makes these cases the set's next version, in place of any edits. */
export async function addVersion(set: CaseSet, cases: Case[]): Promise<void> {
  const id = crypto.randomUUID();
  await staged([id], async () => {
    const version = await writeVersion(id, (set.versions.at(-1)?.number ?? 0) + 1, cases);
    const next = { ...set, versions: [...set.versions, version] };
    return [edits.remove(set.id), unsavedSets.remove(ROOT, set.id), caseSets.put(ROOT, set.id, next)];
  });
}

export async function saveVersion(setId: string): Promise<void> {
  const set = await editable(setId);
  const { cases, changes } = await workingCopy(set);
  if (changes === 0) return;
  if (cases.length === 0) throw new Error('A version needs at least one case.');
  const unfinished = cases.filter(({ item }) => item.kind === 'rubric' && faultsOf(item).length > 0);
  if (unfinished[0]) {
    const { item } = unfinished[0];
    throw new Error(
      `Finish or delete ${count(unfinished.length, 'case')} first. Case “${item.id}”: ${faultsOf(item as DraftCase)[0]}`,
    );
  }
  await addVersion(
    set,
    cases.map(({ item, state }) => (state ? tidied(item as DraftCase) : item)),
  );
}

/** For a purge, whose new version lacks the cases that are gone: drops their edits, and moves the rest up. */
export async function forgetInDrafts(setId: string, isGone: (item: Case) => boolean): Promise<Change[]> {
  const staying = keyed(await latestCases(await setOrDraft(setId))).filter(({ item }) => !isGone(item));
  const moved = new Map(staying.map(({ key }, position) => [key, ordinal(position)]));
  const kept = (await edits.all(setId)).flatMap((edit) => {
    const key = isNew(edit.key) ? edit.key : moved.get(edit.key);
    return key && !(edit.item && isGone(edit.item)) ? edits.put(setId, key, { ...edit, key }) : [];
  });
  return [edits.remove(setId), meantTexts.remove(setId), ...kept];
}
