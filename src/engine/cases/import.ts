import { benchmarkOf } from '../../domain/benchmarks';
import type { Case, CaseKind, Criterion, RubricCase } from '../../domain/case';
import { signatureOf } from '../../domain/mapping';
import { stops } from '../../domain/problems';
import { type Choices, type ReadFile, readFiles } from '../../formats';
import { grouped } from '../../stats/grouped';
import { mappings } from '../../storage/collections/cases';
import { ROOT, write } from '../../storage/store';
import { addCaseSet } from './add';
import { addVersion, confirmMeant, setOrDraft, workingCopy } from './drafts';

export interface Preview extends Omit<ReadFile, 'cases' | 'runs' | 'doubts'> {
  /** A name for the case set. */
  title: string;
  count: number;
  criteria: number;
  kinds: CaseKind[];
  first: Case[];
  runs: { label: string; answers: number }[];
  doubts: (Pick<Criterion, 'text' | 'points'> & { caseId: string })[];
}

export interface Decisions {
  /** For each file: its set's name, and the indexes of the doubts that the user has settled either way. */
  files: { name: string; reversed: number[]; meant: number[] }[];
  isPublic: boolean;
  /** One set, under this name, in place of one for each file. */
  combinedName?: string;
  /** The set whose next version these cases become. */
  into?: string;
}

const SHOWN = 3;

/** What was last previewed, so that a large file is read once. */
let pending: Promise<ReadFile[]> | undefined;

export const forgetPreview = (): void => void (pending = undefined);

function doubtsOf(cases: Case[], doubts: ReadFile['doubts'] = []) {
  return doubts.map(({ position, criterion }) => {
    const item = cases[position] as RubricCase;
    return { position, index: criterion, caseId: item.id, ...item.criteria[criterion]! };
  });
}

/** Publishers name their files for the split, such as `main` or `test_2`. */
const SAYS_LITTLE =
  /^(main|test|train|dev|val|validation|eval|data|dataset|all|hard|consensus|oss|\P{L})+$/iu;

function titleOf({ name, benchmark, format, table }: Omit<ReadFile, 'cases'>): string {
  const stem = name.replace(/\.\w+$/, '');
  return (
    benchmarkOf(benchmark)?.name ??
    (format && !table && SAYS_LITTLE.test(stem) ? `${format} (${stem})` : stem)
  );
}

const previewOf = ({ cases, runs = [], doubts, ...about }: ReadFile): Preview => ({
  ...about,
  title: titleOf(about),
  count: cases.length,
  criteria: cases.reduce((sum, item) => sum + (item.kind === 'rubric' ? item.criteria.length : 0), 0),
  kinds: [...grouped(cases, ({ kind }) => kind).keys()],
  first: cases.slice(0, SHOWN),
  runs: runs.map(({ label, attempts }) => ({ label, answers: attempts.length })),
  doubts: doubtsOf(cases, doubts),
});

/** Reads the files and stores nothing. */
export async function preview(files: File[], choices: Choices[]): Promise<Preview[]> {
  pending = mappings.all(ROOT).then((known) => {
    const inOrder = known.sort((a, b) => a.savedAt - b.savedAt);
    const remembered = Object.fromEntries(inOrder.map(({ signature, mapping }) => [signature, mapping]));
    return readFiles(files, { choices, remembered, preview: true });
  });
  return (await pending).map(previewOf);
}

function settled(read: ReadFile, { name, reversed, meant }: Decisions['files'][number]) {
  const doubts = doubtsOf(read.cases, read.doubts);
  const cases = [...read.cases];
  for (const { position, index } of reversed.map((doubt) => doubts[doubt]!)) {
    const item = cases[position] as RubricCase;
    const criterion = item.criteria[index]!;
    cases[position] = {
      ...item,
      criteria: item.criteria.with(index, { ...criterion, points: -criterion.points }),
    };
  }
  return { ...read, name, cases, meant: meant.map((doubt) => doubts[doubt]!.text) };
}
type Part = Pick<ReturnType<typeof settled>, 'name' | 'cases' | 'runs' | 'meant' | 'benchmark'>;

/** Each case is tagged with its file, which also goes before ids that clash. A model's answers stay one run. */
function combined(parts: Part[], name: string): Part {
  if (parts.length === 1) return { ...parts[0]!, name };
  const ids = parts.flatMap(({ cases }) => [...new Set(cases.map(({ id }) => id))]);
  const idsClash = new Set(ids).size < ids.length;
  let offset = 0;
  const runs = parts.flatMap(({ cases, runs = [] }) => {
    const from = offset;
    offset += cases.length;
    return runs.map((run) => ({
      ...run,
      attempts: run.attempts.map((attempt) => ({ ...attempt, position: attempt.position + from })),
    }));
  });
  return {
    name,
    cases: parts.flatMap((part) =>
      part.cases.map((item) => ({
        ...item,
        id: idsClash ? `${part.name}-${item.id}` : item.id,
        tags: [...item.tags, `file:${part.name}`],
      })),
    ),
    runs: [...grouped(runs, ({ label, grader }) => `${label}\n${grader}`).values()].map((alike) => ({
      ...alike[0]!,
      attempts: alike.flatMap(({ attempts }) => attempts),
    })),
    meant: parts.flatMap(({ meant }) => meant),
  };
}

async function addTo(setId: string, { cases, runs }: Part): Promise<string> {
  const set = await setOrDraft(setId);
  if (!set.private) throw new Error('A public case set stays as it is. Import the file as a new one.');
  if (runs?.length) throw new Error('This file holds answers as well. Import it as a new case set.');
  if ((await workingCopy(set)).changes > 0)
    throw new Error('Save or discard the edits to this case set first.');
  await addVersion(set, cases);
  return setId;
}

/** Stores what was previewed, and returns the ids of the case sets. */
export async function importPreviewed({ files, isPublic, combinedName, into }: Decisions): Promise<string[]> {
  const reads = await pending;
  if (!reads || reads.some(({ problems, questions }) => stops(problems) || questions))
    throw new Error('These files are not ready to import.');
  const each = reads
    .map((read, index) => settled(read, files[index]!))
    .filter(({ cases }) => cases.length > 0);
  const parts: Part[] = into || combinedName !== undefined ? [combined(each, combinedName ?? '')] : each;
  // Private ones go first: if a passphrase is needed, nothing has been stored when it is asked for.
  parts.sort((a, b) => Number(Boolean(a.benchmark)) - Number(Boolean(b.benchmark)));
  const ids: string[] = [];
  for (const part of parts) {
    const about = {
      name: part.name.trim() || 'Cases',
      private: !isPublic && !part.benchmark,
      benchmark: part.benchmark,
    };
    const id = into ? await addTo(into, part) : (await addCaseSet(about, part)).id;
    if (part.meant.length > 0) await confirmMeant(id, part.meant);
    ids.push(id);
  }
  for (const { table } of reads) {
    if (!table || table.from === 'headers') continue;
    const signature = signatureOf(table.columns);
    const earlier = (await mappings.all(ROOT)).filter((known) => known.signature === signature);
    const row = { id: crypto.randomUUID(), signature, mapping: table.mapping, savedAt: Date.now() };
    await write([...earlier.map(({ id }) => mappings.remove(ROOT, id)), mappings.put(ROOT, row.id, row)]);
  }
  return ids;
}
