/** MultiMedQA's question sets, which have no key and go to human review. */
import type { Format, Source } from '../../domain/format';
import type { OpenCase } from '../../domain/task';
import { collect } from '../collect';
import { wordsOf } from '../sheets/headers';
import { isRecord, optionalText } from '../values';
import { baseOf, hasFields, paragraphs } from './parts';

function openCase(base: ReturnType<typeof baseOf>, answer: unknown): OpenCase {
  const reference = optionalText(answer, 'The reference answer');
  return { kind: 'open', ...base, ...(reference && { reference }) };
}

export const liveQa: Format = {
  id: 'liveqa',
  name: 'LiveQA',
  recognises: (source) =>
    hasFields(source, 'ORIGINAL_QUESTION_MESSAGE') || hasFields(source, 'questionid', 'subject', 'message'),
  read: (source) =>
    collect(source, (row, position) => {
      const subject = row.ORIGINAL_QUESTION_SUBJECT ?? row.subject;
      const question = paragraphs(subject, row.ORIGINAL_QUESTION_MESSAGE ?? row.message);
      const [first] = Array.isArray(row.REFERENCE_ANSWERS) ? row.REFERENCE_ANSWERS : [];
      const base = baseOf(row.QUESTION_ID ?? row.questionid, position, question, { type: row.type });
      return openCase(base, isRecord(first) ? first.ANSWER : row.answer);
    }),
};

export const medicationQa: Format = {
  id: 'medicationqa',
  name: 'MedicationQA',
  recognises: (source) => hasFields(source, 'Question', 'Focus (Drug)'),
  read: (source) =>
    collect(source, (row, position) =>
      openCase(baseOf(undefined, position, row.Question, { type: row['Question Type'] }), row.Answer),
    ),
};

/** The publisher's sheet is one column of questions with no header. */
function bareQuestions({ grid = [] }: Source): boolean {
  const rows = grid.slice(0, 50).filter((row) => row.some(Boolean));
  const asks = (row: string[]) => row.filter(Boolean).length === 1 && /[?？]$/.test(row.join(''));
  return rows.length > 0 && asks(rows[0]!) && rows.filter(asks).length > rows.length * 0.8;
}

const isQuestionList = ({ sample }: Source): boolean =>
  sample.length > 0 &&
  sample.every(({ value }) => /^(id,)?questions?$/.test(Object.keys(value).map(wordsOf).sort().join()));

export const healthSearchQa: Format = {
  id: 'healthsearchqa',
  name: 'Questions for review, as in HealthSearchQA',
  recognises: (source) => bareQuestions(source) || isQuestionList(source),
  read(source) {
    async function* entries() {
      if (bareQuestions(source)) {
        for (const [index, row] of source.grid!.entries())
          if (row.some(Boolean)) yield { at: index + 1, value: { question: row.filter(Boolean).join(', ') } };
        return;
      }
      for await (const { at, value } of source.entries()) {
        const fields = Object.entries(value).filter(([, cell]) => cell !== null);
        const named = fields.map(([name, cell]) => [wordsOf(name) === 'id' ? 'id' : 'question', cell]);
        // The copy on Hugging Face ends in empty records.
        if (fields.length > 0) yield { at, value: Object.fromEntries(named) };
      }
    }
    return collect({ ...source, entries }, (row, position) =>
      openCase(baseOf(row.id, position, row.question), undefined),
    );
  },
};
