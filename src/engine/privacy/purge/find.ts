import type { Case, CaseSet } from '../../../domain/case';
import { isMasked } from '../../../domain/identifiers';
import { isPurged } from '../../../domain/purged';
import { ROOT } from '../../../storage/store';
import { workingCopy } from '../../cases/drafts';
import { casesOf, list as listSets, unsavedSets } from '../../cases/store';
import { mapInTurns, maskedCase, textsOf } from '../identifiers';

/** One wording of a case in one set, however many versions hold it. */
export interface Found {
  key: string;
  setId: string;
  setName: string;
  caseId: string;
  text: string;
  /** Empty if only an unsaved edit holds it. */
  versions: number[];
}

const MOST_SHOWN = 50;

const wordingOf = ({ conversation }: Case): string => conversation.map(({ content }) => content).join('\n');

export const keyOf = (setId: string, item: Case): string => JSON.stringify([setId, item.id, wordingOf(item)]);

export const everySet = async (): Promise<CaseSet[]> => [
  ...(await listSets()),
  ...(await unsavedSets.all(ROOT)),
];

async function findAll(matches: (item: Case, set: CaseSet) => boolean): Promise<Found[]> {
  const found = new Map<string, Found>();
  async function search(set: CaseSet, cases: Case[], version?: number): Promise<void> {
    await mapInTurns(cases, (item) => {
      if (isPurged(item) || !matches(item, set)) return;
      const key = keyOf(set.id, item);
      const versions = [...new Set([...(found.get(key)?.versions ?? []), ...(version ? [version] : [])])];
      found.set(key, {
        key,
        setId: set.id,
        setName: set.name,
        caseId: item.id,
        text: wordingOf(item),
        versions,
      });
    });
  }
  for (const set of await everySet()) {
    for (const { id, number } of set.versions) await search(set, await casesOf(id), number);
    const edited = (await workingCopy(set)).cases.filter(({ state }) => state);
    await search(
      set,
      edited.map(({ item }) => item),
    );
  }
  return [...found.values()];
}

const folded = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/** Cases with this id or these words, in any version or edit of any set. */
export async function findCases(query: string): Promise<{ total: number; shown: Found[] }> {
  const wanted = folded(query);
  if (!wanted) throw new Error('Type a case’s id, or some words from it.');
  const all = await findAll(
    (item) => folded(item.id) === wanted || textsOf(item).some((text) => folded(text).includes(wanted)),
  );
  const byId = (found: Found): number => Number(folded(found.caseId) === wanted);
  return { total: all.length, shown: all.sort((a, b) => byId(b) - byId(a)).slice(0, MOST_SHOWN) };
}

/** What looks like the same case: its id in the same set, or its words in any set, masked or not. */
export async function copiesOf(first: Found): Promise<Found[]> {
  const ids = new Set<string>();
  const texts = new Set([first.text]);
  // A masked copy keeps the id, as does a probe, which adds to the question.
  const isDerived = (item: Case): boolean =>
    item.id === first.caseId &&
    [wordingOf(item), wordingOf(maskedCase(item))].some((own) =>
      [...texts].some((text) => own && text && (own.includes(text) || text.includes(own))),
    );
  // Two patients' cases can be alike once masked.
  const isRepeat = (wording: string): boolean => texts.has(wording) && !isMasked(wording);
  function isCopy(item: Case, set: CaseSet): boolean {
    if (!isDerived(item) && !ids.has(`${set.id} ${item.id}`) && !isRepeat(wordingOf(item))) return false;
    texts.add(wordingOf(item)).add(wordingOf(maskedCase(item)));
    ids.add(`${set.id} ${item.id}`);
    return true;
  }
  // Each round can reach further: a masked copy leads to its original, and that to its edits.
  for (;;) {
    const known = ids.size + texts.size;
    const copies = await findAll(isCopy);
    if (ids.size + texts.size === known) return copies;
  }
}
