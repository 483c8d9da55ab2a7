import { BENCHMARKS } from '../domain/benchmarks';
import type { Format, Imported, Problem, Question, Source } from '../domain/format';
import { signatureOf, type Column, type Mapping } from '../domain/mapping';
import { stops } from '../domain/problems';
import type { Collected } from './collect';
import { examFormats } from './exams';
import { doubtsIn, listed, warningsAbout, type Doubt } from './findings';
import { healthBench } from './healthbench';
import { healthBenchProfessional } from './professional';
import { metaEvaluation } from './review/meta-evaluation';
import { readMapped, rubricSheet } from './sheets';
import { columnsOf, guessMapping } from './sheets/columns';
import { simpleEvals } from './simple-evals';
import { encodingNote, openFile } from './sources';
import type { Opened } from './sources/source';
import { Invalid } from './values';

/** The first that recognises a file reads it. */
const FORMATS: Format[] = [
  simpleEvals,
  metaEvaluation,
  healthBench,
  healthBenchProfessional,
  rubricSheet,
  ...examFormats,
];

/** What the user has decided about one file. */
export interface Choices {
  replies?: Record<string, string>;
  sheet?: string;
  encoding?: string;
  mapping?: Mapping;
}

export interface ReadOptions {
  /** For all files. `sheet` names the sheet of a workbook. */
  replies?: Record<string, string>;
  /** In the order of the files. */
  choices?: Choices[];
  /** Mappings that the user made before, by the signature of their columns. */
  remembered?: Record<string, Mapping>;
  /** The user will check the result: an unknown layout is read by a guessed mapping, and doubts are no warnings. */
  preview?: boolean;
}

export interface ReadFile extends Imported {
  name: string;
  /** What a problem's `at` counts. */
  unit: Source['unit'];
  sheet?: string;
  /** All of a workbook's sheets that hold anything. */
  sheets?: string[];
  encoding?: string;
  /** The name of the layout. */
  format?: string;
  /** The id of the public benchmark whose own file this is, byte for byte. */
  benchmark?: string;
  /** Where the file was read column by column. */
  table?: { columns: Column[]; mapping: Mapping; from: 'headers' | 'guess' | 'memory' | 'user' };
  doubts?: Doubt[];
}

async function benchmarkIn(file: File): Promise<string | undefined> {
  const known = BENCHMARKS.find((benchmark) => benchmark.file?.bytes === file.size);
  if (!known) return undefined;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer()));
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return hex === known.file?.sha256 ? known.id : undefined;
}

const formatOf = (source: Source) => FORMATS.find((format) => format.recognises(source));

function faultOf(error: unknown): Problem {
  if (error instanceof Invalid) return { level: 'error', at: error.at, message: error.message };
  if (error instanceof RangeError)
    return { level: 'error', message: 'This file is nested too deeply, or too large, to read.' };
  throw error;
}

/** The sheet that was asked for, or else the one that holds cases. */
function pickSheet(
  all: Opened[],
  wanted: string | undefined,
): { source: Opened; sheets?: string[]; question?: Question } {
  const inUse = all.filter(({ grid }) => grid?.some((row) => row.some(Boolean)));
  if (inUse.length < 2) return { source: inUse[0] ?? all[0]! };
  const sheets = inUse.map(({ sheet }) => sheet!);
  const chosen = inUse.find(({ sheet }) => sheet === wanted);
  if (chosen) return { source: chosen, sheets };
  const known = inUse.filter(formatOf);
  const source = known[0] ?? inUse.toSorted((a, b) => columnsOf(b).length - columnsOf(a).length)[0]!;
  if (known.length < 2) return { source, sheets };
  const options = known.map(({ sheet }) => ({ value: sheet!, label: sheet! }));
  return {
    source,
    sheets,
    question: { id: 'sheet', text: 'Several sheets hold cases. Which one should be read?', options },
  };
}

/** How to read a source: by a known layout, or column by column. */
function readerOf(source: Opened, chosen: Mapping | undefined, { remembered, preview }: ReadOptions) {
  const format = formatOf(source);
  if (format && format !== rubricSheet && !chosen) return { format };
  const columns = columnsOf(source);
  if (columns.length === 0) throw new Invalid('Locum found no cases in this file.');
  const guessed = guessMapping(columns);
  const given = chosen ?? remembered?.[signatureOf(columns)];
  if (!given && !format && !preview) {
    const names = columns.slice(0, 12).map(({ name }) => name.slice(0, 40));
    throw new Invalid(
      `This is no layout that Locum knows: ${guessed.doubt}. It has ${names.join(', ')}. Rename those, or match them up in the app.`,
    );
  }
  const mapping = given ?? guessed.mapping;
  const from = chosen ? 'user' : given ? 'memory' : format ? 'headers' : 'guess';
  const mapped: Format = {
    ...rubricSheet,
    name: 'Matched columns',
    read: (source, context) => readMapped(source, mapping, context),
  };
  return { format: from === 'headers' ? rubricSheet : mapped, table: { columns, mapping, from } as const };
}

async function readFile(
  file: File,
  sources: Opened[],
  companions: Source[],
  choices: Choices,
  options: ReadOptions,
): Promise<ReadFile> {
  const replies = { ...options.replies, ...choices.replies };
  const { source, sheets, question } = pickSheet(sources, choices.sheet ?? replies.sheet);
  const { name, unit, sheet, encoding } = source;
  const result: ReadFile = { name, unit, sheet, sheets, encoding, cases: [], problems: [] };
  if (question) return { ...result, sheet: undefined, questions: [question] };
  let read: Imported & Partial<Collected>;
  try {
    const { format, table } = readerOf(source, choices.mapping, options);
    Object.assign(result, { format: format.name, table });
    read = await format.read(source, { replies, companions });
  } catch (error) {
    read = { cases: [], problems: [faultOf(error)] };
  }
  const { cases, runs, places = [] } = read;
  const problems = [...source.problems, ...read.problems];
  if (result.table && cases.length === 0 && !stops(problems))
    problems.push({ level: 'error', message: 'Locum found no cases in this file.' });
  if (encoding && !choices.encoding) problems.push({ level: 'warning', message: encodingNote(encoding) });
  const questions = read.questions?.filter(({ id }) => !(id in replies)) ?? [];
  if (stops(problems) || questions.length > 0)
    return { ...result, problems: listed(problems), ...(questions[0] && { questions }) };
  const benchmark = await benchmarkIn(file);

  const all = listed([
    ...problems,
    ...(benchmark ? [] : warningsAbout(cases, places, unit, !options.preview)),
  ]);
  return { ...result, cases, runs, benchmark, doubts: doubtsIn(cases), problems: all };
}

/**
 * One result for each file. With any error or open question it holds no cases: nothing is half-imported.
 * A file that only serves another, such as a list of test ids, has neither cases nor errors.
 */
export async function readFiles(files: File[], options: ReadOptions = {}): Promise<ReadFile[]> {
  const opened: (Opened[] | Problem)[] = [];
  for (const [index, file] of files.entries())
    opened.push(await openFile(file, options.choices?.[index]?.encoding).catch(faultOf));
  const results: ReadFile[] = [];
  for (const [index, file] of files.entries()) {
    const sources = opened[index]!;
    const companions = opened.flatMap((other) => (other !== sources && Array.isArray(other) ? other : []));
    results.push(
      Array.isArray(sources)
        ? await readFile(file, sources, companions, options.choices?.[index] ?? {}, options)
        : { name: file.name, unit: 'line', cases: [], problems: [sources] },
    );
  }
  return results;
}
