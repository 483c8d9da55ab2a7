import type { CaseBase } from '../../domain/case';
import type { Entry, Format, Problem, Question } from '../../domain/format';
import { KINDS, saysNone, type TaskCase } from '../../domain/task';
import { collect } from '../collect';
import { conversationOf } from '../conversation';
import { tagList } from '../sheets/cells';
import { wordsOf } from '../sheets/headers';
import { Invalid, isBlank, optionalText, quoted, text } from '../values';
import {
  baseOf,
  choiceOf,
  evenOut,
  indexKey,
  keyOf,
  labelKey,
  optionsOf,
  paragraphs,
  spellings,
  splitOptions,
  unpacked,
} from './parts';
import { type Columns, columnsIn, type TaskKind } from './sheet-columns';
import { type NumberColumns, numberColumns } from './sheet-numbers';

type Row = Entry['value'];

const TASK_KINDS = Object.keys(KINDS).filter((kind) => kind !== 'rubric') as TaskKind[];
const LONGEST_TAG = 60;
const MOST_LABELS = 200;

const askKind = (column: string): Question => ({
  id: 'kind',
  text: `How should a model’s answer be judged against the column “${column}”?`,
  options: TASK_KINDS.filter((kind) => kind !== 'choice').map((kind) => ({
    value: kind,
    label: `${KINDS[kind].name}: ${KINDS[kind].explains}`,
  })),
});

/** Items separated by semicolons, bars or lines, or by commas where the cell has none of those. */
function listOf(value: unknown): string[] {
  const given = unpacked(value);
  const typed = Array.isArray(given) ? '' : (optionalText(given, 'The list') ?? '');
  const items = Array.isArray(given)
    ? given
    : typed.split(/[;|\n]/.test(typed) ? /[;|\n]/ : /(?<!\d),|,(?!\d)/);
  return items.map((item) => String(item).trim()).filter(Boolean);
}

const itemsOf = (value: unknown): string[] => listOf(value).filter((item) => !saysNone(item));

/** One sheet's reader. A row’s possible labels can depend on the other rows. */
class Sheet {
  private labels = new Map<string, Map<string, string>>();

  constructor(
    private columns: Columns,
    private rows: Row[],
    private replies: Record<string, string>,
  ) {}

  cell(row: Row, role: Exclude<keyof Columns, 'lettered' | 'others' | 'implied'>): unknown {
    const name = this.columns[role];
    return name === undefined ? undefined : row[name];
  }

  kindOf(row: Row): TaskKind {
    const typed =
      optionalText(this.cell(row, 'kind'), 'The kind') ?? this.columns.implied ?? this.replies.kind ?? '';
    const kind = TASK_KINDS.find((own) => [own, wordsOf(KINDS[own].name)].includes(wordsOf(typed)));
    if (!kind) throw new Invalid(`The kind is ${quoted(typed)}. Use one of: ${TASK_KINDS.join(', ')}.`);
    return kind;
  }

  private keysOf = (row: Row, kind: TaskKind): string[] =>
    kind === 'label' ? [text(this.cell(row, 'key'), 'The label').trim()] : itemsOf(this.cell(row, 'key'));

  /** The row's own list, or else the first list or all the keys among rows with its instruction. By lower case. */
  private labelsOf(row: Row, kind: TaskKind): Map<string, string> {
    if (!isBlank(this.cell(row, 'labels'))) return spellings(listOf(this.cell(row, 'labels')));
    const taskOf = (other: Row) => `${this.cell(other, 'kind')} ${this.cell(other, 'instruction')}`;
    if (!this.labels.has(taskOf(row))) {
      const alike = this.rows.filter(
        (other) => taskOf(other) === taskOf(row) && !isBlank(this.cell(other, 'key')),
      );
      const listed = alike.map((other) => this.cell(other, 'labels')).find((value) => !isBlank(value));
      const used = [...spellings(alike.flatMap((other) => this.keysOf(other, kind))).values()];
      if (!listed && (used.length < 2 || used.length > MOST_LABELS))
        throw new Invalid(
          `The keys hold ${used.length} different labels. List those allowed in a column “possible labels”.`,
        );
      this.labels.set(
        taskOf(row),
        spellings(listed ? listOf(listed) : used.sort((a, b) => a.localeCompare(b))),
      );
    }
    return this.labels.get(taskOf(row))!;
  }

