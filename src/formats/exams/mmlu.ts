import type { Format, Source } from '../../domain/format';
import { collect } from '../collect';
import { baseOf, choiceOf, hasFields, indexKey, optionsOf } from './parts';

const isQuestion = (row: string[]): boolean =>
  /^[A-D]$/i.test(row[5] ?? '') && row[0] !== '' && !row.slice(6).some(Boolean);

/** The publisher's files have no header: a question, four options and a letter. */
function isHeaderless({ grid = [] }: Source): boolean {
  const rows = grid.slice(0, 50).filter((row) => row.filter(Boolean).length > 3);
  return rows.length > 0 && isQuestion(rows[0]!) && rows.filter(isQuestion).length > rows.length / 2;
}

function withHeader(source: Source): Source {
  const grid = source.grid!;
  const subject = /^(.+)_(?:test|dev|val)\b/i.exec(source.name)?.[1];
  const first = grid.findIndex(isQuestion);
  async function* entries() {
    for (const [index, row] of grid.entries()) {
      if (index >= first && row.some(Boolean))
        yield {
          at: index + 1,
          value: { question: row[0], choices: row.slice(1, 5), answer: row[5], subject },
        };
    }
  }
  return { ...source, entries };
}

export const mmlu: Format = {
  id: 'mmlu',
  name: 'MMLU',
  recognises: (source) =>
    isHeaderless(source) ||
    hasFields(source, 'question', 'choices', 'answer', 'subject') ||
    (!source.grid && hasFields(source, 'question', 'choices', 'answer')),
  read: (source) =>
    collect(isHeaderless(source) ? withHeader(source) : source, (row, position) => {
      const options = optionsOf(row.choices);
      const base = baseOf(row.id, position, row.question, { subject: row.subject });
      return choiceOf(base, options, indexKey(row.answer, options));
    }),
};
