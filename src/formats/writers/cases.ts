import { tagValue, type Case, type RubricCase, type Turn } from '../../domain/case';
import { tagWord } from '../../domain/rubric-checks';
import { tagName } from '../../domain/words';
import { conversationText } from '../conversation';
import { toHealthBench } from '../healthbench';
import { knownUrgency } from '../sheets/urgency';
import { LONGEST_CELL, type Cell, type Table } from './tables';

export const writeHealthBench = (cases: RubricCase[]): Blob =>
  new Blob(
    cases.map((item) => `${JSON.stringify(toHealthBench(item))}\n`),
    { type: 'application/jsonl' },
  );

const WIDTHS = {
  case: 14,
  conversation: 60,
  criterion: 60,
  points: 8,
  axis: 22,
  critical: 9,
  'triage criterion': 16,
  guideline: 24,
  theme: 22,
  urgency: 22,
  tags: 30,
  'criterion tags': 30,
  'physician answer': 60,
  'case position': 14,
};
type Row = Partial<Record<keyof typeof WIDTHS, Cell>>;
const ALWAYS = 10;

/** The value of a tag that can have a column of its own, because it reads back from there unchanged. */
function ownColumn(
  tag: string | undefined,
  group: string,
  read: (typed: string) => string | undefined = tagWord,
): string | undefined {
  const value = tagValue([tag ?? ''], group);
  return value && read(value) === value ? value : undefined;
}

function tagCell(tags: string[]): string {
  return tags.some((tag) => /^[[\s]|[;,\n]|\s$/.test(tag)) ? JSON.stringify(tags) : tags.join('; ');
}

function rowsOf(item: RubricCase, position: number | undefined): Row[] {
  const theme = ownColumn(item.tags[0], 'theme');
  const urgency = ownColumn(item.tags[theme ? 1 : 0], 'urgency', knownUrgency);
  const opening: Row = {
    conversation: conversationText(item.conversation),
    theme,
    urgency: urgency && tagName(`urgency:${urgency}`),
    tags: tagCell(item.tags.slice([theme, urgency].filter(Boolean).length)),
    'physician answer': item.physicianAnswer,
  };
  return item.criteria.map(({ text, points, tags, critical, triage, guideline }, index) => {
    const axis = ownColumn(tags.at(-1), 'axis');
    return {
      ...(index === 0 && opening),
      case: item.id,
      'case position': position,
      criterion: text,
      points,
      axis,
      critical: critical ? 'yes' : '',
      'triage criterion': triage ? 'yes' : '',
      guideline,
      'criterion tags': tagCell(axis ? tags.slice(0, -1) : tags),
    };
  });
}

/** One row for each criterion. Importing it gives the same cases. */
export function caseTable(cases: RubricCase[]): Table {
  const idsRepeat = new Set(cases.map(({ id }) => id.toLowerCase())).size < cases.length;
  const rows = cases.flatMap((item, position) => {
    const own = rowsOf(item, idsRepeat ? position + 1 : undefined);
    if (own.flatMap(Object.values).some((cell) => String(cell).length > LONGEST_CELL - 2))
      throw new Error(
        `Case “${item.id}” has a text too long for an Excel cell. Export as HealthBench JSONL instead.`,
      );
    return own;
  });
  const headers = (Object.keys(WIDTHS) as (keyof Row)[]).filter(
    (header, index) => index < ALWAYS || rows.some((row) => row[header]),
  );
  return {
    name: 'Cases',
    columns: headers.map((header) => ({ header, width: WIDTHS[header] })),
    rows: rows.map((row) => headers.map((header) => row[header])),
  };
}

/** The questions alone, for someone else to answer. The rubrics stay behind. */
export function questionTable(cases: Case[], ask: (item: Case) => Turn[]): Table {
  const questions = new Map(
    cases.map((item) => {
      const row = [item.id, conversationText(ask(item)), ''];

      return [row.join('\n'), row];
    }),
  );
  return {
    name: 'Questions',
    columns: [{ header: 'case' }, { header: 'conversation', width: 80 }, { header: 'answer', width: 80 }],
    rows: [...questions.values()],
  };
}