  private choice(row: Row, base: CaseBase): TaskCase {
    const cell = unpacked(this.cell(row, 'options'));
    const listed = typeof cell === 'string' ? (splitOptions(cell)?.options ?? cell.split(/[;|\n]/)) : cell;
    const options = optionsOf(listed ?? this.columns.lettered.map((name) => row[name]));
    const key = this.cell(row, 'key');
    const numbered = /1$/.test(this.columns.lettered[0] ?? '') && !options.includes(String(key));
    return choiceOf(base, options, numbered ? indexKey(key, options, 1) : keyOf(key, options));
  }

  caseOf(row: Row, base: CaseBase, numbers: NumberColumns): TaskCase {
    const [kind, key] = [this.kindOf(row), this.cell(row, 'key')];
    switch (kind) {
      case 'choice':
        return this.choice(row, base);
      case 'label':
      case 'multilabel': {
        const labels = this.labelsOf(row, kind);
        const expected = this.keysOf(row, kind).map((label) => {
          if (labels.has(labelKey(label))) return labels.get(labelKey(label))!;
          throw new Invalid(`The label ${quoted(label)} is not among the possible labels.`);
        });
        return { kind, ...base, labels: [...labels.values()], expected: [...new Set(expected)] };
      }
      case 'entities':
        return { kind, ...base, expected: itemsOf(key) };
      case 'extraction': {
        const accepted = Array.isArray(key) ? key : text(key, 'The right answer').split('|');
        return { kind, ...base, expected: accepted.map((fact) => text(fact, 'The right answer').trim()) };
      }
      case 'number': {
        const unit = optionalText(this.cell(row, 'unit'), 'The unit');
        return { kind, ...base, ...numbers.rangeOf(row), ...(unit && { unit }) };
      }
      case 'overlap':
        return { kind, ...base, references: [key].flat().map((each) => text(each, 'The reference')) };
      case 'jury':
        return { kind, ...base, reference: text(key, 'The reference') };
      case 'open':
        return { kind, ...base, ...(!isBlank(key) && { reference: text(key, 'The reference') }) };
    }
  }
}

export const taskSheet: Format = {
  id: 'task-sheet',
  name: 'Sheet of questions with keys',
  recognises: (source) => columnsIn(source) !== undefined,
  async read(source, { replies }) {
    const columns = columnsIn(source)!;
    const rows: Row[] = [];
    for await (const { value } of source.entries()) rows.push(value);
    const sheet = new Sheet(columns, rows, replies);
    const numbers = numberColumns(columns, rows, replies, source.sheet !== undefined);
    const isKindOpen =
      !columns.implied && !replies.kind && rows.some((row) => isBlank(sheet.cell(row, 'kind')));
    if (isKindOpen) return { cases: [], problems: [], questions: [askKind(columns.key!)] };
    if (numbers.questions.length > 0) return { cases: [], problems: [], questions: numbers.questions };

    // Other columns never reach the prompt: short ones become tags, and an explanation is left out.
    const unread = columns.others.filter((name) =>
      rows.some((row) => String(row[name] ?? '').length > LONGEST_TAG),
    );
    const tagged = columns.others.filter((name) => !unread.includes(name));
    const read = await collect(source, (row, position) => {
      const [context, question] = [sheet.cell(row, 'context'), sheet.cell(row, 'question')];
      const tags = Object.fromEntries(
        tagged.map((name) => [name.toLowerCase().replace(/[\s:]+/g, '_'), row[name]]),
      );
      const base = baseOf(sheet.cell(row, 'id'), position, paragraphs(context, question), tags);
      base.tags.push(...tagList(sheet.cell(row, 'tags')));
      const isDialogue = isBlank(context) && ['jury', 'open'].includes(sheet.kindOf(row));
      if (isDialogue || Array.isArray(question)) base.conversation = conversationOf(question);
      const instruction = optionalText(sheet.cell(row, 'instruction'), 'The instruction');
      return { ...sheet.caseOf(row, base, numbers), ...(instruction && { instruction }) };
    });
    evenOut(read.cases);
    const warnings = unread.map((name): Problem => ({
      level: 'warning',
      message: `The column “${name}” was not read.`,
    }));
    return { ...read, problems: [...read.problems, ...warnings] };
  },
};
