import type { Case } from '../../domain/case';
import { problemLines, stops } from '../../domain/problems';
import { type ReadFile, readFiles } from '../../formats';
import { toHealthBench } from '../../formats/healthbench';

export interface FileOptions {
  /** Replies to the importer's questions, by id. */
  replies: Record<string, string>;
}

/** Reads one file of cases, with any companions, or throws with every reason why it cannot. */
export async function readOrExplain(files: File[], options: FileOptions): Promise<ReadFile> {
  const reads = await readFiles(files, options);
  const faulty = reads.filter(({ problems }) => stops(problems));
  if (faulty.length > 0) throw new Error(faulty.flatMap(problemLines).join('\n'));
  const [read = reads[0]!, another] = reads.filter(({ cases, questions }) => cases.length > 0 || questions);
  if (another) throw new Error(`Both ${read.name} and ${another.name} hold cases. Give one at a time.`);
  const asked = (read.questions ?? []).flatMap(({ id, text, options }) => [
    `${read.name}: ${text}`,
    ...options.map(({ value, label }) => `  --reply ${id}=${value}   ${label}`),
  ]);
  if (asked.length > 0) throw new Error(asked.join('\n'));
  return read;
}

const lineOf = (item: Case): string =>
  `${JSON.stringify(item.kind === 'rubric' ? toHealthBench(item) : item)}\n`;

let unprinted: Case[] = [];

/** Returns the warnings, and leaves the cases for `nextLines`. */
export async function readCases(files: File[], options: FileOptions): Promise<string[]> {
  const read = await readOrExplain(files, options);
  unprinted = read.cases;
  return problemLines(read);
}

export const nextLines = (): string => unprinted.splice(0, 500).map(lineOf).join('');
