import type { Format } from '../../domain/format';
import { collect } from '../collect';
import { isRecord } from '../values';
import { baseOf, choiceOf, evenOut, hasFields, indexKey, keyOf, optionsOf, paragraphs } from './parts';

function medQaCase(row: Record<string, unknown>, position: number) {
  if (isRecord(row.data)) {
    const options = optionsOf(row.data.Options);
    const base = baseOf(row.id, position, row.data.Question, { subject: row.subject_name });
    return choiceOf(base, options, keyOf(row.data['Correct Option'], options));
  }
  if ('ending0' in row) {
    const options = optionsOf([0, 1, 2, 3, 4].map((index) => row[`ending${index}`]));
    const base = baseOf(row.id, position, paragraphs(row.sent1, row.sent2));
    return choiceOf(base, options, indexKey(row.label, options));
  }
  const options = optionsOf(row.options);
  const base = baseOf(row.id, position, row.question, { exam: row.meta_info });
  return choiceOf(base, options, indexKey(row.answer_idx, options));
}

/** The publisher's layout, and on Hugging Face those of bigbio, GBaker and openlifescienceai. */
export const medQa: Format = {
  id: 'medqa',
  name: 'MedQA',
  recognises: (source) =>
    hasFields(source, 'question', 'options', 'answer_idx') ||
    hasFields(source, 'sent1', 'ending0', 'label') ||
    source.sample.some(
      ({ value: { data } }) => isRecord(data) && 'Correct Option' in data && !('Context' in data),
    ),
  async read(source) {
    const read = await collect(source, medQaCase);
    evenOut(read.cases);
    return read;
  },
};
