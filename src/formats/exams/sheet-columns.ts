/** What the columns of a hospital's own sheet of tasks hold. */
import type { Source } from '../../domain/format';
import type { TaskCase } from '../../domain/task';
import { headerOf, wordsOf } from '../sheets/headers';

export type TaskKind = TaskCase['kind'];

/** The header of the key says which kind of case a row is; the last group leaves that open. */
const KEYS: [TaskKind | undefined, string][] = [
  ['label', 'label|class|classification|correct label|right label|expected label|gold label|true label'],
  ['multilabel', 'labels|correct labels|right labels|expected labels|gold labels'],
  ['entities', 'entities|expected entities|gold entities|correct entities'],
  ['extraction', 'extraction|fact|expected fact|extracted value|accepted answers'],
  ['number', 'value|expected value|correct value|expected number|expected date|correct date'],
  ['jury', 'jury reference'],
  ['overlap', 'reference text|reference summary|summary'],
  [
    undefined,
    'answer|answers|correct answer|correct answers|right answer|correct option|correct options|correct|key|answer key|expected|expected answer|gold|gold answer|ground truth|target|reference|reference answer|gold response',
  ],
];

const ROLES = {
  kind: 'kind|case kind|scorer',
  instruction: 'instruction|instructions|task instruction|definition',
  context: 'text|context|note|patient note|clinical note|passage|report|document|vignette|input',
  options: 'options|choices|answer options',
  labels: 'possible labels|allowed labels|label set|possible answers',
  low: 'lower limit|lower|low|min|minimum|lower bound',
  high: 'upper limit|upper|high|max|maximum|upper bound',
  tolerance: 'tolerance|margin',
  unit: 'unit|units',
};

export type Columns = Partial<Record<keyof typeof ROLES | 'id' | 'question' | 'key' | 'tags', string>> & {
  /** One for each option, in order. */
  lettered: string[];
  /** The kind that the headers imply. */
  implied?: TaskKind;
  others: string[];
};

const OPTION = /^(?:(?:option|choice|answer|opt)[ _-]?([a-z]|\d{1,2})|\(?([a-z])[.)]?)$/i;

function optionIndex(name: string): number | undefined {
  const [, long, short] = OPTION.exec(name.trim()) ?? [];
  const mark = long ?? short;
  return mark === undefined ? undefined : Number(mark) || parseInt(mark, 36) - 9;
}

/** The sheet's columns, if it has a question and a key and nothing of a rubric. */
export function columnsIn({ sample }: Source): Columns | undefined {
  const names = [...new Set(sample.flatMap(({ value }) => Object.keys(value)))];
  if (names.some((name) => ['criterion', 'points'].includes(headerOf(name)?.role ?? ''))) return undefined;
  const free = new Set(names);
  const take = (test: (name: string) => boolean) => {
    const name = [...free].find(test);
    if (name) free.delete(name);
    return name;
  };
  const named = (words: string) => take((name) => words.split('|').includes(wordsOf(name)));

  const numbered = names.filter((name) => optionIndex(name) !== undefined);
  const lettered = numbered.length > 1 ? numbered.sort((a, b) => optionIndex(a)! - optionIndex(b)!) : [];
  for (const name of lettered) free.delete(name);
  const columns: Columns = { lettered, others: [] };
  for (const [role, words] of Object.entries(ROLES)) columns[role as keyof typeof ROLES] = named(words);
  const hasOptions = lettered.length > 0 || columns.options !== undefined;
  const hasLimits = Boolean(columns.tolerance ?? columns.low ?? columns.high);
  // Beside options or limits, a plain “answer” is the key, and a “label” only describes the case.
  for (const [kind, words] of hasOptions || hasLimits ? KEYS.toReversed() : KEYS) {
    columns.key ??= named(words);
    if (!columns.key) continue;
    columns.implied = kind;
    break;
  }
  if (hasLimits) columns.key ??= named('number|date');
  if (hasOptions || hasLimits) columns.implied = hasOptions ? 'choice' : 'number';
  if (columns.labels && columns.implied !== 'multilabel') columns.implied = 'label';
  columns.id = take((name) => headerOf(name)?.role === 'id');
  columns.tags = take((name) => headerOf(name)?.role === 'tags');
  columns.question = take((name) => headerOf(name)?.role === 'conversation');
  columns.others = [...free];
  return columns.key && (columns.question ?? columns.context) ? columns : undefined;
}
