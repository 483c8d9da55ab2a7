import type { Case, CaseSet } from '../../domain/case';
import { findIdentifiers, type IdentifierKind, masked } from '../../domain/identifiers';
import { storeEvents } from '../../storage/store';
import { addCaseSet } from '../cases/add';
import { setOrDraft } from '../cases/drafts';
import { casesOf, get as getSet } from '../cases/store';

/** One likely identifier, in the words around it. */
export interface Sighting {
  position: number;
  kind: IdentifierKind;
  before: string;
  text: string;
  after: string;
}

export interface Scan {
  cases: number;
  /** How many of them hold a likely identifier. */
  flagged: number;
  kinds: [IdentifierKind, number][];
  total: number;
  page: Sighting[];
}

/** Fields that give a case its shape, or that no model is sent. */
const NOT_TEXT = new Set(['id', 'kind', 'role', 'form', 'tags', 'rater']);
const CONTEXT = 45;

/** A copy in which each text is passed through `change`, always in the same order. */
function mapTexts<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((each) => mapTexts(each, change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [
      name,
      NOT_TEXT.has(name) ? field : mapTexts(field, change),
    ]),
  ) as T;
}

export function textsOf(item: Case): string[] {
  const texts: string[] = [];
  mapTexts(item, (text) => (texts.push(text), text));
  return texts;
}

export function maskedCase(item: Case): Case {
  const hits = findIdentifiers(textsOf(item)).values();
  return mapTexts(item, (text) => masked(text, hits.next().value!));
}

function sightingsIn(item: Case, position: number): Sighting[] {
  const texts = textsOf(item);
  return findIdentifiers(texts).flatMap((hits, n) =>
    hits.map(({ kind, start, end }) => ({
      ...{ position, kind },
      before: texts[n]!.slice(Math.max(0, start - CONTEXT), start),
      text: texts[n]!.slice(start, end),
      after: texts[n]!.slice(end, end + CONTEXT),
    })),
  );
}

/** A large set takes seconds, during which a run and the lock must still be served. */
export async function mapInTurns<T>(cases: Case[], work: (item: Case, position: number) => T): Promise<T[]> {
  const results: T[] = [];
  let restedAt = performance.now();
  for (const [position, item] of cases.entries()) {
    results.push(work(item, position));
    if (performance.now() - restedAt < 50) continue;
    await new Promise((resolve) => setTimeout(resolve));
    restedAt = performance.now();
  }
  return results;
}

/** A stored case set by its id, or cases that are only in memory. */
export type CaseSource = string | Case[];

export async function casesIn(source: CaseSource): Promise<Case[]> {
  if (typeof source !== 'string') return source;
  const latest = (await setOrDraft(source)).versions.at(-1);
  return latest ? casesOf(latest.id) : [];
}

let recent: { cases: Case[]; sightings: Promise<Sighting[][]> } | undefined;
storeEvents.addEventListener('switch', () => (recent = undefined));

export async function scan(source: CaseSource, offset: number, size: number): Promise<Scan> {
  const cases = await casesIn(source);
  if (recent?.cases !== cases) recent = { cases, sightings: mapInTurns(cases, sightingsIn) };
  const byCase = await recent.sightings;
  const all = byCase.flat();
  const kinds = new Map<IdentifierKind, number>();
  for (const { kind } of all) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  return {
    cases: cases.length,
    flagged: byCase.filter((found) => found.length > 0).length,
    kinds: [...kinds].sort((a, b) => b[1] - a[1]),
    total: all.length,
    page: all.slice(offset, offset + size),
  };
}

/** The copy is still private, and needs approvals of its own. */
export async function addMaskedCopy(setId: string): Promise<CaseSet> {
  const { name } = await getSet(setId);
  const cases = await mapInTurns(await casesIn(setId), maskedCase);
  return addCaseSet({ name: `${name} (masked)`, private: true }, { cases });
}
