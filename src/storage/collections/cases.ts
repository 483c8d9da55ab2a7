import * as v from 'valibot';
import type { Case, CaseSet } from '../../domain/case';
import type { DraftCase } from '../../domain/draft';
import { type Mapping, ROLES } from '../../domain/mapping';
import { Collection } from '../collection';
import { flag, number, numbers, text, texts, turns } from './schemas';

const base = { id: text, conversation: turns, tags: texts };

const Rubric = v.object({
  kind: v.literal('rubric'),
  ...base,
  criteria: v.array(v.object({ text, points: number, tags: texts })),
});

const AnyCase = v.variant('kind', [
  Rubric,
  v.object({ kind: v.literal('choice'), ...base, options: texts, expected: texts }),
  v.object({ kind: v.picklist(['label', 'multilabel']), ...base, labels: texts, expected: texts }),
  v.object({ kind: v.picklist(['entities', 'extraction']), ...base, expected: texts }),
  v.object({
    ...{ kind: v.literal('number'), ...base, form: v.picklist(['decimal', 'date', 'weeks']) },
    ...{ expected: number, low: number, high: number },
  }),
  v.object({ kind: v.literal('overlap'), ...base, references: texts }),
  v.object({ kind: v.literal('jury'), ...base, reference: text }),
  v.object({ kind: v.literal('open'), ...base }),
]);

const Version = v.object({
  ...{ id: text, number, createdAt: number, count: number },
  ...{ kinds: v.record(text, number), fingerprint: text },
});
const Set = v.object({ id: text, name: text, private: flag, versions: v.array(Version) });

function withAllVersions(ours: CaseSet, theirs: CaseSet): CaseSet {
  const added = theirs.versions.filter(({ id }) => !ours.versions.some((version) => version.id === id));
  const versions = [...ours.versions];
  for (const version of added) {
    const isTaken = versions.some(({ number }) => number === version.number);
    const next = Math.max(...versions.map(({ number }) => number)) + 1;
    versions.push(isTaken ? { ...version, number: next } : version);
  }
  return {
    ...ours,
    private: ours.private || theirs.private,
    versions: versions.sort((a, b) => a.number - b.number),
  };
}

export const caseSets = new Collection<CaseSet>({
  name: 'case-sets',
  schema: Set,
  backup: 'travels',
  merge: withAllVersions,
});

/** Sets that are being written and have no version yet, so that no run can choose them. */
export const unsavedSets = new Collection<CaseSet>({ name: 'unsaved-sets', schema: Set, backup: 'travels' });

/** Under a version's id, a few cases to a row. */
export const chunks = new Collection<Case[]>({ name: 'cases', schema: v.array(AnyCase), backup: 'travels' });

/** Under a set's id: changes to its latest version. A key is the case's position there, or `new-…` for an added case. */
export const edits = new Collection<{ key: string; item?: DraftCase; deleted?: boolean }>({
  name: 'edits',
  schema: v.object({ key: text, item: v.optional(Rubric) }),
  backup: 'travels',
});

/** Under a set's id: the negated criteria that the user has said are meant. */
export const meantTexts = new Collection<string[]>({ name: 'meant', schema: texts, backup: 'travels' });

/** A contamination probe is a case set of its own, so that its scores never mix with the benchmark's. */
export interface ProbeLink {
  setId: string;
  versionId: string;
  /** For each of its cases, the position of the original. */
  origins: number[];
}

/** By the probed version, then the probe. */
export const probeLinks = new Collection<ProbeLink>({
  name: 'probes',
  schema: v.object({ setId: text, versionId: text, origins: numbers }),
  backup: 'travels',
});

/** How the user matched some columns. Of several for the same columns, the one saved last stands. */
export interface RememberedMapping {
  /** Random, as a hash would let the headers be guessed. */
  id: string;
  signature: string;
  mapping: Mapping;
  savedAt: number;
}

export const mappings = new Collection<RememberedMapping>({
  name: 'mappings',
  schema: v.object({
    ...{ id: text, signature: text, savedAt: number },
    mapping: v.record(text, v.picklist(Object.keys(ROLES) as Mapping[string][])),
  }),
  migrations: [
    // A row with no id of its own lay under a hash of its headers, and is older than any row that has one.
    ([signature, mapping, id]: [string, Mapping, string?]) => ({
      ...{ signature, mapping },
      ...(id ? { id, savedAt: 1 } : { id: crypto.randomUUID(), savedAt: 0 }),
    }),
  ],
  idOf: ({ id }) => id,
  backup: 'travels',
  merge: (ours, theirs) => (theirs.savedAt > ours.savedAt ? theirs : ours),
});
