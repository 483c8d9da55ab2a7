import type { Case } from '../domain/case';
import type { Entry, ImportedRun, Problem, Source } from '../domain/format';
import { stops } from '../domain/problems';
import { tagWord } from '../domain/rubric-checks';
import { blankAttempt } from '../domain/run';
import { count } from '../domain/words';
import { noting } from './collect';
import { caseFinder } from './find-case';
import { headerOf, isAnswerHeader, wordsOf } from './sheets/headers';
import { encodingNote, openFile } from './sources';
import { Invalid, isBlank, optionalText, quoted } from './values';

export interface ReadAnswers {
  name: string;
  unit: Source['unit'];
  runs: ImportedRun[];
  problems: Problem[];
}

const MOST_NAMED = 20;
const MODEL = /^(model|vendor|chatbot|system|candidate)( name)?$/;
/** Such a header does not say who answered. */
const PLAIN_ANSWER =
  /^((the|your|our|ai|llm|chat ?bots?|bots?|models?|vendors?|assistants?|systems?|actual|generated) )*(answers?|responses?|reply|replies|completion|output|odpowiedź)( text)?$/;

function columnsOf({ sample }: Source) {
  const names = [...new Set(sample.flatMap(({ value }) => Object.keys(value)))];
  const best = (role: string) =>
    names
      .filter((name) => headerOf(name)?.role === role)
      .sort((a, b) => headerOf(a)!.rank - headerOf(b)!.rank)[0];
  const answers = names.filter(isAnswerHeader);
  const others = answers.filter((name) => headerOf(name)?.role !== 'reference');
  return {
    id: best('id'),
    conversation: best('conversation'),
    model: names.find((name) => MODEL.test(wordsOf(name))),
    answers: others.length > 0 ? others : answers,
  };
}
type Columns = ReturnType<typeof columnsOf>;

/** By model, then by the case's position: each answer with its row. */
type Found = Map<string, Map<number, { at: number; text: string }[]>>;

function gather(
  entries: Entry[],
  columns: Columns,
  cases: Case[],
  fileLabel: string,
  problems: Problem[],
): Found {
  const find = caseFinder(cases);
  const found: Found = new Map();
  const cell = (value: Entry['value'], column: string | undefined) =>
    column ? optionalText(value[column], `“${column}”`) : undefined;
  const models = new Map<string, string>();
  for (const { at, value } of entries.toReversed()) {
    const model = noting(problems, at, () => cell(value, columns.model));
    if (model) models.set(tagWord(model), model);
  }
  for (const { at, value } of entries)
    noting(problems, at, () => {
      const answered = columns.answers.filter((column) => !isBlank(value[column]));
      if (answered.length === 0) return;
      const { positions, warning } = find(cell(value, columns.id), cell(value, columns.conversation));
      if (warning) problems.push({ level: 'warning', at, message: warning });
      if (positions.length === 0) return;
      const typed = cell(value, columns.model);
      if (!typed && models.size > 1) throw new Invalid('This row does not say which model answered.');
      const model = typed ? models.get(tagWord(typed)) : [...models.values()][0];
      for (const column of answered) {
        const named = columns.answers.length > 1 || !(model || PLAIN_ANSWER.test(wordsOf(column)));
        const label = [model, named && column].filter(Boolean).join(': ') || fileLabel;
        const byCase = found.get(label) ?? found.set(label, new Map()).get(label)!;
        for (const position of positions) {
          const tries = byCase.get(position) ?? byCase.set(position, []).get(position)!;
          tries.push({ at, text: cell(value, column)! });
        }
      }
    });
  return found;
}

function runsOf(found: Found, cases: Case[], problems: Problem[]): ImportedRun[] {
  return [...found].map(([label, byCase]) => {
    const sizes = new Set([...byCase.values()].map((tries) => tries.length));
    // Several answers to every case are repeats. A second answer to only some is a slip.
    if (sizes.size > 1)
      for (const [position, tries] of byCase)
        for (const extra of tries.splice(1)) {
          const same = extra.text === tries[0]!.text;
          const advice = same
            ? 'It is the same, and counts once.'
            : 'Keep one, or give every case as many answers.';
          const message = `Case ${quoted(cases[position]!.id)} already has an answer, in row ${tries[0]!.at}. ${advice}`;
          problems.push({ level: same ? 'warning' : 'error', at: extra.at, message });
        }
    const missing = cases.filter((_, position) => !byCase.has(position)).map(({ id }) => id);
    if (missing.length > 0) {
      const more = missing.length > MOST_NAMED ? ', and more. The run lists them all.' : '';
      const listed = missing.slice(0, MOST_NAMED).join(', ') + more;
      problems.push({
        level: 'warning',
        message: `${label} has no answer to ${count(missing.length, 'case')}, left unscored: ${listed}`,
      });
    }
    const attempts = [...byCase].flatMap(([position, tries]) =>
      tries.map(({ text }, repeat) => ({
        ...blankAttempt(position, repeat),
        answer: { text, finish: 'complete' as const },
      })),
    );
    return { label, attempts };
  });
}

/** Matches a sheet of answers to cases: one run for each model. With any error there are no runs. */
export async function readAnswers(file: File, cases: Case[]): Promise<ReadAnswers> {
  const result: ReadAnswers = { name: file.name, unit: 'row', runs: [], problems: [] };
  const { problems } = result;
  try {
    const sources = (await openFile(file)).filter((source) => {
      const { id, conversation, answers } = columnsOf(source);
      return (id ?? conversation) && answers.length > 0;
    });
    if (sources.length === 0)
      throw new Invalid('A sheet of answers needs the columns “case” and “answer”, with rows under them.');
    for (const source of sources) {
      const entries: Entry[] = [];
      for await (const entry of source.entries()) entries.push(entry);
      const label = sources.length > 1 ? source.sheet! : file.name.replace(/\.\w+$/, '');
      const own = [...source.problems];
      if (source.encoding) own.push({ level: 'warning', message: encodingNote(source.encoding) });
      result.unit = source.unit;
      result.runs.push(...runsOf(gather(entries, columnsOf(source), cases, label, own), cases, own));
      for (const problem of own)
        problems.push(
          sources.length > 1 ? { ...problem, message: `Sheet “${label}”: ${problem.message}` } : problem,
        );
    }
    if (result.runs.length === 0 && !stops(problems))
      throw new Invalid('No answer in this file is filled in for one of these cases.');
  } catch (error) {
    if (!(error instanceof Invalid)) throw error;
    problems.unshift({ level: 'error', message: error.message });
  }
  return stops(problems) ? { ...result, runs: [] } : result;
}
