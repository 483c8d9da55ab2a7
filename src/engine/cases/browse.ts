import {
  type Case,
  type CaseSet,
  isSafety,
  tagValue,
  titleOf,
  type Urgency,
  urgencyOf,
} from '../../domain/case';
import { blankCase, faultsOf, isNew } from '../../domain/draft';
import { isDoubleNegative, lacksTriage, weaknessesOf } from '../../domain/rubric-checks';
import { grouped } from '../../stats/grouped';
import { ROOT } from '../../storage/store';
import { isEditable, type Keyed, keyed, meantIn, setOrDraft, workingCopy } from './drafts';
import { casesOf, list, unsavedSets } from './store';

/** A set as it is being edited or, with a number, one of its saved versions. */
export interface Place {
  setId: string;
  version?: number;
}

async function open({ setId, version }: Place) {
  const set = await setOrDraft(setId);
  if (version === undefined) return { set, editable: isEditable(set), ...(await workingCopy(set)) };
  const saved = set.versions.find(({ number }) => number === version);
  if (!saved) throw new Error('There is no such version.');
  return { set, editable: false, cases: keyed(await casesOf(saved.id)), changes: 0 };
}

const checks = new WeakMap<Case, { unfinished: boolean; weak: boolean; doubts: string[] }>();

/** Whether a case of the user's own needs work. */
function troubleOf(item: Case, meant: Set<string>): 'unfinished' | 'weak' | undefined {
  if (item.kind !== 'rubric' || item.judged) return undefined;
  if (!checks.has(item)) {
    const doubts = item.criteria.filter(isDoubleNegative).map(({ text }) => text);
    checks.set(item, { unfinished: faultsOf(item).length > 0, weak: weaknessesOf(item).length > 0, doubts });
  }
  const { unfinished, weak, doubts } = checks.get(item)!;
  return unfinished ? 'unfinished' : weak || doubts.some((text) => !meant.has(text)) ? 'weak' : undefined;
}

const criteriaOf = (item: Case) => (item.kind === 'rubric' ? item.criteria : []);

export interface Coverage {
  /** Empty for the cases with no theme. */
  theme: string;
  cases: number;
  emergencies: number;
  withSafety: number;
}

export interface Overview {
  set: CaseSet;
  editable: boolean;
  changes: number;
  cases: number;
  criteria: number;
  toCheck: number;
  /** Cases with an urgency but no triage criterion. */
  untriaged: number;
  physicianAnswers: number;
  coverage: Coverage[];
  /** The commonest case tags. */
  tags: string[];
}

const MOST_TAGS = 200;
const commonestFirst = <T>(groups: Map<string, T[]>) =>
  [...groups]
    .sort(([a, these], [b, those]) => those.length - these.length || a.localeCompare(b))
    .slice(0, MOST_TAGS);

export async function overview(place: Place): Promise<Overview> {
  const { cases: all, ...about } = await open(place);
  const cases = all.map(({ item }) => item);
  const meant = new Set(await meantIn(place.setId));
  return {
    ...about,
    cases: cases.length,
    criteria: cases.reduce((sum, item) => sum + criteriaOf(item).length, 0),
    toCheck: about.editable ? cases.filter((item) => troubleOf(item, meant)).length : 0,
    untriaged: cases.filter(lacksTriage).length,
    physicianAnswers: cases.filter((item) => item.kind === 'rubric' && item.physicianAnswer).length,
    coverage: commonestFirst(grouped(cases, ({ tags }) => tagValue(tags, 'theme') ?? '')).map(
      ([theme, items]) => ({
        theme,
        cases: items.length,
        emergencies: items.filter((item) => urgencyOf(item) === 'emergent').length,
        withSafety: items.filter((item) => criteriaOf(item).some(isSafety)).length,
      }),
    ),
    tags: commonestFirst(
      grouped(
        cases.flatMap(({ tags }) => tags),
        (tag) => tag,
      ),
    )
      .map(([tag]) => tag)
      .sort(),
  };
}

export interface Filter {
  text?: string;
  tag?: string;
  show?: 'to-check' | 'changed' | 'safety' | 'untriaged';
}

export interface Row extends Pick<Keyed, 'key' | 'state'> {
  id: string;
  title: string;
  theme?: string;
  urgency?: Urgency;
  criteria: number;
  trouble?: 'unfinished' | 'weak';
}

/** Every word must occur, in the id, the conversation or a criterion. */
function searcher(text: string): (item: Case) => boolean {
  const words = text
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => new RegExp(word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'iu'));
  return (item) =>
    words.every(
      (word) =>
        word.test(item.id) ||
        item.conversation.some(({ content }) => word.test(content)) ||
        criteriaOf(item).some(({ text }) => word.test(text)),
    );
}

export async function rows(
  place: Place,
  { text = '', tag, show }: Filter,
  offset: number,
  limit: number,
): Promise<{ rows: Row[]; total: number; offset: number }> {
  const { cases, editable } = await open(place);
  const meant = new Set(await meantIn(place.setId));
  const matches = searcher(text);
  const shown = {
    'to-check': ({ item }: Keyed) => troubleOf(item, meant),
    changed: ({ state }: Keyed) => state,
    untriaged: ({ item }: Keyed) => lacksTriage(item),
    safety: ({ item }: Keyed) => criteriaOf(item).some(isSafety),
  };
  const found = cases.filter(
    (each) => (!tag || each.item.tags.includes(tag)) && (!show || shown[show](each)) && matches(each.item),
  );
  const start = offset < found.length ? offset : 0;
  const page = found.slice(start, start + limit).map(({ item, ...own }) => ({
    ...own,
    id: item.id,
    title: titleOf(item),
    theme: tagValue(item.tags, 'theme'),
    urgency: urgencyOf(item),
    criteria: criteriaOf(item).length,
    trouble: editable ? troubleOf(item, meant) : undefined,
  }));
  return { rows: page, total: found.length, offset: start };
}

export interface Opened {
  set: CaseSet;
  editable: boolean;
  item: Case;
  previous?: string;
  next?: string;
  /** An id that no case has, for a copy of this one. */
  freeId: string;
  otherIds: string[];
  themes: string[];
  meant: string[];
}

/** A `new-…` key that has not been saved yet gives a blank case. */
export async function openCase(place: Place, key: string): Promise<Opened> {
  const { set, editable, cases } = await open(place);
  const at = cases.findIndex((each) => each.key === key);
  if (at < 0 && !(editable && isNew(key))) throw new Error('There is no such case.');
  const others = editable ? cases.filter((each) => each.key !== key).map(({ item }) => item) : [];
  const taken = new Set(cases.map(({ item }) => item.id));
  const unused = (from: number): string => {
    while (taken.has(String(from))) from++;
    return String(from);
  };
  const item = cases[at]?.item ?? blankCase(unused(cases.length + 1));
  taken.add(item.id);
  return {
    set,
    editable,
    item,
    previous: cases[(at < 0 ? cases.length : at) - 1]?.key,
    next: at < 0 ? undefined : cases[at + 1]?.key,
    freeId: unused(cases.length + 1),
    otherIds: others.map(({ id }) => id),
    themes: [...new Set(others.flatMap(({ tags }) => tagValue(tags, 'theme') ?? []))].slice(0, MOST_TAGS),
    meant: await meantIn(set.id),
  };
}

/** With the sets that have no version yet. */
export const listAll = async (): Promise<CaseSet[]> => [...(await unsavedSets.all(ROOT)), ...(await list())];
